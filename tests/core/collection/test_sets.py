"""Problem sets: kept, sent to a pupil, and merged."""

from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

import pytest

from lasttake_core import engine
from lasttake_core.backgammon.cube import REPLIES
from lasttake_core.collection.problem_sets import SetError
from lasttake_core.matches import judging
from lasttake_core.matches.finding import Found
from lasttake_core.names import BadNameError
from lasttake_core.notation import read_position
from lasttake_core.notation.xgid import xgid_of
from support.cards import wrong_responses
from support.engine import CLOSE_TAKE
from support.problem_sets import PROBLEMS, contents, make_set, save_problems
from support.study import open_collection

FIXTURES = Path(__file__).parents[2] / "fixtures"


def imported(collection, path):
    report = judging.examine(Found(path))
    collection.positions.add_import([report], (), ())
    return report


def test_a_pupil_gets_the_same_set_once_however_often_it_is_imported(
    collection, computer, tmp_path
):
    collection.sets.save_as_text(make_set(collection), path := tmp_path / "set.txt")
    pupil = computer("pupil")
    for _ in range(2):
        imported(pupil, path)
    assert contents(pupil) == contents(collection) == {"Tuesday": list(PROBLEMS.items())}


def test_without_its_notes_none_leaves_the_app(collection, tmp_path):
    bare = make_set(collection).noted(False)
    collection.sets.save_as_text(bare, path := tmp_path / "set.txt")
    assert path.read_text(encoding="utf-8").split() == ["Problem", "set:", "Tuesday", *PROBLEMS]
    assert {card.note for card in collection.sets.cards(bare)()} == {""}


def test_a_drill_asks_each_problem_as_it_was_saved_in_order_and_once(collection):
    sitting, asked = collection.sets.drill(make_set(collection)), []
    while sitting.waiting:
        card = sitting.waiting[0].prepare()
        asked.append((xgid_of(card.situation, card.roll, card.view.doubled), card.note))
        assert not card.view.mirrored
        is_level = set(card.answer.right) == set(card.answer.ids)
        sitting.answer(card, [card.answer.read("1")] if is_level else wrong_responses(card), 1000)
    assert asked == list(PROBLEMS.items())
    assert len(sitting.result().misses) == len(PROBLEMS) - 1


def test_an_import_loses_nothing_of_the_pupils_own_and_is_undone_whole(
    collection, computer, tmp_path
):
    collection.sets.save_as_text(make_set(collection), path := tmp_path / "set.txt")
    pupil = computer("pupil")
    own = save_problems(pupil)
    (kept, note), *_ = PROBLEMS.items()
    pupil.positions.annotate(own[kept], mine := f"Not this: {note}")
    pupil.sets.create("tuesday", [own.pop(kept)])
    pupil.positions.delete(*own.values())
    imported(pupil, path)
    sets = contents(pupil)
    assert sets["tuesday"] == [(kept, f"{mine} ¶ {note}")]
    assert [xgid for xgid, _ in sets["Tuesday (2)"]] == list(PROBLEMS)
    pupil.positions.undo_import(*pupil.positions.imports())
    assert (contents(pupil), len(pupil.positions.all())) == ({"tuesday": [(kept, mine)]}, 1)


def test_the_double_and_the_take_on_one_board_are_two_problems(collection, tmp_path):
    take = next(iter(PROBLEMS))
    double = take.replace(":D:", ":00:")
    text = f"**Problem set:** Both\nProblem 1: {double} Double?\n(2) {take}\nTake?\n-- \nMy name"
    (path := tmp_path / "set.txt").write_text(text, encoding="utf-8")
    assert [line[:7] for line in imported(collection, path).warnings] == ["Line 6:"]
    assert contents(collection) == {"Both": [(double, "Double?"), (take, "Take?")]}


def test_a_problem_that_is_deleted_for_a_while_keeps_its_place(collection):
    chosen = make_set(collection)
    a, b, c, d, e = chosen.positions
    collection.positions.delete(b)
    collection.sets.move(chosen, [e], -1)
    save_problems(collection)
    assert collection.sets.named("Tuesday").positions == (a, b, c, e, d)


def test_undoing_the_import_takes_the_set_and_importing_again_brings_it(
    collection, computer, tmp_path
):
    collection.sets.save_as_text(make_set(collection), path := tmp_path / "set.txt")
    imported(pupil := computer("pupil"), path)
    pupil.positions.undo_import(*pupil.positions.imports())
    assert contents(pupil) == {}
    imported(pupil, path)
    assert contents(pupil) == contents(collection)


