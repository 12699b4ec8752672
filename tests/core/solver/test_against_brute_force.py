from random import Random

import pytest

from lasttake_core.position import AVERAGE_ROLL, Owner, Position, Score, Situation, side_on
from lasttake_core.solver import effective_pips, solve
from support import brute_force

CUBES = {
    "centred": {},
    "Jacoby": {"jacoby": True},
    "beavers": {"beavers": True},
    "Jacoby and beavers": {"jacoby": True, "beavers": True},
    "no recube": {"cube_limit": 2, "beavers": True},
    "one recube": {"cube": 2, "owner": Owner.ROLLER, "cube_limit": 8, "beavers": True},
    "at the limit": {"cube": 8, "owner": Owner.ROLLER, "cube_limit": 8},
    "a limit at a score": {"cube_limit": 2, "score": Score((7, 9))},
    "owned": {"cube": 4, "owner": Owner.ROLLER},
    "opponent's": {"cube": 2, "owner": Owner.OPPONENT},
    "2-away 2-away": {"score": Score((2, 2))},
    "automatic recube": {"score": Score((2, 5))},
    "6-away 11-away": {"score": Score((6, 11))},
    "redouble at a score": {"cube": 2, "owner": Owner.ROLLER, "score": Score((8, 3))},
    "dead": {"cube": 2, "owner": Owner.ROLLER, "score": Score((2, 6))},
    "Crawford": {"score": Score((4, 1), crawford=True)},
    "post-Crawford trailer": {"score": Score((4, 1))},
    "post-Crawford leader": {"score": Score((1, 3))},
    "25-away 1-away": {"score": Score((25, 1))},
}
each_cube = pytest.mark.parametrize("cube", CUBES.values(), ids=CUBES)


def assert_equities(situation, tolerance):
    truth = solve(situation)
    no_double, double_take = brute_force.equities(situation)
    assert truth.no_double == pytest.approx(no_double, abs=tolerance), situation
    if situation.may_double:
        stakes = 4 if situation.may_beaver and double_take < 0 else 2
        assert truth.double_take == pytest.approx(double_take, abs=stakes * tolerance), situation
    else:
        assert truth.double_take is None


def small_bearoffs(seed, count, most):
    rng = Random(seed)
    for _ in range(count):
        checkers = rng.randint(2, most)
        yield Position(*(side_on(*rng.choices(range(1, 7), k=checkers)) for _ in range(2)))


def test_winning_chances_of_short_bearoffs_are_exact():
    for position in small_bearoffs(0, 40, most=4):
        truth = solve(Situation(position))
        exact = brute_force.winning_chance(position.roller, position.opponent)
        assert truth.exact
        assert truth.win == pytest.approx(exact, abs=1e-6), position


@each_cube
@pytest.mark.slow
def test_equities_of_short_bearoffs_are_exact(cube):
    for position in small_bearoffs(str(cube), 4, most=3):
        assert_equities(Situation(position, **cube), 2e-5)


@each_cube
@pytest.mark.parametrize(
    ("roller", "opponent"),
    [([9, 2], [8, 1, 1]), ([17], [3, 2, 2, 1]), ([2, 2, 1, 1, 1, 1, 1], [2, 2, 2, 1, 1, 1, 1])],
)
@pytest.mark.slow
def test_equities_of_other_small_races_are_close(roller, opponent, cube):
    assert_equities(Situation(Position(side_on(*roller), side_on(*opponent)), **cube), 0.005)


@each_cube
@pytest.mark.parametrize(
    ("stragglers", "winner"),
    [([8], [1, 1]), ([13, 9], [1, 1, 1]), ([22], [1]), ([23, 21, 20], [1, 1, 1])],
)
@pytest.mark.slow
def test_gammons_and_backgammons_are_priced(stragglers, winner, cube):
    loser = side_on(*stragglers, *[2] * (15 - len(stragglers)))
    for position in (Position(loser, side_on(*winner)), Position(side_on(*winner), loser)):
        assert_equities(Situation(position, **cube), 0.005)


@pytest.mark.parametrize(
    "points", [[23], [20, 14], [13, 8, 3], [9, 7, 2, 1, 1], [6, 5, 5, 3, 1, 1], [11, 6, 6, 4]]
)
def test_effective_pip_counts(points):
    exact = brute_force.mean_rolls(side_on(*points)) * AVERAGE_ROLL
    assert effective_pips(side_on(*points)) == pytest.approx(exact, abs=0.05)
