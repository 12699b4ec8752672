"""Locks between processes. The system frees each when its process dies."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from lasttake_core.errors import InUseError, LastTakeError, StorageError
from lasttake_core.folder import DataFolder
from lasttake_core.store.causes import explained


@contextmanager
def exclusive_use(folder: DataFolder, wait_seconds: float = 0.2) -> Iterator[None]:
    """Held by an open window, a restore and a migration."""
    folder.create()
    with locked(folder.lock, wait_seconds):
        yield


@contextmanager
def locked(path: Path, wait_seconds: float = 0) -> Iterator[None]:
    """Raises InUseError if another holder keeps it for longer than that."""
    lock = FileLock(path, wait_seconds, preserve_lock_file=True, fallback_to_soft=False)
    with explained(path):
        try:
            held = lock.acquire()
        except Timeout as error:
            raise InUseError(
                "Last Take is open on this data folder. Close its window first."
            ) from error
        except PermissionError as error:
            raise StorageError(f"Cannot use {path}: it or its folder is read-only.") from error
    with held:
        yield


def is_held(folder: DataFolder) -> bool:
    if not folder.lock.is_file():
        return False
    try:
        with locked(folder.lock):
            return False
    except LastTakeError as error:
        return isinstance(error, InUseError)