def test_a_take_from_a_match_stays_the_takers_problem(collection, tmp_path):
    report = judging.examine(Found(FIXTURES / "hare-tortoise.mat"))
    replies = [each for each in report.decisions if each.action in REPLIES]
    collection.positions.add_import([report], replies, ())
    chosen = collection.sets.create("Takes", collection.positions.all())
    assert {card.view.doubled for card in collection.sets.cards(chosen)()} == {True}
    assert [p.id for p in chosen.positions] == [p.id for p in collection.positions.all()]
    collection.sets.save_as_text(chosen, tmp_path / "set.txt")
    imported(collection, tmp_path / "set.txt")
    assert (collection.sets.all(), len(collection.positions.all())) == ([chosen], len(replies))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: ("Here it is!\n\n" + "".join(f"> {n}\n" for n in text.split("\n"))).encode(),
        lambda text: text.replace("Note: ", "", 2).replace("first, ", "first,\n").encode(),
        lambda text: text.replace("\n\nXGID", "\n1. XGID").replace("Problem", "# problem").encode(),
    ],
)
def test_a_file_as_people_pass_it_on(collection, computer, tmp_path, spoil):
    collection.sets.save_as_text(make_set(collection), path := tmp_path / "set.txt")
    path.write_bytes(spoil(path.read_text(encoding="utf-8")))
    assert imported(pupil := computer("pupil"), path).warnings == ()
    assert contents(pupil) == contents(collection)


def test_a_bad_line_costs_only_itself_and_too_much_is_refused(collection, tmp_path):
    good, path = next(iter(PROBLEMS)), tmp_path / "set.txt"
    path.write_text(f"Problem set: A\n{good[:20]}\nNote: lost\n{good}\n", encoding="utf-8")
    (warning,) = imported(collection, path).warnings
    assert (warning[:7], contents(collection)) == ("Line 2:", {"A": [(good, "")]})
    path.write_text("Problem set: B\n" + f"{good}\n" * 501, encoding="utf-8")
    assert "more than 500" in judging.examine(Found(path)).error


def test_names_moves_and_deletions(collection):
    sets, chosen = collection.sets, make_set(collection)
    a, b, c, d, e = chosen.positions
    with pytest.raises(BadNameError, match="already"):
        sets.create(" TUESDAY ", [a])
    sets.move(chosen, [a, c], -1)
    sets.move(chosen, [d], 1)
    assert sets.named("tuesday").positions == (a, c, b, e, d)
    sets.rename(chosen, "Friday")
    collection.positions.delete(c)
    sets.remove(chosen, [b])
    assert sets.named("Friday").positions == (a, e, d)
    sets.delete(chosen)
    with pytest.raises(SetError, match="no set called"):
        sets.named("Friday")
    assert len(collection.positions.all()) == 4
    assert sets.create("Tuesday", [b]).positions == (b,)


def test_without_the_engine_a_set_gives_its_races_and_names_the_rest(collection, monkeypatch):
    monkeypatch.setattr(engine, "why_absent", lambda: "It is not installed.")
    race = read_position("XGID=------A-----------------a-:0:0:1:00:0:0:0:0:10")
    for situation in (race, read_position(CLOSE_TAKE)):
        collection.positions.add(situation, "")
    in_order = sorted(collection.positions.all(), key=lambda each: "contact" in each.title)
    chosen = collection.sets.create("Tuesday", in_order)
    assert [card.situation for card in collection.sets.cards(chosen)()] == [race]
    assert chosen.left_out(1).startswith("Problem 2 of “Tuesday” is left out.")
    assert not chosen.left_out(2)


def merged(one, other, tmp_path):
    copies = [each.back_up(tmp_path / f"{n}.db") for n, each in enumerate((one, other))]
    one.merge(copies[1])
    other.merge(copies[0])
    assert contents(one) == contents(other)
    return contents(one)


def test_two_computers_changes_to_one_set_both_hold(collection, computer, clock, tmp_path):
    chosen = make_set(collection)
    a, b, c, d, e = chosen.positions
    collection.sets.remove(chosen, [d, e])
    laptop = computer("laptop", clock, collection.back_up(tmp_path / "start.db"))
    clock.advance(seconds=1)
    collection.sets.add(chosen, [d])
    collection.sets.remove(chosen, [a])
    clock.advance(seconds=1)
    laptop.sets.add(chosen, [e])
    laptop.sets.move(chosen, [c], -1)
    kept = merged(collection, laptop, tmp_path)["Tuesday"]
    assert [xgid for xgid, _ in kept] == [each.xgid for each in (c, b, d, e)]


