"""Finds the files that a player means by some paths."""

import os
from collections.abc import Iterator
from contextlib import suppress
from errno import ENAMETOOLONG
from itertools import chain, islice
from pathlib import Path
from zipfile import ZipInfo

from msgspec import Struct

from lasttake_core.folder import DataFolder
from lasttake_core.matches import archives
from lasttake_core.notation import NotationError
from lasttake_core.notation.files import file_bytes

MOST_FILES = 20_000


class Found(Struct, frozen=True):
    """A file to read, or else a folder or an archive and why it cannot be."""

    path: Path
    error: str = ""
    # For a file in the archive at `path`.
    member: ZipInfo | None = None

    @property
    def inside(self) -> str:
        """What follows the path in the file's full name."""
        return f"/{self.member.filename}" if self.member else ""

    @property
    def name(self) -> str:
        """As text, whatever bytes it is made of."""
        name = (self.path.name or str(self.path)) + self.inside
        return name.encode(errors="replace").decode()

    def read(self) -> bytes:
        return (
            archives.member_bytes(self.path, self.member) if self.member else file_bytes(self.path)
        )


def files_in(path: Path, data: DataFolder) -> list[Found]:
    """The file named, or the visible files in the folder or archive named, at any depth.

    Nothing of the data folder's is opened: on POSIX, closing a file drops this process's locks.
    """
    if data.owns(path):
        return [Found(path, "This is where Last Take keeps your progress. It holds no matches.")]
    # Unlike Path.is_dir, this raises nothing. Reading the file then names what is wrong.
    is_folder = os.path.isdir(path)  # noqa: PTH112
    outer = visible_files(path, data) if is_folder else [Found(path)]
    inside = list(islice(chain.from_iterable(map(_unpacked, outer)), MOST_FILES + 1))
    if len(inside) > MOST_FILES:
        kind = "folder" if is_folder else "archive"
        cause = f"The {kind} holds more than {MOST_FILES:,} files. Import fewer at a time."
        return [Found(path, cause)]
    return sorted(inside, key=lambda each: each.path) or [Found(path, "The folder has no files.")]


def _unpacked(found: Found) -> list[Found]:
    if found.error or not archives.is_archive(found.path):
        return [found]
    try:
        members = [Found(found.path, member=member) for member in archives.members(found.path)]
    except NotationError as error:
        return [Found(found.path, str(error))]
    return members or [Found(found.path, "The archive has no files.")]


def visible_files(top: Path, data: DataFolder) -> Iterator[Found]:
    """Not by recursion, which a deep enough folder would overflow."""
    waiting = [top]
    while waiting:
        folder = waiting.pop()
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    path = Path(entry.path)
                    if entry.name.startswith(".") or data.owns(path):
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(path)
                    elif entry.is_file():
                        yield Found(path)
        except OSError as error:
            if error.errno == ENAMETOOLONG:
                yield Found(top, "Some of its folders lie too deep: their paths are too long.")
            else:
                yield Found(folder, f"The folder cannot be read: {error.strerror}.")


class Arrivals(Struct, frozen=True):
    paths: tuple[Path, ...]
    # When the last of them came, in nanoseconds.
    latest: int


def arrivals(folder: Path, since: int, data: DataFolder) -> Arrivals:
    """None from a folder that is out of reach, as on a drive that is unplugged."""
    new = {path: stamp for path, stamp in _stamps(folder, data) if stamp > since}
    return Arrivals(tuple(sorted(new)), max(new.values(), default=since))


def _stamps(folder: Path, data: DataFolder) -> Iterator[tuple[Path, int]]:
    for found in islice(visible_files(folder, data), MOST_FILES):
        with suppress(OSError):
            if not found.error:
                # Not the time of its last edit, which a file keeps when it is copied or moved in.
                yield found.path, found.path.stat().st_ctime_ns
