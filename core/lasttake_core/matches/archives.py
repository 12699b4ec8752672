"""The files in a zip archive. Nothing is ever unpacked on to the disk."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lasttake_core.notation.errors import (
    MEGABYTE,
    NotAMatchError,
    NotationError,
    TooLargeError,
    UnreadableFileError,
)
from lasttake_core.notation.files import check_size, file_bytes

MOST_UNPACKED_BYTES = 1000 * MEGABYTE
_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_ENCRYPTED = 0x1
_UNUSUAL = "The archive is packed in an unusual way. Unpack it, and import the files inside."
# Other programs' files that are zip archives inside.
_DISGUISES = {
    "[Content_Types].xml": "an Office document",
    "mimetype": "a document",
    "collection.anki2": "an Anki deck",
}


def is_archive(path: Path) -> bool:
    """False too for what cannot be opened: reading it then names the cause."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(4) in _MARKS
    except (OSError, ValueError):
        return False


def members(path: Path) -> list[ZipInfo]:
    """The visible files, by name."""
    with _reporting_damage():
        entries = _opened(path).infolist()
    for entry in entries:
        if kind := _DISGUISES.get(entry.filename):
            raise NotAMatchError(f"The file is {kind}, not a backgammon match or position.")
    visible = sorted(filter(_is_visible, entries), key=lambda entry: entry.filename)
    if sum(entry.file_size for entry in visible) > MOST_UNPACKED_BYTES:
        raise TooLargeError(f"The archive unpacks to over {MOST_UNPACKED_BYTES // MEGABYTE:,} MB.")
    return visible


def member_bytes(path: Path, member: ZipInfo) -> bytes:
    check_size(member.file_size)
    if member.flag_bits & _ENCRYPTED:
        raise UnreadableFileError("The file has a password. Unpack it, and import that.")
    # The installers leave out bzip2 and LZMA, which Python would also unpack without any limit.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise UnreadableFileError(_UNUSUAL)
    with _reporting_damage(), _opened(path).open(member) as file:
        # An archive can understate a size.
        return file.read(member.file_size)


def _is_visible(entry: ZipInfo) -> bool:
    parts = PurePosixPath(entry.filename).parts
    is_hidden = any(part.startswith((".", "__MACOSX")) and part != ".." for part in parts)
    return bool(parts) and not (is_hidden or entry.is_dir())


def _opened(path: Path) -> ZipFile:
    return _in_memory(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=1)
def _in_memory(path: Path, _changed: int) -> ZipFile:
    """An archive's files are read one after another, so its index is read only once."""
    return ZipFile(BytesIO(file_bytes(path)))


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except NotationError:
        raise
    except NotImplementedError as error:
        raise UnreadableFileError(_UNUSUAL) from error
    except (BadZipFile, EOFError, OSError, ValueError, zlib.error) as error:
        raise UnreadableFileError("The zip archive is damaged or cut off.") from error
