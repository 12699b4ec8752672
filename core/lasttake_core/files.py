"""Where a file really is, and making sure that it has reached the disk."""

import os
from pathlib import Path

from lasttake_core.errors import LastTakeError


class WriteError(LastTakeError):
    """A file could not be written, and what was there before is unchanged."""


def real(path: Path) -> Path:
    """With links followed. Unlike `Path.resolve`, it never raises."""
    return Path(os.path.realpath(path))


def flush(path: Path) -> None:
    """Returns once a file, or a folder's list of names, is on the disk."""
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
