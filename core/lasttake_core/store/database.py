"""Opening a data file: check it without touching it, and only then write."""

import os
import sqlite3
from contextlib import ExitStack, closing
from enum import Enum, auto
from pathlib import Path, PurePath
from urllib.parse import quote

from sqlite_utils import Database

from lasttake_core.errors import DamagedDataError, NewerDataError, StorageError
from lasttake_core.files import real
from lasttake_core.folder import SIDE_FILES
from lasttake_core.store import formats
from lasttake_core.store.causes import explained
from lasttake_core.work import Cancelled, never

# Up to this size a file is read through at every opening. A larger one would delay the start,
# and is read through by its daily backup instead.
LARGEST_CHECKED_AT_ONCE = 4_000_000
FLUSHING = ("synchronous = EXTRA", "fullfsync = ON")


class Depth(Enum):
    """How much of a file a check reads."""

    OUTLINE = auto()
    PAGES = auto()
    # Also that each index agrees with its table, which takes several times as long.
    INDEXES = auto()


_CHECKS = {Depth.PAGES: "PRAGMA quick_check(1)", Depth.INDEXES: "PRAGMA integrity_check(1)"}


def side_files(path: Path) -> list[Path]:
    """Those of SQLite's that lie beside this file now."""
    return [side for ending in SIDE_FILES if (side := Path(f"{real(path)}{ending}")).exists()]


def uri_of(path: PurePath) -> str:
    """SQLite takes no host in a URI, so a network share goes in its path: file:////nas/share."""
    spelt = path.as_posix()
    return "file://" + quote(os.fsencode(spelt if spelt[0] == "/" else f"/{spelt}"), safe="/:")


def _connect(path: Path, options: str, *pragmas: str) -> Database:
    with explained(path), ExitStack() as on_failure:
        connection = sqlite3.connect(f"{uri_of(real(path))}?{options}", uri=True)
        on_failure.callback(connection.close)
        db = Database(connection, execute_plugins=False)
        for pragma in pragmas:
            db.execute(f"PRAGMA {pragma}").fetchall()
        on_failure.pop_all()
    return db


def read_only(path: Path, *, at_rest: bool = False) -> Database:
    """A file `at_rest` has no writer. It is read by itself, whatever lies beside it."""
    return _connect(path, f"mode=ro&immutable={at_rest:d}")


def for_writing(path: Path) -> Database:
    """For a file that has passed `check`.

    With a rollback journal the file is the whole record between writes, and works on a network
    share. EXTRA also flushes the journal's deletion, without which a power cut could undo the
    last answer. On macOS a flush without fullfsync stops at a cache.
    """
    safe = ("journal_mode = DELETE", *FLUSHING, "foreign_keys = ON")
    return _connect(path, "mode=rw", *safe)


def for_drafting(path: Path) -> Database:
    """For a working copy, which is thrown away if anything fails."""
    return _connect(path, "mode=rwc", "journal_mode = MEMORY", "synchronous = OFF")


def check(path: Path, depth: Depth, *, at_rest: bool = False, cancelled: Cancelled = never) -> int:
    """The format of a sound data file. The file is left byte for byte as it was."""
    with explained(path):
        size = path.stat().st_size
        if not path.is_file():
            raise StorageError(f"Cannot use {path}: it is not a file.")
        if size == 0:
            raise DamagedDataError(path, "is empty: it has been cut short")
        with closing(read_only(path, at_rest=at_rest)) as db:
            db.conn.set_progress_handler(cancelled, 10_000)
            # One view of the file throughout, even if another process is migrating it.
            db.begin()
            version = _version(path, db)
            (page,) = db.execute("PRAGMA page_size").fetchone()
            if size % page and (at_rest or not _is_mid_write(path)):
                raise DamagedDataError(path, "is damaged or cut short")
            if not formats.has_every_part(db, version):
                raise DamagedDataError(path, "is damaged: some of its tables are missing")
            if depth in _CHECKS and db.execute(_CHECKS[depth]).fetchone() != ("ok",):
                raise DamagedDataError(path, "is damaged or cut short")
    return version


def check_access(path: Path) -> None:
    """Otherwise a file would open that can take no answer."""
    if not os.access(path, os.R_OK | os.W_OK):
        raise StorageError(f"Cannot use {path}: it is read-only, or belongs to another user.")
    if not os.access(real(path).parent, os.W_OK):
        raise StorageError(f"Cannot use {path}: its folder is read-only.")


def check_for_opening(path: Path) -> int:
    with explained(path):
        size = path.stat().st_size
    return check(path, Depth.PAGES if size <= LARGEST_CHECKED_AT_ONCE else Depth.OUTLINE)


def _version(path: Path, db: Database) -> int:
    if db.execute("PRAGMA application_id").fetchone() != (formats.APPLICATION_ID,):
        raise DamagedDataError(path, "is not a Last Take data file")
    version = formats.version_of(db)
    if version > formats.VERSION:
        raise NewerDataError(
            f"{path} was written by a newer version of Last Take (format {version}; this "
            f"version reads up to {formats.VERSION}). Update the app. The file is unchanged."
        )
    return version


def _is_mid_write(path: Path) -> bool:
    """A full disk can leave part of a page at the end, which a side file makes good."""
    return any(side.stat().st_size for side in side_files(path))
