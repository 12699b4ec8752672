"""An open data file."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import msgspec

from lasttake_core.folder import DataFolder
from lasttake_core.store import backups, copies, database
from lasttake_core.store.causes import explained
from lasttake_core.store.days import Days
from lasttake_core.store.formats.from_2_to_3 import REPLAY_DUE
from lasttake_core.store.log import Log
from lasttake_core.store.merging import Merging, merging
from lasttake_core.store.positions import Positions
from lasttake_core.store.races import StoredRaces
from lasttake_core.store.records import Schedule, SettingRecord
from lasttake_core.store.rescue import Rescue
from lasttake_core.store.sets import Sets
from lasttake_core.store.tables import Tables
from lasttake_core.store.tallies import Tallies
from lasttake_core.work import Cancelled, never

T = TypeVar("T")


class Store:
    """For use on the thread that opened it. The file must have been made ready."""

    def __init__(self, folder: DataFolder) -> None:
        self.folder = folder
        self._tables = Tables(database.for_writing(folder.database), folder.database)
        self.atomic = self._tables.atomic
        self.revision = self._tables.revision
        self.days = Days(self._tables)
        self.log = Log(self._tables, self.days)
        self.tallies = Tallies(self._tables)
        self.races = StoredRaces(self._tables, self.days)
        self.positions = Positions(self._tables)
        self.sets = Sets(self._tables)

    def close(self) -> None:
        self._tables.db.close()

    def schedules(self) -> dict[str, Schedule]:
        return {each.skill: each for each in self._tables.select(Schedule, "schedules")}

    def put_schedules(self, schedules: Mapping[str, Schedule], only: str | None = None) -> None:
        """In place of all that are stored, or `only` of one skill's."""
        with self.atomic():
            self._tables.delete("schedules", "skill = coalesce(?, skill)", [only])
            self._tables.put("schedules", schedules.values())
            if only is None:
                self._tables.delete("settings", "name = ?", [REPLAY_DUE])

    def is_replay_due(self) -> bool:
        """Whether the stored schedules are those of an earlier release's scheduler."""
        return REPLAY_DUE in self.settings()

    def settings(self) -> dict[str, SettingRecord]:
        return {each.name: each for each in self._tables.select(SettingRecord, "settings")}

    def decoded(self, name: str, kind: type[T]) -> T | None:
        """One row of the settings. None if it is missing, or is not of this kind."""
        try:
            return msgspec.json.decode(self.settings()[name].value, type=kind)
        except (KeyError, msgspec.DecodeError):
            return None

    def put_settings(self, settings: Iterable[SettingRecord]) -> None:
        self._tables.put("settings", settings)

    def put_notes(self, notes: Iterable[SettingRecord]) -> None:
        """They lie among the settings, but are not kept in memory against the file's loss."""
        self._tables.jot("settings", notes)

    def replace_settings(self, settings: Iterable[SettingRecord]) -> None:
        with self.atomic():
            self._tables.delete("settings")
            self.put_settings(settings)

    def merging(self, copy: Path, source: Path) -> AbstractContextManager[Merging]:
        return merging(self._tables, copy, source)

    def copy_to(self, target: Path, cancelled: Cancelled = never) -> None:
        copies.write_copy(self.folder, self._tables.db, target, cancelled)

    def add_backup(self, reason: str, now: datetime, cancelled: Cancelled = never) -> Path:
        made = backups.add(self.folder, self._tables.db, reason, now, cancelled)
        backups.prune(self.folder, cancelled)
        return made

    def renew_backup(self, now: datetime, cancelled: Cancelled = never) -> None:
        with explained(self.folder.database):
            backups.renew(self.folder, self._tables.db, now, cancelled)

    def shortfall(self, cancelled: Cancelled = never) -> backups.Shortfall | None:
        return backups.shortfall(self.folder, self._tables.db, cancelled)

    def rescue(self) -> Rescue:
        return Rescue(self.folder, self._tables)
