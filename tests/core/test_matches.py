import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from lasttake_core.cards.cube_play import CubePlay
from lasttake_core.cards.prepare import prepare
from lasttake_core.decks import my_positions
from lasttake_core.matches import importing, judging
from lasttake_core.notation import read_position
from lasttake_core.position import OPENING, Score, Situation
from lasttake_core.solver import ContactError
from lasttake_core.study import sittings
from lasttake_core.study.plan import plan_today
from support.reference import reference_path
from support.study import answer_all

FIXTURES = Path(__file__).parents[2] / "fixtures"
PUBLISHED = read_position("XGID=---BCED-A------a-abddba---:0:0:1:00:0:0:0:0:10")
BOTH = ("Hare", "Tortoise")


def import_file(learner, path=FIXTURES / "hare-tortoise.mat", players=BOTH):
    reports = [judging.examine(path)]
    return importing.save_decisions(learner, reports, importing.worth_keeping(reports, players))


def saved(learner):
    return learner.store.positions.saved()


def test_taking_25_pips_down_is_the_takers_blunder():
    report = judging.examine(FIXTURES / "hare-tortoise.mat")
    kept = importing.worth_keeping([report], [" hare "])
    (take,) = (each for each in kept if each.situation.position.pips == (85, 110))
    assert (take.player, take.play) == ("Hare", CubePlay.TAKE)
    assert take.cost > 0.5
    assert {each.player for each in kept} == {"Hare"}
    assert [each.cost for each in kept] == sorted((each.cost for each in kept), reverse=True)


def test_importing_again_in_another_format_adds_nothing_and_keeps_notes(learner):
    added = import_file(learner)
    learner.store.positions.annotate(saved(learner)[0].id, "mine")
    assert import_file(learner, FIXTURES / "hare-tortoise.sgf") == 0
    assert (len(saved(learner)), saved(learner)[0].note) == (added, "mine")
    assert len(learner.store.positions.imports()) == 1


def test_a_real_match_adds_nothing_in_its_other_formats(learner):
    folder = reference_path("matches")
    players = importing.players_in([judging.examine(folder / "binary-5pt-b.xg", judge=False)])
    assert import_file(learner, folder / "binary-5pt-b.xg", players) > 0
    assert import_file(learner, folder / "binary-5pt-b.bgf", players) == 0


def test_an_import_is_undone_whole_and_can_be_made_again(learner):
    importing.save_position(learner, PUBLISHED, "by hand")
    added = import_file(learner)
    learner.store.positions.undo_import(learner.store.positions.imports()[0].id)
    assert [each.note for each in saved(learner)] == ["by hand"]
    assert import_file(learner) == added


def test_a_deleted_position_keeps_its_history_and_stays_deleted(learner):
    import_file(learner)
    skill = learner.catalogue.deck(my_positions.ID).skills[0]
    answer_all(sittings.learn_now(learner, Random(1), skill))
    learner.store.positions.delete(saved(learner)[0].id)
    assert import_file(learner) == 0
    assert skill.id not in learner.catalogue.skills
    assert [answer.skill for answer in learner.store.log.answers()] == [skill.id] * 3


def test_saved_positions_have_their_own_allowance_costliest_first(learner):
    course = plan_today(learner, Random(1)).new
    import_file(learner)
    learner.change_settings(saved_per_day=2)
    plan = plan_today(learner, Random(1))
    assert plan.new == course
    costliest = sorted(saved(learner), key=lambda each: -each.cost)[:2]
    assert [skill.id for skill in plan.saved] == [f"my-positions.{each.id}" for each in costliest]
    answer_all(sittings.planned(learner, Random(1), plan))
    assert plan_today(learner, Random(1)).saved == ()


def test_a_review_has_the_position_as_it_was_and_near_variations(learner):
    importing.save_position(learner, PUBLISHED, "my note")
    (skill,) = learner.catalogue.deck(my_positions.ID).skills
    cards = [ticket.prepare() for ticket in sittings.learn_now(learner, Random(1), skill).waiting]
    assert [card.situation == PUBLISHED for card in cards] == [False, False, True]
    assert all(abs(card.pips[0] - 75) + abs(card.pips[1] - 87) <= 8 for card in cards)
    assert len({card.truth.win for card in cards}) == 3
    assert str(cards[-1].answer) == "Double, pass"
    assert "Your note: my note" in cards[0].remarks


def test_a_wrong_take_comes_back_as_a_take_decision(learner):
    import_file(learner, players=["Hare"])
    (take,) = (each for each in saved(learner) if each.title.startswith("110 v 85"))
    card = prepare(learner.catalogue.skills[f"my-positions.{take.id}"], 1, boundary=True)
    assert (card.answer.options, card.answer.right) == (("Take", "Pass"), ("Pass",))


def test_a_position_with_contact_cannot_become_a_card(learner):
    with pytest.raises(ContactError):
        importing.save_position(learner, Situation(OPENING), "")
    assert saved(learner) == []


def test_the_id_comes_from_checkers_cube_and_score_alone():
    def id_of(**changes):
        return my_positions.position_id(replace(PUBLISHED, **changes))

    assert id_of(jacoby=True) == id_of()
    assert id_of(score=Score((2, 4), length=7)) == id_of(score=Score((2, 4), length=11))
    assert (
        len({id_of(), id_of(cube=2), id_of(score=Score((2, 4))), id_of(score=Score((4, 2)))}) == 4
    )


def test_a_folder_is_searched_and_each_bad_file_gets_its_own_line(tmp_path):
    (tmp_path / "deep").mkdir()
    shutil.copy(FIXTURES / "hare-tortoise.mat", tmp_path / "deep" / "no ending")
    (tmp_path / "empty.mat").touch()
    (tmp_path / "letter.txt").write_text("Dear Sir")
    (tmp_path / ".DS_Store").write_text("hidden")
    reports = [judging.examine(path, judge=False) for path in judging.files_in([tmp_path])]
    assert [bool(report.match) for report in reports] == [True, False, False]
    assert reports[1].error != reports[2].error
