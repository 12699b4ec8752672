"""Reads a match in whichever format its content shows."""

import os
import re
import stat
from pathlib import Path

from lasttake_core.notation.builder import MatchBuilder
from lasttake_core.notation.errors import (
    EmptyFileError,
    NotAMatchError,
    TooLargeError,
    UnreadableFileError,
)
from lasttake_core.notation.limits import MAX_FILE_BYTES, MEGABYTE
from lasttake_core.notation.mat import has_plays, is_mat, read_mat
from lasttake_core.notation.match import Match
from lasttake_core.notation.sgf import SGF_START, read_sgf
from lasttake_core.notation.text import plain
from lasttake_core.work import Cancelled, never

_XG_MARK = b"RGMH"
_BGF_HEADER = re.compile(rb'\{[^\n]{0,200}"format"\s?:\s?"BGF"')
_ARCHIVE_MARKS = (b"PK\x03\x04", b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!")
_NOT_A_MATCH = (
    "The file is not a backgammon match. Matches can be read from .mat, .txt, .sgf, .xg "
    "and .bgf files."
)


def read_match_file(path: str | os.PathLike[str]) -> Match:
    """The messages do not name the file: the caller knows best how to show it."""
    return read_match(_contents(Path(path)))


def read_match(data: bytes) -> Match:
    """A match without races is no error: it has no `races`."""
    return _read(data, never)


def read_match_until(path: Path, cancelled: Cancelled) -> Match:
    """Gives up between two games of a text file, which may hold thousands."""
    return _read(_contents(path), cancelled)


def _read(data: bytes, cancelled: Cancelled) -> Match:
    _check_size(len(data))
    if data.startswith(_ARCHIVE_MARKS):
        raise NotAMatchError("The file is an archive. Unpack it, and import the matches inside.")
    # Each of these loads a library that is too slow to import at start-up.
    if data.startswith(_XG_MARK):
        from lasttake_core.notation.xg import read_xg

        return read_xg(data)
    if _BGF_HEADER.match(data):
        from lasttake_core.notation.bgf import read_bgf

        return read_bgf(data)
    from lasttake_core.notation.decoding import decode

    if (text := decode(data)) is None:
        raise NotAMatchError(_NOT_A_MATCH)
    return _read_text(
        plain(text).replace("\r\n", "\n").replace("\r", "\n"), MatchBuilder(cancelled)
    )


def _read_text(text: str, match: MatchBuilder) -> Match:
    if not text or text.isspace():
        raise EmptyFileError("The file is empty.")
    # Either format can quote the other, in a name or a comment: the one that starts first is it.
    tree = SGF_START.search(text)
    if tree and not has_plays(text[: tree.start()]):
        return read_sgf(text, tree.start(), match)
    if is_mat(text):
        return read_mat(text, match)
    raise NotAMatchError(_NOT_A_MATCH)


def _contents(path: Path) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise UnreadableFileError("This is a folder, not a match file.")
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableFileError("This is a device or a pipe, not a match file.")
        _check_size(status.st_size)
        with path.open("rb") as file:
            return file.read(status.st_size)
    except FileNotFoundError as error:
        raise UnreadableFileError("The file does not exist.") from error
    except OSError as error:
        raise UnreadableFileError(f"The file cannot be read: {error.strerror}.") from error


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise TooLargeError(f"The file is over {MAX_FILE_BYTES // MEGABYTE} MB, the limit.")
