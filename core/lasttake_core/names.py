"""The names that a player gives to drills and sets."""

import unicodedata
from collections.abc import Iterator
from itertools import count

from lasttake_core.errors import LastTakeError

LONGEST_NAME = 60


class BadNameError(LastTakeError, ValueError):
    """Nothing can be kept under this name."""


def tidy_name(name: str, thing: str) -> str:
    """As it would be kept. `thing` is "drill" or "set"."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not 0 < len(name) <= LONGEST_NAME:
        raise BadNameError(f"A {thing} needs a name of 1 to {LONGEST_NAME} characters.")
    return name


def numbered(name: str) -> Iterator[str]:
    """The name, and then those that can stand in for it when it is taken."""
    yield name
    for number in count(2):
        ending = f" ({number})"
        yield name[: LONGEST_NAME - len(ending)] + ending
