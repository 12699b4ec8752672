from contextlib import closing

import pytest

from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.backgammon.moves import Roll
from lasttake_core.backgammon.setup import Setup
from lasttake_core.cards.prepare import prepare
from lasttake_core.cards.request import Request
from lasttake_core.play import referee
from lasttake_core.play.review import review
from lasttake_core.position import Position, Score, Situation, side_on
from lasttake_core.solver.decisions import DecisionKind, performance
from support.self_play import play, wins_against_prediction
from support.study import open_collection

# 27 throws of 36 would be the last take; these two checkers have 29, against a sure next roll.
LAST_ROLL = Setup.of(Situation(Position(side_on(4, 1), side_on(1))))


@pytest.mark.slow
def test_the_solver_against_itself_loses_nothing_and_wins_as_often_as_it_predicts():
    won, predicted, deviation, worst = wins_against_prediction(range(400), (4, 22))
    assert worst == 0
    assert abs(won - predicted) < 3 * deviation


@pytest.mark.parametrize("seed", range(12))
def test_with_the_cube_its_pr_is_nothing_and_luck_accounts_for_the_result(seed):
    record = play(seed, (15, 60), (None, Score((5, 3)))[seed % 2])
    marks = [entry.marked for entry in record.entries]
    assert [performance(marks, kind).lost for kind in DecisionKind] == pytest.approx(
        [0, 0], abs=0.001
    )
    assert 100 * (record.chance - record.first_chance) == pytest.approx(
        sum(review(record).luck), abs=0.5
    )


def test_a_missed_double_costs_its_equity_and_makes_a_pr():
    """Holding is worth (29 − 7) ÷ 36, and cashing 1."""
    record = referee.advance(referee.begin(LAST_ROLL, 1, cube_only=True), CubeAction.NO_DOUBLE)
    assert record.entries[0].is_error
    assert record.entries[0].labels == ("No double", "Double, pass")
    assert review(record).cube.pr == pytest.approx(500 * 14 / 36, abs=0.01)
    assert not record.awaits_player


def test_a_forced_roll_plays_itself_and_a_choice_waits():
    def awaits(*points):
        setup = Setup.of(Situation(Position(side_on(*points), side_on(6, 6))), roll=Roll(6, 1))
        return referee.begin(setup, 1, cube_only=False).awaits_player

    assert (awaits(1, 1), awaits(6, 5, 3)) == (False, True)


def bad_race(collection):
    setup = Setup.of(Situation(Position(side_on(6, 5, 3), side_on(6, 6))), roll=Roll(6, 1))
    return referee.advance(collection.races.starter(setup)(), side_on(5, 3))


def test_a_race_in_play_outlives_its_process_and_goes_on_with_the_same_dice(tmp_path, clock):
    with closing(open_collection(tmp_path, clock)) as first:
        record = first.races.starter(first.races.opening(None))()
        for _ in range(4):
            first.races.save(record := referee.advance(record))
        with closing(open_collection(tmp_path, clock)) as second:
            assert referee.advance(second.races.in_play()) == referee.advance(record)


def test_a_new_race_closes_the_last_so_that_its_errors_still_count(collection):
    collection.races.save(bad_race(collection))
    collection.races.starter(LAST_ROLL)
    (past,) = collection.races.latest()
    assert (review(past.read()).outcome, past.plays.decisions) == ("Left unfinished", 1)
    assert collection.progress().races.play_lost == past.play_lost > 0.1
    assert collection.races.in_play() is None


def test_errors_become_cards_once(collection):
    record = referee.play_out(bad_race(collection))
    assert [collection.positions.add_errors(record) for _ in range(2)] == [1, 0]
    (saved,) = collection.positions.all()
    assert (saved.title, saved.best_label) == ("14 v 12, money, 6-1 to play", "6/off 3/2")
    (skill,) = collection.catalogue.decks["my-positions"].skills
    assert str(prepare(skill, 1, Request(boundary=True)).answer) == "6/off 3/2"
    assert {prepare(skill, seed).roll for seed in range(5)} == {Roll(6, 1)}


def test_races_merge_once(tmp_path, clock):
    with closing(open_collection(tmp_path / "a", clock)) as a:
        a.races.save(referee.play_out(bad_race(a)))
    with closing(open_collection(tmp_path / "b", clock)) as b:
        b.races.save(referee.play_out(bad_race(b)))
        for _ in range(2):
            b.merge(tmp_path / "a")
        assert b.races.totals().races == 2
