"""Finds a position ID in whatever text surrounds it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from urllib.parse import unquote

from lasttake_core.notation.errors import (
    MAX_PASTE_CHARACTERS,
    MEGABYTE,
    ImpossiblePositionError,
    MalformedIdError,
    NoPositionError,
    NotationError,
    TooLargeError,
)
from lasttake_core.notation.fields import Posed
from lasttake_core.notation.gnubg_id import find_gnubg_id, find_gnubg_pair
from lasttake_core.notation.ogid import find_ogid
from lasttake_core.notation.position_lines import find_fibs, find_snowie
from lasttake_core.notation.text import plain
from lasttake_core.notation.xgid import find_xgid
from lasttake_core.position import IllegalPositionError, Situation

_MARKDOWN_ESCAPE = re.compile(r"\\(?=[-+/:=])")
_MOST_REJOINS = 200


def read_position(text: str) -> Situation:
    """The first FIBS line or XGID in the text; or else the first OGID, Snowie text or GNU ID."""
    return read_posed(text).situation


def read_posed(text: str) -> Posed:
    if len(text) > MAX_PASTE_CHARACTERS:
        raise TooLargeError(
            f"The text is over {MAX_PASTE_CHARACTERS // MEGABYTE} MB. Paste just the position's ID."
        )
    # A link that was passed through another link is encoded twice.
    text = _MARKDOWN_ESCAPE.sub("", plain(unquote(unquote(text))))
    if not text.strip():
        raise NoPositionError("There is nothing to read: the text is empty.")
    fault: NotationError | None = None
    try:
        # A FIBS line has so many colons that it could pass for a damaged XGID.
        if posed := _find(text, find_fibs, find_xgid, find_ogid, find_snowie, find_gnubg_id):
            return posed
    except MalformedIdError as error:
        fault = error
    for rejoined in islice(_rejoined_words(text), _MOST_REJOINS):
        with suppress(NotationError):
            if posed := _find(rejoined, find_xgid, find_ogid, find_gnubg_pair):
                return posed
    raise fault or NoPositionError("No XGID, GNU BG ID or OGID was found in the text.")


def _find(text: str, *finders: Callable[[str], Posed | None]) -> Posed | None:
    """A garbled ID gives way to one of another format: exports print the same position twice."""
    faults = []
    for find in finders:
        try:
            if posed := find(text):
                return posed
        except MalformedIdError as error:
            faults.append(error)
        except IllegalPositionError as error:
            raise ImpossiblePositionError(str(error)) from error
    if faults:
        raise faults[0]
    return None


def _rejoined_words(text: str) -> Iterator[str]:
    """Neighbouring words run together, for an ID that mail or a forum has wrapped."""
    words = [word for word in text.split() if word.strip(">")]
    for start, first in enumerate(words):
        # A short first word could be a stray "a" or "-" that makes a damaged board fit.
        if len(first) > 3:
            for end in range(start + 2, min(start + 3, len(words)) + 1):
                rejoined = "".join(words[start:end])
                if ":" in rejoined[1:-1] and 20 < len(rejoined) < 200:
                    # The next word shows whether still more of the ID is to come.
                    yield " ".join([rejoined, *words[end : end + 1]])
