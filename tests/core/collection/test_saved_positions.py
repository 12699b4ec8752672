import hashlib
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.backgammon.match_equity import MatchTooLongError
from lasttake_core.backgammon.moves import Roll
from lasttake_core.cards.prepare import prepare
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import NoCardError
from lasttake_core.decks import my_positions
from lasttake_core.matches import judging
from lasttake_core.matches.finding import Found
from lasttake_core.matches.players import players_in, race_decisions_of, worth_keeping
from lasttake_core.notation import read_position
from lasttake_core.position import OPENING, Score, Situation
from lasttake_core.study.drill_order import DrillOrder
from lasttake_core.work import never
from support.data_files import query
from support.old_files import copy_of_format
from support.reference import reference_path
from support.study import answer_all, open_collection

FIXTURES = Path(__file__).parents[2] / "fixtures"
PUBLISHED = read_position("XGID=---BCED-A------a-abddba---:0:0:1:00:0:0:0:0:10")
BOTH = ("Hare", "Tortoise")
UNDATED = (FIXTURES.parent / "data" / "wild" / "control.mat").read_text()
DATED = f'; [EventDate "2019.05.04"]\n{UNDATED}'
pytestmark = pytest.mark.xdist_group("saved")


@cache
def judged(path):
    """Judging the sample match takes seconds."""
    return judging.examine(Found(path))


def import_file(collection, path=FIXTURES / "hare-tortoise.mat", names=BOTH):
    reports = [judged(path)]
    return collection.positions.add_import(reports, worth_keeping(reports, names), ()).added


def saved(collection):
    return collection.positions.all()


def test_a_saved_cost_is_the_reported_one_so_that_both_round_alike(collection):
    import_file(collection)
    reported = worth_keeping([judged(FIXTURES / "hare-tortoise.mat")], BOTH)
    assert [each.cost for each in saved(collection)] == [each.cost for each in reported]


def test_taking_25_pips_down_is_the_takers_blunder():
    report = judged(FIXTURES / "hare-tortoise.mat")
    kept = worth_keeping([report], [" hare "])
    (take,) = (each for each in kept if each.situation.position.pips == (85, 110))
    assert (take.player, take.action) == ("Hare", CubeAction.TAKE)
    assert take.cost > 0.5
    assert {each.player for each in kept} == {"Hare"}
    assert [each.cost for each in kept] == sorted((each.cost for each in kept), reverse=True)


def test_importing_again_in_another_format_adds_nothing_and_keeps_notes(collection):
    added = import_file(collection)
    collection.positions.annotate(saved(collection)[0], "mine")
    assert import_file(collection, FIXTURES / "hare-tortoise.sgf") == 0
    assert (len(saved(collection)), saved(collection)[0].note) == (added, "mine")
    assert len(collection.positions.imports()) == 1


def test_a_real_match_adds_nothing_in_its_other_formats(collection):
    folder = reference_path("matches")
    players = players_in([judging.examine(Found(folder / "binary-5pt-b.xg"), judge=False)])
    assert import_file(collection, folder / "binary-5pt-b.xg", players) > 0
    assert import_file(collection, folder / "binary-5pt-b.bgf", players) == 0


def test_an_import_is_undone_whole_and_can_be_made_again(collection):
    collection.positions.add(PUBLISHED, "by hand")
    added = import_file(collection)
    collection.positions.undo_import(collection.positions.imports()[0])
    assert [each.note for each in saved(collection)] == ["by hand"]
    assert import_file(collection) == added


def test_a_deleted_position_keeps_its_history_and_stays_deleted(collection):
    import_file(collection)
    skill = collection.catalogue.deck(my_positions.ID).skills[0]
    answer_all(collection.learn(skill))
    collection.positions.delete(saved(collection)[0])
    assert import_file(collection) == 0
    assert skill.id not in collection.catalogue.skills
    assert [answer.skill for answer in collection.latest_answers(9)] == [skill.id] * 3


def test_saved_positions_have_their_own_allowance_costliest_first(collection):
    course = collection.agenda().plan.new
    import_file(collection)
    collection.change_settings(saved_per_day=2)
    plan = collection.agenda().plan
    assert plan.new == course
    costliest = sorted(saved(collection), key=lambda each: -each.cost)[:2]
    assert [skill.id for skill in plan.saved] == [f"my-positions.{each.id}" for each in costliest]
    answer_all(collection.study(plan))
    assert collection.agenda().plan.saved == ()


