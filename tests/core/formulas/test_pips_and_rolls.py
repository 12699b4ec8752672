"""Our own method: its sums, worked apart from the code, and its claims, on unseen races."""

from pathlib import Path

import numpy as np
import pytest

from lasttake_core.formulas import isight, pips_and_rolls
from lasttake_core.formulas.methods import analyse, applied
from lasttake_core.formulas.verdict import Doubling
from lasttake_core.position import Position, Situation, side_of, side_on
from support import brute_force

ROWS = np.load(Path(__file__).parents[2] / "data" / "close-races.npz")["arr_0"]
RACES = [Position(tuple(row[:25]), tuple(row[25:])) for row in ROWS[:, 1:51].astype(int).tolist()]
WIN, CENTRED, OWNED, TAKEN = ROWS[:, 51:].T


def losses(method):
    doubled, lost = np.minimum(TAKEN, 1), 0
    for held, redouble in ((CENTRED, False), (OWNED, True)):
        verdicts = [method.verdict(race, redouble=redouble) for race in RACES]
        doubles = [verdict.doubling is Doubling.YES for verdict in verdicts]
        lost += (np.maximum(held, doubled) - np.where(doubles, doubled, held)) / 2
    return lost + np.where([verdict.take for verdict in verdicts], TAKEN, 1) - doubled


@pytest.mark.parametrize(
    ("points", "by_pips", "by_rolls"),
    [
        ((1, 1, 1, 1, 1), 5 + 10 + 4, 24),
        ((4, 4, 2, 2, 1, 1), 14 + 12 + 1 + 1, 24),
        ((5, 3, 1), 9 + 6 + 2, 16),
        ((2, 2, 2, 2), 8 + 8 + 2, 16),
        ((9,), 9 + 2 + 5, 8),
    ],
)
def test_a_sides_count(points, by_pips, by_rolls):
    steps = pips_and_rolls.count_steps(side_on(*points))
    assert [step.value for step in steps] == [by_pips, by_rolls, max(by_pips, by_rolls)]


@pytest.mark.parametrize(
    ("roller", "opponent", "case"),
    [
        (side_on(6, 4), side_on(6, 6), "ending"),
        (side_on(6, 5), side_on(6, 6), "short"),
        (side_on(1), side_of(3), "short"),
        (side_of(4), side_of(2), "ending"),
        (side_of(5), side_of(2), "short"),
        (side_of(10), side_of(10), "short"),
        (side_of(10), side_of(11), "long"),
    ],
)
def test_the_three_cases(roller, opponent, case):
    assert pips_and_rolls.case_of(Position(roller, opponent)) == case


def test_a_roller_who_needs_a_double_is_given_no_more_than_that():
    race = Position(side_on(4, 4, 1), side_on(2))
    assert pips_and_rolls.roller_chance(race) == pytest.approx(100 * 3 / 36)


def test_the_manuals_example():
    race = Position(side_of(5), side_on(4, 4, 2, 2, 1, 1))
    assert pips_and_rolls.roller_chance(race) == 86
    assert str(pips_and_rolls.verdict(race)) == "Double, pass"
    assert brute_force.equities(Situation(race))[1] > 1


@pytest.mark.slow
def test_it_loses_at_most_065_of_isights_loss_and_no_more_in_any_band():
    ours, theirs = losses(pips_and_rolls), losses(isight)
    assert ours.sum() <= 0.65 * theirs.sum()
    bands = np.digitize([race.pips[0] for race in RACES], (16, 31, 61))
    assert all((ours - theirs)[bands == band].mean() <= 0.001 for band in range(4))


def test_its_chance_is_closer_than_isights():
    ours, theirs = (
        abs(np.array([*map(method.roller_chance, RACES)]) - 100 * WIN).mean()
        for method in (pips_and_rolls, isight)
    )
    assert ours < theirs


def test_the_analyser_labels_it_as_ours_and_credits_isight():
    def result(roller, opponent):
        results = analyse(Situation(Position(roller, opponent)))
        return next(each for each in results if each.method.id == "pips_and_rolls")

    short = result(side_of(5), side_on(4, 4, 2, 2, 1, 1))
    assert short.method.title == "Pips and rolls (ours)"
    assert short.figures == {"roller": 24, "opponent": 28, "lead": 4, "chance": 86}
    assert "by Isight" in result(side_of(12), side_of(12)).summary
    assert result(side_on(2, 2), side_on(2, 2)).summary == "79.9%; Double, take"
    assert "count its throws" in result(side_of(5), side_of(2)).caveats[0]


@pytest.mark.parametrize(
    ("method", "roller", "opponent"),
    [
        (pips_and_rolls, side_of(6), side_of(4)),
        (pips_and_rolls, side_on(3, 3, 2, 2), side_on(5, 4, 3)),
        (pips_and_rolls, side_on(4, 3, 3, 2), side_on(2, 2, 2, 1)),
        (pips_and_rolls, side_of(8), side_of(6)),
        (pips_and_rolls, side_of(11), side_of(10)),
        (isight, side_of(6), side_of(4)),
    ],
)
def test_a_board_on_which_the_line_is_far_too_kind_is_outside_the_range(method, roller, opponent):
    result = applied(method.METHOD, Situation(Position(roller, opponent)))
    assert result.roller_chance - 100 * brute_force.winning_chance(roller, opponent) > 15
    assert result.caveats[0].startswith("The roller")


def test_the_range_keeps_most_real_races_and_none_that_is_far_out():
    results = [applied(pips_and_rolls.METHOD, Situation(race)) for race in RACES[::16]]
    inside = np.array([not result.caveats for result in results])
    errors = np.array([result.roller_chance for result in results]) - 100 * WIN[::16]
    assert inside.mean() > 0.85
    assert abs(errors[inside]).max() < 17
