"""What the analyser takes as text: an ID, or two pip counts with a board to stand for them."""

import re
from random import Random

from msgspec import Struct

from lasttake_core.errors import LastTakeError
from lasttake_core.notation import read_position
from lasttake_core.position import BAR, CHECKERS, Position, Score
from lasttake_core.sampling import SamplingError, race_with_counts

MOST_PIPS = CHECKERS * BAR
_PAIR = r"(\d{1,6})\s*(?:[\s,;/:–—−-]|vs?\.?|to|against)\s*(\d{1,6})"
_SCORE = rf"(?:\s*,\s*|\s+)(?:at\s+)?{_PAIR}\s*(?:to|of|/)\s*(\d{{1,3}})"
_COUNTS = re.compile(rf"\s*{_PAIR}(?:{_SCORE})?\s*", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"\s*\d+,\d+\s*")
_CANDIDATES = 60
# No smooth side has more, and looking for one would take long.
_LONGEST_TYPICAL = 150


class CountsError(LastTakeError, ValueError):
    """Two numbers were given that cannot be pip counts."""


class Counts(Struct, frozen=True):
    """The roller's figures come first."""

    pips: tuple[int, int]
    score: Score | None = None


def read_counts(text: str) -> Counts | None:
    """Such as "75 87" or "75 v 87 at 5-3 to 7", if that is what the text is."""
    match = _COUNTS.fullmatch(text) if len(text) < 100 else None
    if match is None:
        return None
    if _DECIMAL_COMMA.fullmatch(text):
        raise CountsError(
            f"“{text.strip()}” could be one decimal number. "
            f"For two pip counts, put a space between them: {match[1]} {match[2]}"
        )
    roller, opponent, *score = (int(figure) for figure in match.groups() if figure)
    if not (0 < roller <= MOST_PIPS and 0 < opponent <= MOST_PIPS):
        raise CountsError(f"A pip count lies between 1 and {MOST_PIPS}.")
    return Counts((roller, opponent), _score(*score) if score else None)


def _score(roller: int, opponent: int, length: int) -> Score:
    return Score((length - roller, length - opponent), length=length)


def is_analysable(text: str) -> bool:
    try:
        return bool(read_counts(text) or read_position(text))
    except LastTakeError:
        return False


def typical_race(roller: int, opponent: int) -> Position | None:
    """Of many smooth races, the one most like the rest. None if games give no such race."""
    if max(roller, opponent) > _LONGEST_TYPICAL:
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