def test_a_review_has_the_position_as_it_was_and_near_variations(collection):
    collection.positions.add(PUBLISHED, "my note")
    (skill,) = collection.catalogue.deck(my_positions.ID).skills
    cards = [ticket.prepare() for ticket in collection.learn(skill).waiting]
    assert [card.situation == PUBLISHED for card in cards] == [False, False, True]
    assert all(abs(card.pips[0] - 75) + abs(card.pips[1] - 87) <= 8 for card in cards)
    assert len({card.truth.win for card in cards}) == 3
    assert str(cards[-1].answer) == "Double, pass"
    assert cards[0].note == "my note"


def test_a_wrong_take_comes_back_as_a_take_decision(collection):
    import_file(collection, names=["Hare"])
    (take,) = (each for each in saved(collection) if each.title.startswith("110 v 85"))
    card = prepare(
        collection.catalogue.skills[f"my-positions.{take.id}"], 1, Request(boundary=True)
    )
    assert ([option.id for option in card.answer.options], str(card.answer)) == (
        ["take", "pass"],
        "Pass",
    )


def test_a_position_with_contact_becomes_a_card_and_is_varied(collection, learner):
    collection.positions.add(Situation(OPENING), "", Roll(3, 1))
    (skill,) = learner.catalogue.decks["my-positions"].skills
    assert skill.title == "167 v 167 with contact, money, 3-1 to play"
    assert str(prepare(skill, 0, Request(boundary=True)).answer) == "8/5 6/5"
    varied = {prepare(skill, seed).situation.position for seed in range(3)}
    assert len(varied - {OPENING}) == 3
    assert all(abs(pips - 167) <= 4 for position in varied for pips in position.pips)


def test_a_score_past_the_table_cannot_become_a_card(collection):
    with pytest.raises(MatchTooLongError):
        collection.positions.add(Situation(OPENING, score=Score((27, 27))), "")
    assert saved(collection) == []


def test_the_id_comes_from_checkers_cube_and_score_alone():
    def id_of(**changes):
        return my_positions.position_id(replace(PUBLISHED, **changes))

    assert id_of(jacoby=True) == id_of()
    assert id_of(score=Score((2, 4), length=7)) == id_of(score=Score((2, 4), length=11))
    assert (
        len({id_of(), id_of(cube=2), id_of(score=Score((2, 4))), id_of(score=Score((4, 2)))}) == 4
    )


def test_saving_a_position_does_not_solve_it(collection, monkeypatch):
    monkeypatch.setattr("lasttake_core.solver.solve", None)
    collection.positions.add(PUBLISHED, "")
    assert len(saved(collection)) == 1


def test_the_note_that_adding_again_would_replace_is_there_to_be_shown(collection):
    collection.positions.add(PUBLISHED, "mine")
    collection.positions.delete(saved(collection)[0])
    assert collection.positions.note_on(PUBLISHED) == "mine"
    collection.positions.add(PUBLISHED, "")
    assert [each.note for each in saved(collection)] == ["mine"]


@pytest.mark.parametrize("respelt", ["REN\u00c9 H", "Rene\u0301 H", "Ren\u00e9  H"])
def test_a_rated_match_stays_yours_when_a_site_spells_your_name_otherwise(
    collection, tmp_path, respelt
):
    name, path = "Ren\u00e9 H", tmp_path / "match.mat"
    path.write_text(DATED.replace("Hare", name), encoding="utf-8")
    collection.positions.add_import([judging.examine(Found(path))], (), [name])
    (month,) = collection.progress().real_matches
    collection.positions.add_import([], (), [respelt])
    assert collection.progress().real_matches == [month]


def test_a_match_that_comes_in_two_formats_is_reported_on_once():
    both = [judged(FIXTURES / f"hare-tortoise.{end}") for end in ("mat", "sgf")]
    own = [each for each in both[0].decisions if each.player == "Hare"]
    assert len(race_decisions_of(both, ["Hare"])) == len(own) > 0


def import_as(collection, name, path=None, text=DATED):
    if path is None:
        (path := collection.folder.path.parent / "control.mat").write_text(text)
    reports = [judging.examine(Found(path))]
    return collection.positions.add_import(reports, worth_keeping(reports, [name]), [name]).added


