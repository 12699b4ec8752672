"""What can go wrong with the data file, in the player's terms."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lasttake_core.errors import CancelledError, DamagedDataError, NewerDataError, StorageError

# SQLite opens no file whose path has more bytes than about this.
_LONGEST_PATH = 500
_DAMAGE = {
    sqlite3.SQLITE_NOTADB: "is not a Last Take data file",
    sqlite3.SQLITE_CORRUPT: "is damaged or cut short",
}
_GARBLED_TEXT = ("Could not decode to UTF-8", "unsupported file format")
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened, or its folder is read-only",
    sqlite3.SQLITE_PERM: "permission is denied",
    sqlite3.SQLITE_BUSY: "another program is using it",
    sqlite3.SQLITE_IOERR: "the disk is full or has failed",
}


def primary_code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns the failures of disks and files into errors that name their cause."""
    try:
        yield
    except sqlite3.Error as error:
        code = primary_code(error)
        if code in _DAMAGE:
            raise DamagedDataError(path, _DAMAGE[code]) from error
        if code == sqlite3.SQLITE_INTERRUPT:
            raise CancelledError from error
        if code == sqlite3.SQLITE_CANTOPEN and len(os.fsencode(path)) > _LONGEST_PATH:
            cause = f"its path is too long (the limit is {_LONGEST_PATH} characters)"
            raise StorageError(f"Cannot use {path}: {cause}.") from error
        if code in _CAUSES:
            raise StorageError(f"Cannot use {path}: {_CAUSES[code]}.") from error
        if str(error).startswith(_GARBLED_TEXT):
            raise DamagedDataError(path, "is damaged") from error
        raise
    except UnicodeDecodeError as error:
        # SQLite's own complaint quoted the garbage.
        raise DamagedDataError(path, "is damaged") from error
    except OSError as error:
        if error.errno in _NO_ROOM:
            # The error of a failed copy names the file that was being read.
            raise StorageError(f"Cannot use {path}: the disk is full.") from error
        raise StorageError(f"Cannot use {error.filename or path}: {error.strerror}.") from error


@contextmanager
def reported_as(draft: Path, *, damaged: Path, otherwise: Path) -> Iterator[None]:
    """An error about a working copy names what the player knows: the file that it was copied
    from if its contents are at fault, and `otherwise` the place that was being written."""
    try:
        yield
    except DamagedDataError as error:
        raise DamagedDataError(damaged, error.fault) from error
    except NewerDataError as error:
        raise NewerDataError(str(error).replace(str(draft), str(damaged))) from error
    except StorageError as error:
        raise StorageError(str(error).replace(str(draft), str(otherwise))) from error


@contextmanager
def reading_rows_of(path: Path) -> Iterator[None]:
    """A sound file can still hold nonsense, such as a date that is none."""
    try:
        with explained(path):
            yield
    except (ValueError, TypeError, sqlite3.IntegrityError) as error:
        raise DamagedDataError(path, "is damaged: some of its rows make no sense") from error
