"""Files in the making. What a killed process leaves of them is cleared at the next opening."""

import glob
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from lasttake_core import files
from lasttake_core.errors import LastTakeError
from lasttake_core.folder import DataFolder
from lasttake_core.store.causes import explained
from lasttake_core.store.locks import locked

_PREFIX = "scratch-"
# Written once the lock is held. It has the path of any draft outside the scratch folder.
_MARK = "in-use"


@contextmanager
def scratch(folder: DataFolder, outside: Path | None = None) -> Iterator[Path]:
    """A folder for working copies, locked for as long as its process lives."""
    place = folder.path / f"{_PREFIX}{secrets.token_hex(4)}"
    try:
        with explained(place):
            place.mkdir()
        with locked(place / "lock"):
            with explained(place):
                (place / _MARK).write_bytes(os.fsencode(outside or ""))
            yield place
    finally:
        shutil.rmtree(place, ignore_errors=True)


@contextmanager
def replacing(folder: DataFolder, path: Path) -> Iterator[Path]:
    """As `files.replacing`, for any file that is written on the player's behalf."""
    folder.refuse_own_file(path)
    with ExitStack() as noted:
        # A full data disk must not prevent a backup to another one.
        with suppress(LastTakeError):
            noted.enter_context(scratch(folder, files.draft_of(files.real(path))))
        with files.replacing(path) as draft:
            yield draft


def clear_abandoned(folder: DataFolder) -> None:
    for mark in list(folder.path.glob(f"{_PREFIX}*/{_MARK}")):
        with suppress(LastTakeError, OSError):
            draft = Path()
            # If its owner has just finished, locking makes the folder again, without the mark.
            with locked(mark.parent / "lock"), suppress(FileNotFoundError):
                draft = Path(os.fsdecode(mark.read_bytes()))
            if draft.suffix == files.PARTIAL:
                for leftover in draft.parent.glob(f"{glob.escape(draft.name)}*"):
                    leftover.unlink()
            shutil.rmtree(mark.parent)


def clear_those_of_format_1(folder: DataFolder) -> None:
    """They have no lock to show that they are abandoned, so the caller holds the folder alone."""
    shutil.rmtree(folder.path / "restoring", ignore_errors=True)
    for leftover in folder.backups.glob(f"[0-9]*.db.*{files.PARTIAL}*"):
        with suppress(OSError):
            leftover.unlink()
