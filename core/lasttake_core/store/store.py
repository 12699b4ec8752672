"""An open data file."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, suppress
from datetime import datetime
from pathlib import Path

from lasttake_core.files import real
from lasttake_core.folder import SIDE_FILES, DataFolder
from lasttake_core.store import backups, copies, data_file, database
from lasttake_core.store.causes import explained
from lasttake_core.store.days import Days
from lasttake_core.store.log import Log
from lasttake_core.store.merging import Merging, merging
from lasttake_core.store.positions import Positions
from lasttake_core.store.races import Races
from lasttake_core.store.records import Schedule, SettingRecord
from lasttake_core.store.tables import Tables
from lasttake_core.store.tallies import Tallies
from lasttake_core.work import Cancelled, never, unwatched


class Store:
    """For use on the thread that opened it. The file must have been made ready."""

    def __init__(self, folder: DataFolder) -> None:
        self.folder = folder
        self._tables = Tables(database.for_writing(folder.database), folder.database)
        self._opened = self._files_on_disk()
        self.atomic = self._tables.atomic
        self.revision = self._tables.revision
        self.days = Days(self._tables)
        self.log = Log(self._tables, self.days)
        self.tallies = Tallies(self._tables)
        self.races = Races(self._tables, self.days)
        self.positions = Positions(self._tables)

    def close(self) -> None:
        self._tables.db.close()

    def schedules(self) -> dict[str, Schedule]:
        return {each.skill: each for each in self._tables.select(Schedule, "schedules")}

    def put_schedules(self, schedules: Mapping[str, Schedule], only: str | None = None) -> None:
        """In place of all that are stored, or `only` of one skill's."""
        with self.atomic():
            self._tables.delete("schedules", "skill = coalesce(?, skill)", [only])
            self._tables.put("schedules", schedules.values())

    def settings(self) -> dict[str, SettingRecord]:
        return {each.name: each for each in self._tables.select(SettingRecord, "settings")}

    def put_settings(self, settings: Iterable[SettingRecord]) -> None:
        self._tables.put("settings", settings)

    def merging(self, copy: Path, source: Path) -> AbstractContextManager[Merging]:
        return merging(self._tables, copy, source)

    def copy_to(self, target: Path, cancelled: Cancelled = never) -> None:
        copies.write_copy(self.folder, self._tables.db, target, cancelled)

    def add_backup(self, reason: str, now: datetime, cancelled: Cancelled = never) -> Path:
        made = backups.add(self.folder, self._tables.db, reason, now, cancelled)
        backups.prune(self.folder, cancelled)
        return made

    def is_in_place(self) -> bool:
        """False once the file or its log has been deleted or replaced. Writing would still seem
        to work, but into a file that ends with this process."""
        return self._files_on_disk() == self._opened

    def put_back(self, now: datetime) -> Path:
        """Goes on with the file that is in place now, or restores ours if there is none.

        Returns a backup of all that ours held.
        """
        folder = self.folder
        folder.create()
        rescued = backups.add(folder, self._tables.db, "rescue", now)
        (main, inode), *side_files = self._opened.items()
        on_disk = self._files_on_disk()
        if on_disk.get(main) != inode:
            # SQLite would play our log into whatever file is there next.
            with explained(main):
                for path, _ in on_disk.items() & side_files:
                    path.unlink()
            if main in on_disk:
                data_file.make_ready(folder, now, unwatched, alone=True)
            else:
                data_file.restore(folder, rescued, now)
        self.close()
        self._tables.db = database.for_writing(folder.database)
        self._opened = self._files_on_disk()
        return rescued

    def _files_on_disk(self) -> dict[Path, int]:
        found, main = {}, real(self.folder.database)
        for ending in ("", *SIDE_FILES):
            path = Path(f"{main}{ending}")
            with suppress(OSError):
                found[path] = path.stat().st_ino
        return found
