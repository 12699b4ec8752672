"""The solver against published figures and the reference races."""

import pytest

from lasttake_core.notation import read_position
from lasttake_core.position import Position, Situation, side_of, side_on
from lasttake_core.solver import effective_pips, solve
from support.race_accuracy import measures, solved
from support.reference import reference_lines


@pytest.mark.parametrize(
    ("side", "exact"),
    [
        (side_of(6), 22.005),
        (side_of(10), 36.000),
        (side_of(15), 57.000),
        (side_of(0, 0, 0, 3, 5, 7), 86.06895),
        (side_of(2, 2, 2, 2, 2, 2), 51.943),
        (side_on(*[1] * 8, 10), 41.741),
        (side_of(), 0),
    ],
)
def test_published_effective_pip_counts(side, exact):
    assert effective_pips(side) == pytest.approx(exact, abs=0.0005)


@pytest.mark.parametrize(
    ("board", "trailer"),
    [("---BCED-A------a-abddba---", 17.95), ("---BCED-A------b-abdcba---", 12.00)],
)
def test_the_published_long_races(board, trailer):
    truth = solve(read_position(f"XGID={board}:0:0:1:00:0:0:0:0:10"))
    assert 100 * (1 - truth.win) == pytest.approx(trailer, abs=0.3)
    assert not truth.exact


def test_the_published_race_is_double_and_pass_when_leading_5_3_to_7():
    truth = solve(read_position("XGID=---BCED-A------a-abddba---:0:0:1:00:5:3:0:7:10"))
    assert truth.doubling_gain > 0
    assert truth.taking_gain == pytest.approx(-0.059, abs=0.02)


@pytest.fixture(scope="module")
def reference():
    return solved(reference_lines("races.jsonl"))


@pytest.mark.slow
def test_every_accuracy_target_is_met_on_the_reference_races(reference):
    found = measures(reference)
    assert len(found) == 15
    assert [(each.races, each.what) for each in found if not each.met] == []


@pytest.mark.slow
def test_bearoffs_are_exact_and_doubles_are_absent_where_the_reference_has_none(reference):
    for race, truth in reference:
        assert (truth.double_take is None) == (race["gnubg"]["double_take"] is None), race
        if race["kind"] not in ("match", "cube"):
            assert truth.exact == (race["kind"] == "bearoff"), race


def test_a_side_with_a_checker_off_loses_no_gammon_though_another_is_far_back():
    truth = solve(Situation(Position(side_on(*[6] * 8), side_on(15, 2))))
    assert 0 < truth.win < 0.01
    assert truth.gammon == 0
