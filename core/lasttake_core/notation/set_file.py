"""A problem set as plain text: its name, and each position's XGID with its note."""

import re
from pathlib import PurePath
from typing import NamedTuple

from lasttake_core.names import LONGEST_NAME, tidy_name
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
_NUMBER = r"(?:-|(?:(?:problem|position|no\.?) ?)?[(#]?[0-9]{1,3}[.):]?)\s{0,8}"
# An ID with its label, or a word by itself that has the look of one.
_ID = r"(?P<id>(?:xgid|ogid)\s?[=:]\s?\S*|(?=\S{20,200}\s*$)[^\s:]+:(?!//)\S+)(?P<rest>.*)"
_ID_FIRST = re.compile(rf"{_LEAD}(?:{_NUMBER}\s)?{_ID}", re.IGNORECASE)
_ID_LATER = re.compile(r"(?P<id>xgid=\S*)(?P<rest>.*)", re.IGNORECASE)
_NOTED_ID = re.compile(rf"XGID=\S{{1,80}}+[ \t\r]{{0,8}}\n{_LEAD}{_NOTE}", re.IGNORECASE)
_ENDS_A_NOTE = re.compile(r"[\s>]*+(?:-{2,}\s*)?")
_FIRST_CHARACTERS = 2000
_LEFT_OUT = "Line {}: text that is neither an XGID nor a note is left out, here and below."
_SECOND_SET = "Line {}: a file holds one set, so the rest of this one is left out."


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


class _Entry(NamedTuple):
    line: int
    position: str
    note: list[str]


def read_set(text: str, file_name: str) -> tuple[SetFile, tuple[str, ...]] | None:
    """With a warning for each part that cannot be read. None for a text that is no set."""
    opening = enumerate(text[:_FIRST_CHARACTERS].splitlines(), 1)
    heading = next((n for n, line in opening if _HEADING_LINE.match(plain(line))), None)
    if heading is None and not _is_headless_set(text):
        return None
    lines, problems = text.splitlines(), []
    entries, left_out = _entries(lines, heading or 0)
    faults = []
    for number, position, parts in entries:
        note = " ".join(filter(None, parts))
        if len(note) > LONGEST_NOTE:
            raise TooLargeError(f"Line {number}: the note is over {LONGEST_NOTE:,} characters.")
        try:
            problems.append(Problem(read_posed(position), note))
        except NotationError as error:
            faults.append(f"Line {number}: {error}")
    if not problems:
        raise NoPositionError(" ".join(("The set has no position that can be read.", *faults[:1])))
    named = _after_colon(lines[heading - 1]) if heading else ""
    name = (named or PurePath(file_name).stem)[:LONGEST_NAME].strip() or "Unnamed"
    return SetFile(tidy_name(name, "set"), tuple(problems)), (*faults, *left_out)


def _is_headless_set(text: str) -> bool:
    """A longer list is still read, as single positions."""
    is_noted = _NOTED_ID.search(plain(text[:_FIRST_CHARACTERS]))
    return bool(is_noted) and text.count("XGID=") <= MOST_PROBLEMS


def _entries(lines: list[str], heading: int) -> tuple[list[_Entry], list[str]]:
    """A note follows its ID, up to an empty line. Also returns warnings of what is left out."""
    entries: list[_Entry] = []
    left_out: list[str] = []
    is_in_note = is_labelled = False
    for number, written in enumerate(lines[heading:], heading + 1):
        line = plain(written)
        if _HEADING_LINE.match(line):
            return entries, [*left_out, _SECOND_SET.format(number)]
        if _ENDS_A_NOTE.fullmatch(line):
            is_in_note = is_labelled = False
        elif entries and _NOTE_LINE.match(line):
            entries[-1].note.append(_after_colon(written))
            is_in_note = is_labelled = True
        elif found := _ID_FIRST.match(line) or (None if is_labelled else _ID_LATER.search(line)):
            if len(entries) == MOST_PROBLEMS:
                raise TooLargeError(f"The set has more than {MOST_PROBLEMS} positions, the limit.")
            entries.append(_Entry(number, found["id"], [_spaced(found["rest"])]))
            is_in_note, is_labelled = True, False
        elif is_in_note:
            entries[-1].note.append(_spaced(written.lstrip("> \t")))
        elif not (left_out or re.fullmatch(_LEAD + _NUMBER, line, re.IGNORECASE)):
            left_out.append(_LEFT_OUT.format(number))
    return entries, left_out


def _after_colon(line: str) -> str:
    """From the line as it was written, since making it plain would change a player's own words."""
    return _spaced(re.split("[:：]", line, maxsplit=1)[-1].removeprefix("**"))


def _spaced(text: str) -> str:
    return " ".join(text.strip("\0\x1a").split())
