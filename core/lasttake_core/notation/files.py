"""Reads a match or some positions, in whichever format its content shows."""

import os
import re
import stat
from pathlib import Path, PurePath
from typing import NamedTuple

from lasttake_core.notation.builder import MatchBuilder
from lasttake_core.notation.errors import (
    MAX_FILE_BYTES,
    MEGABYTE,
    EmptyFileError,
    NotAMatchError,
    TooLargeError,
    UnreadableFileError,
)
from lasttake_core.notation.fields import Posed
from lasttake_core.notation.mat import has_plays, is_mat, read_mat
from lasttake_core.notation.match import Match
from lasttake_core.notation.position_files import positions_in
from lasttake_core.notation.set_file import SetFile, read_set
from lasttake_core.notation.sgf import SGF_START, read_sgf
from lasttake_core.notation.text import plain

_XG_MARK = b"RGMH"
_BGF_HEADER = re.compile(rb'\{[^\n]{0,200}"format"\s?:\s?"BGF"')
_OGXM_MARK = b"OGXM"
_GUESSED = (
    "The file is not in Unicode, so its words were read as {}. If they look wrong, save it as "
    "UTF-8 and import it again."
)
_UNPACK = "Unpack it, and import the files inside."
_PASTE = "Paste the position's ID instead."
_BY_MARK = {
    b"PK\x03\x04": f"The file is a zip archive. {_UNPACK}",
    b"\x1f\x8b": f"The file is a gzip archive. {_UNPACK}",
    b"7z\xbc\xaf": f"The file is a 7-Zip archive. {_UNPACK}",
    b"Rar!": f"The file is a RAR archive. {_UNPACK}",
    b"%PDF": f"The file is a PDF document. {_PASTE}",
    b"\x89PNG": f"The file is a picture. {_PASTE}",
    b"\xff\xd8\xff": f"The file is a picture. {_PASTE}",
    b"GIF8": f"The file is a picture. {_PASTE}",
    b"SQLite format 3": "The file is a database. To use a backup, choose Restore.",
}
# These have no mark that we know of, so their names are the only clue.
_BY_ENDING = {
    ".pos": "a Jellyfish position",
    ".gam": "a single Jellyfish game",
    ".sgg": "a GamesGrid match",
    ".tmg": "a TrueMoneyGames match",
    ".bkg": "a game of Hans Berliner's BKG",
}
NOT_BACKGAMMON = (
    "The file is not a backgammon match or position. Those are read from .mat, .txt, .sgf, .xg, "
    ".xgp, .bgf, .ogxm and .gvab files, and from zip archives of them."
)


class Contents(NamedTuple):
    """A file of positions may also be a match, of games that were never played."""

    match: Match | None
    positions: tuple[Posed, ...] = ()
    # Besides the match's own skipped games.
    warnings: tuple[str, ...] = ()
    # The same positions, where they come with a name and notes.
    problem_set: SetFile | None = None


def read_match_file(path: str | os.PathLike[str]) -> Match:
    """The messages do not name the file: the caller knows best how to show it."""
    return _match_in(read_contents(file_bytes(Path(path)), Path(path).name))


def read_match(data: bytes) -> Match:
    """A match without races is no error: it has no `races`."""
    return _match_in(read_contents(data))


def _match_in(contents: Contents) -> Match:
    if contents.match is None:
        raise NotAMatchError("The file holds a position, not a match.")
    return contents.match


def read_contents(data: bytes, name: str = "") -> Contents:
    """The name serves only to explain a refusal, and to name a set that has no heading."""
    check_size(len(data))
    if refusal := refusal_by_content(data):
        raise NotAMatchError(refusal)
    builder = MatchBuilder()
    if match := _read_binary(data, builder):
        return Contents(match, builder.positions)
    from lasttake_core.notation.decoding import decode

    if decoded := decode(data):
        text, guess = decoded
        if found := read_set(text, name):
            problems, warnings = found
            is_guess = guess and not text.isascii()
            warnings += (_GUESSED.format(guess),) if is_guess else ()
            return Contents(
                None, tuple(each.posed for each in problems.problems), warnings, problems
            )
        text = plain(text).replace("\r\n", "\n").replace("\r", "\n")
        if match := _read_text(text, builder):
            is_guess = guess and not "".join(match.players).isascii()
            return Contents(match, builder.positions, (_GUESSED.format(guess),) if is_guess else ())
        if (listed := positions_in(text)).positions:
            return Contents(None, *listed)
    raise NotAMatchError(refusal_by_name(name))


def _read_binary(data: bytes, match: MatchBuilder) -> Match | None:
    # Each of these loads a library that is too slow to import at start-up.
    if data.startswith(_XG_MARK):
        from lasttake_core.notation.xg import read_xg

        return read_xg(data, match)
    if _BGF_HEADER.match(data):
        from lasttake_core.notation.bgf import read_bgf

        return read_bgf(data, match)
    if data.startswith(_OGXM_MARK):
        from lasttake_core.notation.ogxm import read_ogxm

        return read_ogxm(data, match)
    return None


def _read_text(text: str, match: MatchBuilder) -> Match | None:
    if not text or text.isspace():
        raise EmptyFileError("The file is empty.")
    # Either format can quote the other, in a name or a comment: the one that starts first is it.
    tree = SGF_START.search(text)
    if tree and not has_plays(text[: tree.start()]):
        return read_sgf(text, tree.start(), match)
    return read_mat(text, match) if is_mat(text) else None


def file_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise UnreadableFileError("This is a folder, not a match file.")
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableFileError("This is a device or a pipe, not a match file.")
        check_size(status.st_size)
        with path.open("rb") as file:
            return file.read(status.st_size)
    except FileNotFoundError as error:
        raise UnreadableFileError("The file does not exist.") from error
    except OSError as error:
        raise UnreadableFileError(f"The file cannot be read: {error.strerror}.") from error


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise TooLargeError(f"The file is over {MAX_FILE_BYTES // MEGABYTE} MB, the limit.")


def refusal_by_content(data: bytes) -> str | None:
    return next((words for mark, words in _BY_MARK.items() if data.startswith(mark)), None)


def refusal_by_name(name: str) -> str:
    if kind := _BY_ENDING.get(PurePath(name).suffix.lower()):
        return f"The file is named as {kind}, which is not read. GNU Backgammon can convert it."
    return NOT_BACKGAMMON
