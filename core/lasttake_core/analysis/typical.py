"""A board to stand for two pip counts."""

from random import Random

from lasttake_core.position import Position
from lasttake_core.sampling import SamplingError, race_with_counts

_CANDIDATES = 60
# No smooth side has more, and looking for one would take long.
_MOST_PIPS = 150


def typical_race(roller: int, opponent: int) -> Position | None:
    """Of many smooth races, the one most like the rest. None if games give no such race."""
    if max(roller, opponent) > _MOST_PIPS:
        return None
    rng = Random(f"{roller} {opponent}")
    try:
        races = [race_with_counts(rng, roller, opponent) for _ in range(_CANDIDATES)]
    except SamplingError:
        return None
    return min(races, key=lambda race: sum(_distance(race, other) for other in races))


def _distance(race: Position, other: Position) -> int:
    ours, theirs = (each.roller + each.opponent for each in (race, other))
    return sum((one - another) ** 2 for one, another in zip(ours, theirs, strict=True))
