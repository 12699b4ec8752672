"""Goes on when the open data file has been deleted or replaced."""

from contextlib import nullcontext, suppress
from datetime import datetime
from pathlib import Path

from lasttake_core.errors import NewerDataError, ReplacedByNewerError
from lasttake_core.folder import DataFolder
from lasttake_core.store import backups, data_file, database
from lasttake_core.store.overwriting import Overwriting
from lasttake_core.store.tables import Tables
from lasttake_core.work import ignore_progress

_DELETED = "Your data file was deleted while Last Take was open. It is back, and nothing is lost."
_REPLACED = (
    "Another file took the place of your data file while Last Take was open. Everything that "
    "yours held has been merged into it."
)
_OVERWRITTEN = (
    "Another file was copied over your data file while Last Take was open. Your latest backup, "
    "and all that you have done since this window opened, have been merged into it."
)


class Rescue:
    """For one loss of the file. However often it has to try, it makes one backup."""

    def __init__(self, folder: DataFolder, tables: Tables) -> None:
        self._folder, self._tables = folder, tables
        self._opened, self._overwriting = self._inode(), Overwriting(folder, tables)
        self._backup: Path | None = None
        self.notice = ""

    def is_needed(self) -> bool:
        return (
            bool(self._backup) or self._inode() != self._opened or self._overwriting.has_happened()
        )

    def reopen(self, now: datetime) -> Path:
        """Opens the file that is in place now, or restores ours. Returns ours, to be merged."""
        folder, inode = self._folder, self._inode()
        folder.create()
        if not self._backup:
            is_moved = inode != self._opened
            with nullcontext(self._tables.db) if is_moved else self._overwriting.rebuilt() as ours:
                self._backup = backups.add(folder, ours, "rescue", now)
            self.notice = _OVERWRITTEN if not is_moved else _REPLACED if inode else _DELETED
        if inode is None:
            data_file.restore(folder, self._backup, now)
        # Our connection may have read the newcomer, and would then keep it from being migrated.
        self._tables.reconnect(database.read_only)
        try:
            data_file.make_ready(folder, now, ignore_progress, alone=True)
        except NewerDataError as error:
            raise ReplacedByNewerError(self._backup) from error
        self._tables.reconnect()
        return self._backup

    def _inode(self) -> int | None:
        with suppress(OSError):
            return self._folder.database.stat().st_ino
        return None
