"""A file that is copied over the open one destroys it. This notices, and rebuilds what it held."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from sqlite_utils import Database

from lasttake_core.errors import DamagedDataError, LastTakeError, NewerDataError
from lasttake_core.folder import DataFolder
from lasttake_core.store import backups, comparing, copies, database, formats
from lasttake_core.store.causes import explained
from lasttake_core.store.database import Depth
from lasttake_core.store.tables import Change, Tables

_EXPLAINING = (backups.BEFORE_RESTORE, backups.BEFORE_MERGE)


class Overwriting:
    """Takes the file as it is now for the right one, and remembers each later change to it."""

    def __init__(self, folder: DataFolder, tables: Tables) -> None:
        self._folder, self._tables = folder, tables
        self._begin()
        tables.on_commit = self._note

    def has_happened(self) -> bool:
        with suppress(DamagedDataError, NewerDataError):
            if self._state() == self._seen:
                return False
            if database.check(self._folder.database, Depth.OUTLINE) != formats.VERSION:
                return True
            # What SQLite has cached may be of another file.
            self._tables.reconnect()
            # Its backup explains a restore or a merge, and holds all that went before.
            if backups.last_before(self._folder, *_EXPLAINING) != self._last_explained:
                self._begin()
            if comparing.has_all(self._tables.db, self._newest):
                self._note([])
                return False
        return True

    @contextmanager
    def rebuilt(self) -> Iterator[Database]:
        """The latest backup, with every change made again."""
        with ExitStack() as opened, explained(self._folder.path):
            if latest := backups.latest_good(self._folder):
                copy = opened.enter_context(copies.staged(self._folder, latest.path))
                db = opened.enter_context(closing(database.for_drafting(copy)))
            else:
                db = opened.enter_context(closing(Database(memory=True, execute_plugins=False)))
                formats.migrations().apply(db)
            with db.atomic():
                for change in self._changes:
                    change(db)
            yield db

    def _begin(self) -> None:
        self._last_explained: int = backups.last_before(self._folder, *_EXPLAINING)
        # Answers will refer to today's row, which may be in no backup yet.
        with explained(self._folder.database):
            days = self._tables.db.table("days")
            today = list(days.rows_where("id IN (SELECT day_id FROM this_computer)"))
            self._seen: object = self._state()
            self._newest: comparing.Newest = comparing.newest_in(self._tables.db)
        self._changes: list[Change] = [lambda db: db.table("days").insert_all(today, ignore=True)]

    def _note(self, changes: list[Change]) -> None:
        self._changes += changes
        # The changes are committed, so a failure here must not be reported as a failed write.
        with suppress(sqlite3.Error, LastTakeError):
            self._seen, self._newest = self._state(), comparing.newest_in(self._tables.db)

    def _state(self) -> object:
        """SQLite's change counter misses another file that has had just as many commits."""
        with explained(self._folder.database):
            return self._folder.database.stat().st_mtime_ns, self._tables.revision()
