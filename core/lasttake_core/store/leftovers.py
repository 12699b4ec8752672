"""What a crash leaves beside a data file: a rollback journal, or an older format's log.

SQLite plays either into whichever file then has that name, and so would destroy a backup that
had been copied into its place. So it is tried on a copy first.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from lasttake_core.errors import DamagedDataError
from lasttake_core.folder import DataFolder
from lasttake_core.store import comparing, database, drafts
from lasttake_core.store.causes import explained, reported_as
from lasttake_core.store.database import Depth

# Places in SQLite's file header.
_WRITE_MODE, _USES_A_LOG = slice(18, 19), b"\2"
_COMMIT_COUNT = slice(24, 28)


def lie_beside(path: Path) -> bool:
    """False for the journal of a write that another process is making now."""
    if _has_log(path):
        return True
    with closing(database.read_only(path)) as db:
        try:
            db.execute("PRAGMA user_version")
        except sqlite3.Error as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK
    return False


def belong_to(folder: DataFolder, path: Path) -> bool:
    """Whether this very file left them. Raises if it is damaged both with and without them."""
    is_whole_alone, has_log = _is_sound(path), _has_log(path)
    if is_whole_alone and has_log and _header(path)[_WRITE_MODE] != _USES_A_LOG:
        return False
    with drafts.scratch(folder) as place:
        trial = place / "trial.db"
        try:
            with reported_as(trial, damaged=path, otherwise=folder.path):
                copy_together(path, trial)
                play_in(trial)
                database.check(trial, Depth.INDEXES)
        except DamagedDataError:
            if is_whole_alone:
                return False
            raise
        if not is_whole_alone:
            return True
        # A file's own log only adds to it, and its own journal takes back one commit at most.
        if has_log:
            with closing(database.read_only(trial)) as db:
                return comparing.holds_all_of(db, path)
        return _commits(path) - _commits(trial) in (0, 1)


def play_in(path: Path) -> None:
    database.for_writing(path).close()


def copy_together(source: Path, target: Path) -> None:
    with explained(target):
        shutil.copyfile(source, target)
        for side in database.side_files(source):
            shutil.copyfile(side, f"{target}-{side.name.rpartition('-')[2]}")


def _has_log(path: Path) -> bool:
    with explained(path):
        sides = database.side_files(path)
        return any(side.name.endswith("-wal") and side.stat().st_size for side in sides)


def _is_sound(path: Path) -> bool:
    try:
        database.check(path, Depth.INDEXES, at_rest=True)
    except DamagedDataError:
        return False
    return True


def _header(path: Path) -> bytes:
    with explained(path), path.open("rb") as file:
        return file.read(100)


def _commits(path: Path) -> int:
    return int.from_bytes(_header(path)[_COMMIT_COUNT])
