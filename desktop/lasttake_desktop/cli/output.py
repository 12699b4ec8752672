"""Printing, for people and for programs."""

import codecs
import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence

# An error handler for terminals whose encoding lacks our signs.
PLAINER = "lasttake.plainer"
_BAR = 40
_PLAIN = {
    "−": "-",
    "–": "-",
    "—": "-",
    "×": "x",
    "±": "+-",
    "÷": "/",
    "→": "->",
    "½": ".5",
    "“": '"',
    "”": '"',
}


def _plainer(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    unprintable = error.object[error.start : error.end]
    return "".join(_PLAIN.get(char, "?") for char in unprintable), error.end


codecs.register_error(PLAINER, _plainer)


def print_json(value: object) -> None:
    print(json.dumps(value))


def done(arguments: Namespace, message: str, **facts: object) -> int:
    if arguments.json:
        print_json(facts)
    else:
        print(message)
    return 0


def whole(value: float | str) -> float | str:
    """96 rather than 96.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def printable(text: str) -> str:
    """A name from a file must not be able to drive the terminal."""
    return "".join(char if char.isprintable() else "?" for char in text)


def print_table(lines: Iterable[Sequence[str]], indent: str = "  ") -> None:
    rows = [[printable(cell) for cell in line] for line in lines]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        print((indent + "  ".join(cells)).rstrip())


def show_progress(done: int, total: int) -> None:
    """A bar, on a terminal only. It is wiped when all is done."""
    if sys.stderr and sys.stderr.isatty():
        bar = f"[{'#' * (_BAR * done // total):<{_BAR}}]" if done < total else " " * (_BAR + 2)
        print(bar, end="\r", file=sys.stderr, flush=True)
