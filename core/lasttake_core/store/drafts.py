"""Files in the making. What a killed process leaves of them is cleared at the next opening."""

import glob
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from lasttake_core.errors import LastTakeError
from lasttake_core.files import WriteError, flush, real
from lasttake_core.folder import DataFolder
from lasttake_core.store.causes import explained
from lasttake_core.store.locks import locked

_PREFIX = "scratch-"
# Written once the lock is held. It has the path of any draft outside the scratch folder.
_MARK = "in-use"
_PARTIAL = ".partial"
# A draft's name is longer than its file's, which may be as long as the system allows.
_NAME_IN_DRAFT = 50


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
        _remove(place)


def _remove(place: Path) -> None:
    # The mark goes last, so that the next opening finishes a removal that was cut off.
    with suppress(OSError):
        for path in sorted(place.iterdir(), key=lambda path: path.name == _MARK):
            path.unlink(missing_ok=True)
        place.rmdir()


@contextmanager
def replacing(folder: DataFolder, path: Path) -> Iterator[Path]:
    """Gives a draft to write, which takes the place of `path` only if all goes well.

    A symbolic link is written through, and a file keeps its permissions.
    """
    folder.refuse_own_file(path)
    target = real(path)
    draft = target.parent / f"{target.name[:_NAME_IN_DRAFT]}.{os.getpid()}{_PARTIAL}"
    with ExitStack() as noted:
        # A full data disk must not prevent a backup to another one.
        with suppress(LastTakeError):
            noted.enter_context(scratch(folder, draft))
        try:
            if obstacle := _obstacle(path, target.parent):
                raise WriteError(f"Cannot write {path}: {obstacle}.")
            draft.write_bytes(b"")
            with suppress(OSError):
                shutil.copymode(target, draft)
            yield draft
            flush(draft)
            draft.replace(target)
            # Makes the new name survive a power cut, on the systems that can flush a folder.
            with suppress(OSError):
                flush(target.parent)
        except OSError as error:
            raise WriteError(f"Cannot write {path}: {error.strerror or error}.") from error
        finally:
            with suppress(OSError):
                draft.unlink()


def _obstacle(path: Path, folder: Path) -> str:
    if not path.exists():
        return "" if folder.is_dir() else f"there is no folder {folder}"
    if not path.is_file():
        return "it is a folder or a device, not a file"
    return "" if os.access(path, os.W_OK) else "it is read-only"


def clear_abandoned(folder: DataFolder) -> None:
    for mark in list(folder.path.glob(f"{_PREFIX}*/{_MARK}")):
        with suppress(LastTakeError, OSError):
            draft = Path()
            # If its owner has just finished, locking makes the folder again, without the mark.
            with locked(mark.parent / "lock"), suppress(FileNotFoundError):
                draft = Path(os.fsdecode(mark.read_bytes()))
            if draft.suffix == _PARTIAL:
                for leftover in draft.parent.glob(f"{glob.escape(draft.name)}*"):
                    leftover.unlink()
            _remove(mark.parent)


def clear_those_of_format_1(folder: DataFolder) -> None:
    """They have no lock to show that they are abandoned, so the caller holds the folder alone."""
    shutil.rmtree(folder.path / "restoring", ignore_errors=True)
    for leftover in folder.backups.glob(f"[0-9]*.db.*{_PARTIAL}*"):
        with suppress(OSError):
            leftover.unlink()
