"""A problem set as plain text: its name, and each position's XGID with its note."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lasttake_core.names import tidy_name
from lasttake_core.notation.errors import NoPositionError, NotationError, TooLargeError
from lasttake_core.notation.fields import Posed
from lasttake_core.notation.paste import read_posed
from lasttake_core.notation.text import plain
from lasttake_core.notation.xgid import xgid_of

MOST_PROBLEMS = 500
LONGEST_NOTE = 32_767
_HEADING, _NOTE = "Problem set:", "Note:"
# Mail quotes a line, and an editor may number it or make a heading of it.
_LEAD = r"[\s>#*•]{0,16}+"
_HEADING_LINE = re.compile(rf"{_LEAD}{_HEADING}", re.IGNORECASE)
_NOTE_LINE = re.compile(rf"{_LEAD}{_NOTE}", re.IGNORECASE)
_ID_LINE = re.compile(
    rf"{_LEAD}(?:(?:-|[0-9]{{1,3}}[.)])\s{{1,8}})?"
    r"(?P<id>(?i:xgid|ogid)\s?[=:]\s?\S*|(?=\S{20})[^\s:/]\S*:(?!//)\S+)(?P<rest>.*)"
)
_FIRST_CHARACTERS = 2000


class Problem(NamedTuple):
    posed: Posed
    note: str = ""


class SetFile(NamedTuple):
    name: str
    problems: tuple[Problem, ...]


def write_set(problems: SetFile) -> str:
    blocks = (
        f"{xgid_of(*posed)}\n" + f"{_NOTE} {' '.join(note.split())}\n" * bool(note.strip())
        for posed, note in problems.problems
    )
    return "\n".join((f"{_HEADING} {problems.name}\n", *blocks))


def read_set(text: str) -> tuple[SetFile, tuple[str, ...]] | None:
    """With a warning for each ID that cannot be read. None for a text that is no set."""
    lines = text.splitlines()
    opening = enumerate(text[:_FIRST_CHARACTERS].splitlines(), 1)
    first = next((n for n, line in opening if _HEADING_LINE.match(plain(line))), None)
    if first is None:
        return None
    problems, warnings = [], []
    for place, (number, position, note) in enumerate(_entries(lines, first)):
        if place == MOST_PROBLEMS:
            raise TooLargeError(f"The set has more than {MOST_PROBLEMS} positions, the limit.")
        if len(note) > LONGEST_NOTE:
            raise TooLargeError(f"Line {number}: the note is over {LONGEST_NOTE:,} characters.")
        try:
            problems.append(Problem(read_posed(position), note))
        except NotationError as error:
            warnings.append(f"Line {number}: {error}")
    if not problems:
        raise NoPositionError(
            " ".join(("The set has no position that can be read.", *warnings[:1]))
        )
    return SetFile(tidy_name(_after_colon(lines[first - 1]), "set"), tuple(problems)), tuple(
        warnings
    )


def _entries(lines: list[str], heading: int) -> Iterator[tuple[int, str, str]]:
    """Each ID with its line's number. All the text up to the next ID is its note."""
    starts = [
        (place, found)
        for place, line in enumerate(lines[heading:], heading)
        if not _NOTE_LINE.match(plain(line)) and (found := _ID_LINE.match(plain(line)))
    ]
    ends = (*(place for place, _ in starts[1:]), len(lines))
    for (place, found), end in zip(starts, ends, strict=False):
        words = map(_words_of, (found["rest"], *lines[place + 1 : end]))
        yield place + 1, found["id"], " ".join(filter(None, words))


def _words_of(line: str) -> str:
    return _after_colon(line) if _NOTE_LINE.match(plain(line)) else _spaced(line.lstrip("> \t"))


def _after_colon(line: str) -> str:
    """From the line as it was written, since making it plain would change a player's own words."""
    return _spaced(re.split("[:：]", line, maxsplit=1)[-1])


def _spaced(text: str) -> str:
    return " ".join(text.strip("\0\x1a").split())
