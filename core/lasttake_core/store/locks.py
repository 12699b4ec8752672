"""Locks between processes. Each is SQLite's on an empty file, freed when its process dies."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from lasttake_core.errors import DamagedDataError, InUseError, LastTakeError
from lasttake_core.folder import DataFolder
from lasttake_core.store.causes import explained, primary_code


@contextmanager
def held_alone(folder: DataFolder, patience: float = 0.2) -> Iterator[None]:
    """Held by an open window, a restore and a migration."""
    folder.create()
    with ExitStack() as held:
        try:
            held.enter_context(locked(folder.lock, patience))
        except DamagedDataError:
            # Only the lock on the file matters, so whatever has been written into it can go.
            with explained(folder.lock):
                os.truncate(folder.lock, 0)
            held.enter_context(locked(folder.lock, patience))
        yield


@contextmanager
def locked(path: Path, patience: float) -> Iterator[None]:
    """Raises InUseError if another holder keeps it for more than `patience` seconds."""
    with explained(path):
        lock = sqlite3.connect(path, timeout=patience, isolation_level=None)
    with closing(lock):
        with explained(path):
            try:
                lock.execute("PRAGMA journal_mode = MEMORY")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if primary_code(error) != sqlite3.SQLITE_BUSY:
                    raise
                raise InUseError(
                    "Last Take is open on this data folder. Close its window first."
                ) from error
        yield


def is_held(folder: DataFolder) -> bool:
    if not folder.lock.is_file():
        return False
    try:
        with locked(folder.lock, patience=0):
            return False
    except LastTakeError as error:
        return isinstance(error, InUseError)
