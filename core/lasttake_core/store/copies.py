"""Copying a data file: out to a backup, and in from one."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from sqlite_utils import Database

from lasttake_core.errors import CancelledError, DamagedDataError, StorageError
from lasttake_core.files import flush
from lasttake_core.folder import DATA_FILE, DataFolder
from lasttake_core.store import comparing, database, drafts, formats, leftovers, records
from lasttake_core.store.causes import explained, reading_rows_of, reported_as
from lasttake_core.store.database import Depth
from lasttake_core.store.locks import is_held
from lasttake_core.store.tables import Tables
from lasttake_core.work import Cancelled, OnProgress, ignore_progress, never

_PAGES_AT_A_TIME = 512
_RECORDS = (
    (records.DayRecord, "days"),
    (records.SittingRecord, "sittings"),
    (records.AnswerRecord, "counted_answers"),
    (records.Event, "counted_events"),
    (records.Schedule, "schedules"),
    (records.PositionRecord, "positions"),
)


def copy_pages(
    source: Database, target: Database, after_step: Callable[[], None] = lambda: None
) -> None:
    """For the target it is one transaction, and so safe beside any other connection.

    The source is locked only for a step at a time, so an answer never waits for a backup. SQLite
    then begins the copy again, and so it is always of one moment.
    """

    def stop_if_need_be(status: int, _remaining: int, _pages: int) -> None:
        after_step()
        # Python would wait for ever.
        if status == sqlite3.SQLITE_BUSY:
            raise StorageError("Another program is using the data file. Close it, and try again.")

    source.conn.backup(target.conn, pages=_PAGES_AT_A_TIME, progress=stop_if_need_be)


def write_copy(
    folder: DataFolder, source: Database, target: Path, cancelled: Cancelled = never
) -> None:
    """A checked copy as one file. It replaces only a copy of which it holds everything."""
    with drafts.replacing(folder, target) as draft:
        if target.exists() and target.stat().st_size:
            _refuse_unless_held(target, source, cancelled)
        with reported_as(draft, damaged=folder.database, otherwise=target):
            with explained(draft), closing(database.for_drafting(draft)) as copy:
                copy_pages(source, copy, partial(_after_step, draft, cancelled))
                # A copy of an older format has taken on its need for files beside it.
                copy.execute("PRAGMA journal_mode = OFF").fetchall()
            database.check(draft, Depth.PAGES, at_rest=True, cancelled=cancelled)


def _after_step(draft: Path, cancelled: Cancelled) -> None:
    # An answer's own flush would wait behind one of the whole copy.
    flush(draft)
    if cancelled():
        raise CancelledError


def _refuse_unless_held(target: Path, source: Database, cancelled: Cancelled) -> None:
    """`backup` typed for `restore` on a new laptop must not wipe out the only copy."""
    is_open = target.name == DATA_FILE and is_held(DataFolder(target.parent))
    if is_open or database.side_files(target):
        raise StorageError(f"{target} is a database in use, not a backup. Choose another name.")
    try:
        has_all = comparing.holds_all_of(source, target, cancelled)
    except DamagedDataError as error:
        raise StorageError(f"{target} exists and is no backup. Choose another name.") from error
    if not has_all:
        raise StorageError(
            f"{target} holds answers, positions or notes that your present data lacks. "
            "Choose another name, or merge it first."
        )


@contextmanager
def staged(
    folder: DataFolder, source: Path, on_progress: OnProgress = ignore_progress
) -> Iterator[Path]:
    """A checked copy of a backup or a data file, in the present format.

    The original may be in a read-only place, and is only read.
    """
    with explained(source):
        if source.is_dir() and (source / DATA_FILE).exists():
            source /= DATA_FILE
        folder.refuse_own_file(source)
        # A copy of a file that was in use may need what lies beside it.
        if not (source.is_file() and database.side_files(source)):
            database.check(source, Depth.OUTLINE, at_rest=True)
    with drafts.scratch(folder) as place:
        copy = place / "copy.db"
        with reported_as(copy, damaged=source, otherwise=folder.path):
            leftovers.copy_together(source, copy)
            if leftovers.lie_beside(copy):
                if not leftovers.belong_to(folder, copy):
                    for side in database.side_files(copy):
                        side.unlink()
                leftovers.play_in(copy)
            database.check(copy, Depth.INDEXES)
            with closing(database.for_drafting(copy)) as db:
                migrate(db, copy, on_progress)
                _read_every_row(Tables(db, copy))
        yield copy


def _read_every_row(tables: Tables) -> None:
    """So that a row which makes no sense never becomes ours."""
    for kind, source in _RECORDS:
        for _ in tables.select(kind, source):
            pass


def migrate(db: Database, path: Path, on_progress: OnProgress = ignore_progress) -> None:
    """Each step is one transaction, so a file is always wholly in one format."""
    with reading_rows_of(path):
        formats.migrations(on_progress).apply(db)