def test_sets_that_only_share_a_name_stay_apart_and_one_file_is_one_set(
    collection, computer, clock, tmp_path
):
    collection.sets.save_as_text(
        make_set(computer("teacher"), "Sent"), path := tmp_path / "set.txt"
    )
    laptop = computer("laptop")
    for size, each in enumerate((collection, laptop), 1):
        clock.advance(seconds=1)
        imported(each, path)
        each.sets.create("Homework", each.positions.all()[:size])
    clock.advance(seconds=1)
    collection.sets.rename(collection.sets.named("Sent"), "Renamed")
    clock.advance(seconds=1)
    laptop.sets.move(sent := laptop.sets.named("Sent"), sent.positions[1:2], -1)
    sizes = {name: len(each) for name, each in merged(collection, laptop, tmp_path).items()}
    assert sizes == {"Homework": 1, "Homework (2)": 2, "Renamed": 5}


@pytest.mark.parametrize("deleted_last", [True, False])
def test_a_change_outweighs_a_deletion_that_did_not_know_of_it(
    collection, computer, clock, tmp_path, deleted_last
):
    chosen = make_set(collection)
    laptop = computer("laptop", clock, collection.back_up(tmp_path / "start.db"))
    changes = [lambda: laptop.sets.rename(chosen, "Friday"), lambda: collection.sets.delete(chosen)]
    for change in changes[:: 1 if deleted_last else -1]:
        clock.advance(seconds=1)
        change()
    assert list(merged(collection, laptop, tmp_path)) == ["Friday"]


@pytest.mark.parametrize("seed", range(5))
def test_any_changes_merge_to_the_same_sets_both_ways(collection, computer, clock, tmp_path, seed):
    rng, every = Random(seed), make_set(collection).positions
    laptop = computer("laptop", clock, collection.back_up(tmp_path / "start.db"))
    for step in range(20):
        clock.advance(seconds=rng.choice((0, 1)))
        sets, some = rng.choice((collection, laptop)).sets, rng.sample(every, 2)
        if not sets.all() or rng.random() < 0.2:
            sets.create(f"Set {step}", some)
        else:
            change = rng.choice((sets.add, sets.remove, partial(sets.move, step=1)))
            change(rng.choice(sets.all()), some)
    assert merged(collection, laptop, tmp_path)


def test_a_set_is_missed_when_an_older_file_takes_the_place_of_the_data(
    collection, tmp_path, clock
):
    chosen = make_set(collection)
    older = collection.back_up(tmp_path / "older.db")
    collection.sets.create("Friday", chosen.positions[:1])
    collection.renew_backup()
    collection.close()
    collection.folder.database.write_bytes(older.read_bytes())
    with closing(open_collection(collection.folder.path, clock)) as reopened:
        reopened.merge_missing(reopened.shortfall())
        assert list(contents(reopened)) == ["Friday", "Tuesday"]


def test_a_corrected_file_can_replace_the_set_and_its_notes(collection, computer, tmp_path):
    chosen, path, pupil = make_set(collection), tmp_path / "set.txt", computer("pupil")
    collection.sets.save_as_text(chosen, path)
    assert pupil.positions.earlier_versions([imported(pupil, path)]) == []
    for position, note in zip(chosen.positions, ("Corrected", ""), strict=False):
        collection.positions.annotate(position, note)
    collection.sets.remove(chosen, chosen.positions[-1:])
    collection.sets.save_as_text(collection.sets.named("Tuesday"), path)
    reports = [judging.examine(Found(path))]
    assert pupil.positions.earlier_versions(reports) == ["Tuesday"]
    pupil.positions.add_import(reports, (), (), replacing=True)
    assert contents(pupil) == contents(collection)


def test_a_file_that_has_lost_its_first_line_is_named_after_itself(collection, computer, tmp_path):
    collection.sets.save_as_text(make_set(collection), path := tmp_path / "Tuesday.txt")
    path.write_bytes(path.read_bytes().partition(b"\n")[2])
    imported(pupil := computer("pupil"), path)
    assert contents(pupil) == contents(collection)
