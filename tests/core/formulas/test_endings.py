"""The rules for endings, against their published values and a solution by brute force."""

from itertools import product

import pytest

from lasttake_core.backgammon.cube import WHOLE_ACTION, CubeAction
from lasttake_core.decks.endings import sides
from lasttake_core.formulas import endings
from lasttake_core.formulas.verdict import Doubling, advised
from lasttake_core.position import Owner, Position, Situation, side_of, side_on
from support import brute_force

THROWS = {
    "11": 36,
    "21": 36,
    "31": 34,
    "41": 29,
    "22": 26,
    "32": 25,
    "42": 23,
    "51": 23,
    "52": 19,
    "33": 17,
    "43": 17,
    "61": 15,
    "53": 14,
    "62": 13,
    "44": 11,
    "54": 10,
    "63": 10,
    "64": 8,
    "55": 6,
    "65": 6,
    "66": 4,
}
either_cube = pytest.mark.parametrize("redouble", [False, True])


def loss(verdict, race):
    """The doubler's and the taker's together."""
    cube = (2, Owner.ROLLER) if verdict.redouble else (1, Owner.CENTRE)
    held, taken = brute_force.equities(Situation(race, *cube))
    doubled = min(taken, 1)
    doublers = max(held, doubled) - (doubled if verdict.doubling is Doubling.YES else held)
    return doublers + (taken if verdict.take else 1) - doubled


@pytest.mark.parametrize(("points", "throws"), THROWS.items())
def test_the_published_throws_that_take_two_checkers_off(points, throws):
    assert endings.throws(side_on(*map(int, points))) == throws


@either_cube
def test_the_last_roll_rule_loses_nothing(redouble):
    for side in sides.one_roll():
        verdict = endings.LAST_ROLL.action(endings.throws(side), redouble=redouble)
        assert loss(verdict, Position(side, side_on(1))) == pytest.approx(0, abs=1e-9)


@either_cube
@pytest.mark.slow
def test_the_two_roll_rule_is_as_good_as_exact(redouble):
    for race in (Position(*pair) for pair in product(sides.sure_in_two(), sides.one_roll())):
        chance = 100 * brute_force.winning_chance(race.roller, race.opponent)
        assert endings.two_roll_chance(race) == pytest.approx(chance, abs=0.31)
        assert loss(endings.two_roll_action(race, redouble=redouble), race) < 0.004


def test_the_recube_makes_a_take_of_a_fifth():
    race = Position(side_on(2, 2), side_on(2, 2))
    assert round(100 - endings.two_roll_chance(race)) == 20
    assert endings.two_roll_action(race).take


@pytest.mark.parametrize(("opponent", "doubling"), [((2, 1), Doubling.YES), ((4, 1), Doubling.NO)])
def test_the_jacoby_paradox(opponent, doubling):
    race = Position(side_on(5, 2), side_on(*opponent))
    verdict = endings.two_roll_action(race, redouble=True)
    assert (verdict.doubling, loss(verdict, race)) == (doubling, pytest.approx(0, abs=1e-9))


@either_cube
@pytest.mark.parametrize("rolls", range(2, 9))
def test_n_rolls_against_n_and_against_one_more_or_less(rolls, redouble):
    for theirs in range(max(rolls - 1, 2), min(rolls + 1, 8) + 1):
        race = Position(side_of(2 * rolls - 1), side_of(2 * theirs - 1))
        verdict = endings.n_roll_action(rolls, theirs, redouble=redouble)
        assert loss(verdict, race) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(
    ("points", "costly", "action"),
    [
        ((1, 1, 1, 1, 1, 1), 0, CubeAction.DOUBLE_PASS),
        ((3, 1, 1, 1, 1, 1), 2, CubeAction.DOUBLE_TAKE),
        ((2, 2, 2, 2, 2, 2), 10, CubeAction.NO_DOUBLE_TAKE),
    ],
)
def test_what_a_miss_does_to_three_rolls(points, costly, action):
    side = side_on(*points)
    verdict = endings.three_roll_action(side)
    assert (endings.costly_throws(side), advised(WHOLE_ACTION, verdict)) == (costly, (action,))
    assert loss(verdict, Position(side, side_of(6))) == pytest.approx(0, abs=1e-9)
