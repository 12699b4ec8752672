"""Finds the files that a player means by some paths."""

import os
from collections.abc import Iterator
from errno import ENAMETOOLONG
from itertools import islice
from pathlib import Path

from msgspec import Struct

MOST_FILES = 20_000


class Found(Struct, frozen=True):
    """A file to read, or else a folder and why it cannot be."""

    path: Path
    error: str = ""


def files_in(path: Path) -> list[Found]:
    """The file named, or the visible files in the folder named, at any depth."""
    # Unlike Path.is_dir, this raises nothing. Reading the file then names what is wrong.
    if not os.path.isdir(path):  # noqa: PTH112
        return [Found(path)]
    inside = list(islice(_visible_files(path), MOST_FILES + 1))
    if len(inside) > MOST_FILES:
        cause = f"The folder holds more than {MOST_FILES:,} files. Import fewer at a time."
        return [Found(path, cause)]
    return sorted(inside, key=lambda each: each.path) or [Found(path, "The folder has no files.")]


def _visible_files(top: Path) -> Iterator[Found]:
    """Not by recursion, which a deep enough folder would overflow."""
    waiting = [top]
    while waiting:
        folder = waiting.pop()
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    if entry.name.startswith("."):
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(Path(entry.path))
                    elif entry.is_file():
                        yield Found(Path(entry.path))
        except OSError as error:
            if error.errno == ENAMETOOLONG:
                yield Found(top, "Some of its folders lie too deep: their paths are too long.")
            else:
                yield Found(folder, f"The folder cannot be read: {error.strerror}.")
