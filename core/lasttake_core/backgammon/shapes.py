"""What a player can see in one side's checkers."""

from lasttake_core.backgammon.moves import HOME
from lasttake_core.position import BAR, CHECKERS, Side, points_of, rearmost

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