@pytest.mark.parametrize(("wrong", "right"), [BOTH, BOTH[::-1]])
def test_an_import_undone_leaves_neither_its_name_nor_its_rating(
    collection, clock, tmp_path, wrong, right
):
    import_as(collection, wrong)
    before_undo = collection.back_up(tmp_path / "before.db")
    (record,) = collection.positions.imports()
    collection.positions.undo_import(record)
    assert (collection.settings.player_names, collection.progress().real_matches) == ((), [])
    import_as(collection, right)
    collection.merge(before_undo)
    with closing(open_collection(tmp_path / "other", clock)) as right_at_once:
        import_as(right_at_once, right)
        assert collection.progress().real_matches == right_at_once.progress().real_matches != []
    assert collection.settings.player_names == (right,)


def months_of(collection):
    return [str(each.month) for each in collection.progress().real_matches]


# A bear-off, which is quick to judge.
SHORT = "(;GM[6]PW[Hare]PB[Tortoise]{};AE[a:y]AW[f][e][b]AB[s][u][v]PL[W];W[21fddc])"
SHORT_DATED, SHORT_UNDATED = SHORT.format("DT[2019-05-04]"), SHORT.format("")


def test_a_match_is_in_no_month_until_a_file_gives_its_date(collection, computer, clock):
    seen = []
    for text in (SHORT_UNDATED, SHORT_DATED, SHORT_UNDATED):
        import_as(collection, "Hare", text=text)
        seen.append(months_of(collection))
    assert seen == [[], ["2019-05-01"], ["2019-05-01"]]
    clock.advance(hours=1)
    import_as(laptop := computer("laptop"), "Hare", text=SHORT_UNDATED)
    collection.merge(laptop.folder.path)
    assert months_of(collection) == ["2019-05-01"]


def test_importing_again_takes_away_the_day_that_format_2_made_up(collection, clock):
    import_as(collection, "Hare", text=SHORT_UNDATED)
    query(collection.folder.database, f"UPDATE matches SET changed = 0, day = '{clock().date()}'")
    assert months_of(collection)
    import_as(collection, "Hare", text=SHORT_UNDATED)
    assert months_of(collection) == []


def test_a_match_keeps_the_id_that_format_2_gave_it(tmp_path):
    stored = query(copy_of_format(2, tmp_path / "old.db"), "SELECT id FROM matches ORDER BY player")
    assert [(each,) for each in judged(FIXTURES / "hare-tortoise.mat").ids] == stored


def test_automatic_doubles_that_one_format_lacks_add_nothing_twice(collection, tmp_path):
    money = DATED.replace("5 point", "0 point")
    added = []
    for cube in (2, 4):
        text = money.replace("=> 2", f"=> {cube}").replace("Drops", "Takes")
        (tmp_path / "session.mat").write_text(text)
        added.append(import_as(collection, "Tortoise", tmp_path / "session.mat"))
    assert (added, collection.progress().real_matches[0].matches) == ([1, 0], 1)


@pytest.mark.parametrize(("count", "printed"), [(12, 3), (2, 2)])
def test_a_worksheet_has_each_position_once_and_as_it_was_saved(collection, count, printed):
    races = [replace(PUBLISHED, score=Score((away, 5))) for away in (3, 4, 5)]
    for race in races:
        collection.positions.add(race, "")
    order = DrillOrder(
        tuple(skill.id for skill in collection.catalogue.deck("my-positions").skills)
    )
    cards = collection.practice.worksheet(order, count, never)()
    assert len({card.situation for card in cards} & set(races)) == len(cards) == printed
    assert not any(card.view.mirrored for card in cards)
    with pytest.raises(NoCardError, match="None of these positions"):
        collection.practice.skills_for(DrillOrder(order.skills, cube=2))


@pytest.mark.parametrize("cube", [2, 4], ids=["the same id", "automatic doubles"])
def test_a_match_that_format_2_rated_is_rated_afresh_and_counts_once(collection, tmp_path, cube):
    path, money = tmp_path / "a.mat", DATED.replace("5 p", "0 p")
    path.write_text(money.replace("=> 2", f"=> {cube}"))
    own = race_decisions_of([judging.examine(Found(path))], ["Hare"])
    ids = "".join(my_positions.position_id(each.situation, each.roll) for each in own)
    former = hashlib.sha256(ids.encode()).hexdigest()[:16]
    row = f"'{former}', 'Hare', '2027-03-01', 9, 9.0, 0, 0.0, NULL, 0, 0"
    query(collection.folder.database, f"INSERT INTO matches VALUES ({row})")
    import_as(collection, "Hare", path)
    (month,) = collection.progress().real_matches
    assert (month.matches, month.pr < 50) == (1, True)
