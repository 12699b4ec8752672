"""What the analyser takes as text: a position's ID, or two pip counts."""

import re

from lasttake_core.errors import LastTakeError
from lasttake_core.notation import read_position
from lasttake_core.position import BAR, CHECKERS

MOST_PIPS = CHECKERS * BAR
_COUNTS = re.compile(
    r"\s*(\d{1,6})\s*(?:[\s,;/:–—−-]|vs?\.?|to|against)\s*(\d{1,6})\s*", re.IGNORECASE
)
_DECIMAL_COMMA = re.compile(r"\s*\d+,\d+\s*")


class CountsError(LastTakeError, ValueError):
    """Two numbers were given that cannot be pip counts."""


def read_counts(text: str) -> tuple[int, int] | None:
    """Two pip counts, such as "75 87" or "75 v 87", if that is what the text is."""
    match = _COUNTS.fullmatch(text) if len(text) < 100 else None
    if match is None:
        return None
    if _DECIMAL_COMMA.fullmatch(text):
        raise CountsError(
            f"“{text.strip()}” could be one decimal number. "
            f"For two pip counts, put a space between them: {match[1]} {match[2]}"
        )
    roller, opponent = map(int, match.groups())
    if not (0 < roller <= MOST_PIPS and 0 < opponent <= MOST_PIPS):
        raise CountsError(f"A pip count lies between 1 and {MOST_PIPS}.")
    return roller, opponent


def is_analysable(text: str) -> bool:
    try:
        return bool(read_counts(text) or read_position(text))
    except LastTakeError:
        return False
