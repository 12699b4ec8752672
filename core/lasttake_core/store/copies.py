"""Copying a data file: out to a backup, and in from one."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from sqlite_utils import Database

from lasttake_core.errors import CancelledError, DamagedDataError, StorageError
from lasttake_core.folder import DATA_FILE, DataFolder
from lasttake_core.store import database, drafts, formats, records
from lasttake_core.store.causes import explained, reported_as
from lasttake_core.store.database import Depth
from lasttake_core.store.tables import Tables
from lasttake_core.work import Cancelled, OnProgress, never, unwatched

_PAGES_AT_A_TIME = 2048
_IDS_AT_A_TIME = 900
_RECORDS = (
    (records.DayRecord, "days"),
    (records.SittingRecord, "sittings"),
    (records.AnswerRecord, "counted_answers"),
    (records.Event, "counted_events"),
    (records.Schedule, "schedules"),
    (records.PositionRecord, "positions"),
)


def copy_pages(source: Database, target: Database, cancelled: Cancelled = never) -> None:
    """For the target it is one transaction, and so safe beside any other connection."""

    def stop_if_need_be(status: int, _remaining: int, _pages: int) -> None:
        if cancelled():
            raise CancelledError
        # Python would wait for ever.
        if status == sqlite3.SQLITE_BUSY:
            raise StorageError("Another program is using the data file. Close it, and try again.")

    # One read transaction keeps the copy from starting over at each new answer.
    with source.atomic():
        source.table_names()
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
                copy_pages(source, copy, cancelled)
                # The copy has taken on the original's mode, which needs files beside it.
                copy.execute("PRAGMA journal_mode = OFF").fetchall()
            database.check(draft, Depth.PAGES, at_rest=True, cancelled=cancelled)


def holds_all_of(holder: Database, path: Path, cancelled: Cancelled = never) -> bool:
    """Whether every record of progress and every note in a file at rest is in `holder` too."""
    database.check(path, Depth.OUTLINE, at_rest=True)
    # An older format does not store its ids, so they cannot be looked up.
    is_old = formats.version_of(holder) < formats.VERSION
    held = {table: set(ids) for table, ids in formats.identities(holder).items()} if is_old else {}
    with reading_rows_of(path), closing(database.read_only(path, at_rest=True)) as db:
        for table, ids in formats.identities(db).items():
            while batch := list(islice(ids, _IDS_AT_A_TIME)):
                if cancelled():
                    raise CancelledError
                among = f"id IN ({', '.join('?' * len(batch))})"
                if is_old:
                    found = len(held.get(table, set()).intersection(batch))
                else:
                    found = holder.table(table).count_where(among, batch)
                if found < len(batch):
                    return False
    return True


def _refuse_unless_held(target: Path, source: Database, cancelled: Cancelled) -> None:
    """`backup` typed for `restore` on a new laptop must not wipe out the only copy."""
    if database.write_ahead_log(target).exists():
        raise StorageError(f"{target} is a database in use, not a backup. Choose another name.")
    try:
        is_held = holds_all_of(source, target, cancelled)
    except DamagedDataError as error:
        raise StorageError(f"{target} exists and is no backup. Choose another name.") from error
    if not is_held:
        raise StorageError(
            f"{target} holds answers, positions or notes that your present data lacks. "
            "Choose another name, or merge it first."
        )


@contextmanager
def staged(folder: DataFolder, source: Path, on_progress: OnProgress = unwatched) -> Iterator[Path]:
    """A checked copy of a backup or a data file, in the present format.

    The original may be in a read-only place, and is only read.
    """
    with explained(source):
        if source.is_dir() and (source / DATA_FILE).exists():
            source /= DATA_FILE
        folder.refuse_own_file(source)
        # A file that is in use, or a copy of one, has its newest answers in the log beside it.
        log = database.write_ahead_log(source)
        has_log = source.is_file() and log.is_file()
        if not has_log:
            database.check(source, Depth.OUTLINE, at_rest=True)
    with drafts.scratch(folder) as place:
        copy = place / "copy.db"
        with explained(place):
            shutil.copyfile(source, copy)
            if has_log:
                shutil.copyfile(log, database.write_ahead_log(copy))
        with reported_as(copy, damaged=source, otherwise=source):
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


def migrate(db: Database, path: Path, on_progress: OnProgress = unwatched) -> None:
    """Each step is one transaction, so a file is always wholly in one format."""
    with reading_rows_of(path):
        formats.migrations(on_progress).apply(db)


@contextmanager
def reading_rows_of(path: Path) -> Iterator[None]:
    """A sound file can still hold nonsense, such as a date that is none."""
    try:
        with explained(path):
            yield
    except (ValueError, TypeError, sqlite3.IntegrityError) as error:
        raise DamagedDataError(path, "is damaged: some of its rows make no sense") from error
