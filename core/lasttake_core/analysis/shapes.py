"""What a player can see in one side's checkers."""

from collections.abc import Callable
from functools import lru_cache

from lasttake_core.formulas import endings
from lasttake_core.formulas.isight import crossovers
from lasttake_core.moves import HOME, ROLLS, routes
from lasttake_core.position import BAR, CHECKERS, Side, points_of, rearmost, side_on

_MOST_MOVES = 4
LOW_POINTS, HIGH_POINTS = (1, 2, 3), (4, 5, 6)
# The opponent's home board begins behind this point.
LAST_OUTFIELD_POINT = BAR - 1 - HOME


def is_home(side: Side) -> bool:
    return rearmost(side) <= HOME


def pips_to_home(side: Side) -> int:
    return sum(max(point - HOME, 0) for point in points_of(side))


def buried(side: Side) -> int:
    """The pips by which checkers lie below the 4 point."""
    return sum(side[point - 1] * (HIGH_POINTS[0] - point) for point in LOW_POINTS)


def high_gaps(side: Side) -> int:
    return sum(not side[point - 1] for point in HIGH_POINTS)


def points_held(side: Side) -> int:
    return sum(map(bool, side))


def spread(side: Side) -> int:
    """The pips from the last checker to the first."""
    return rearmost(side) - min(points_of(side), default=0)


def trapped(side: Side) -> int:
    return sum(side[LAST_OUTFIELD_POINT:])


def pips_to_escape(side: Side) -> int:
    return sum(max(point - LAST_OUTFIELD_POINT, 0) for point in points_of(side))


def has_saved(side: Side) -> bool:
    return sum(side) < CHECKERS


@lru_cache(maxsize=256)
def throws_that(goal: Callable[[Side], bool], side: Side) -> int:
    """Of the next 36, those with a play that reaches the goal."""
    return sum(
        roll.weight for roll in ROLLS if any(goal(route.side) for route in routes(side, roll)[0])
    )


def throws_to_save(side: Side) -> int:
    return throws_that(has_saved, side) if crossovers(side) < _MOST_MOVES else 0


def throws_to_escape(side: Side) -> int:
    """Leaving the opponent's home board is a bear-off of the checkers that stand there."""
    back = side_on(
        *(point - LAST_OUTFIELD_POINT for point in points_of(side) if point > LAST_OUTFIELD_POINT)
    )
    return endings.throws(back)
