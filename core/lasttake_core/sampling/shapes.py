"""What a well-played side looks like, and small changes that keep it so."""

from random import Random

from lasttake_core.backgammon.moves import HOME
from lasttake_core.position import CHECKERS, Side, pip_count, points_of, rearmost

_TALLEST_STACK = 6
_NUDGES = 120


def is_smooth(side: Side) -> bool:
    """Low wastage: nothing buried, no towers, and no gap that will not be filled."""
    if max(side[:3]) > 2 or max(side) > _TALLEST_STACK:
        return False
    rear = rearmost(side)
    if rear > HOME and (side[HOME - 1] < 2 or sum(side) < CHECKERS):
        return False
    gaps = side[3 : min(rear, HOME)].count(0)
    return 3 * gaps <= sum(side[HOME:])


def shifted(side: Side, start: int, end: int) -> Side:
    """The side with one checker moved, in either direction."""
    counts = list(side)
    counts[start - 1] -= 1
    counts[end - 1] += 1
    return tuple(counts)


def with_random_move(rng: Random, side: Side, limit: int) -> Side:
    """The side with one checker moved a pip or two, unless it would land behind `limit`."""
    start = rng.choice(points_of(side))
    end = start + rng.choice((-2, -1, 1, 2))
    return shifted(side, start, end) if 1 <= end <= _furthest(side, limit) else side


def with_smooth_move(rng: Random, side: Side, step: int, limit: int) -> Side | None:
    """The side with one checker moved by `step`, as smooth as it was if that can be."""
    starts = (point for point in points_of(side) if 1 <= point + step <= _furthest(side, limit))
    moved = [shifted(side, start, start + step) for start in starts]
    alike = [each for each in moved if is_smooth(each) == is_smooth(side)]
    return rng.choice(alike or moved) if moved else None


def _furthest(side: Side, limit: int) -> int:
    """A side that is bearing off has no checker outside."""
    return min(limit, HOME) if sum(side) < CHECKERS and rearmost(side) <= HOME else limit


def brought_within(rng: Random, side: Side, limit: int) -> Side:
    """The side with every checker behind the point `limit` run to it, or a little past it."""
    while (rear := rearmost(side)) > limit:
        side = shifted(side, rear, rng.randint(max(limit - 3, HOME), limit))
    return side


def nudged_to(rng: Random, side: Side, pips: int, limit: int) -> Side | None:
    """A smooth side of exactly `pips` with nothing behind `limit`, or None if none turns up."""
    if sum(side[HOME:]) == 0:
        limit = HOME  # A side that is bearing off has no checker outside.
    for _ in range(_NUDGES):
        missing = pips - pip_count(side)
        if not missing:
            return side if is_smooth(side) else None
        start = _checker_to_nudge(rng, side)
        distance = rng.randint(1, min(abs(missing), 6))
        end = start + distance if missing > 0 else start - distance
        if 1 <= end <= limit and is_smooth(nudged := shifted(side, start, end)):
            side = nudged
    return None


def _checker_to_nudge(rng: Random, side: Side) -> int:
    """Mostly one that is still on its way home: the home board is what makes a side look real."""
    points = points_of(side)
    return rng.choices(points, [6 if point > HOME else 1 for point in points])[0]
