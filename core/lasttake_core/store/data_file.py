"""Getting a folder's data file ready for use: making it, migrating it, or replacing it."""

import shutil
from collections.abc import Sequence
from contextlib import closing, nullcontext, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from lasttake_core.errors import DamagedDataError, InUseError, MissingDataError, StorageError
from lasttake_core.files import flush, real
from lasttake_core.folder import SIDE_FILES, DataFolder
from lasttake_core.store import backups, copies, database, drafts, formats, leftovers
from lasttake_core.store.causes import explained, reported_as
from lasttake_core.store.locks import exclusive_use
from lasttake_core.work import OnProgress, ignore_progress

# Another command may be migrating the file, and be done in a moment.
_WAIT_SECONDS = 5


def has_data(folder: DataFolder) -> bool:
    """Raises MissingDataError where there has been a data file, but is none."""
    with explained(folder.database):
        if folder.database.exists():
            return True
    if backups.automatic(folder):
        raise MissingDataError(folder.database)
    return False


def make_ready(folder: DataFolder, now: datetime, on_progress: OnProgress, *, alone: bool) -> None:
    """`alone` says that the caller holds the folder. A file that is refused is left untouched."""
    folder.create()
    drafts.clear_abandoned(folder)
    with explained(folder.database):
        # Asked in this order, a journal that another process has just made is not taken for one
        # left by a deleted file, which SQLite would play into the new one.
        has_side_files = database.side_files(folder.database)
    if not has_data(folder):
        if has_side_files:
            set_aside(folder, now)
        create(folder)
    if _checked(folder, now, alone=alone) < formats.VERSION:
        # The window of an older version would go on writing the older format. Up to 2.0.0 it
        # takes another kind of lock, but SQLite itself refuses while its write-ahead log is open.
        with nullcontext() if alone else exclusive_use(folder, _WAIT_SECONDS):
            _migrate(folder, now, on_progress)


def _checked(folder: DataFolder, now: datetime, *, alone: bool) -> int:
    """The data file's format, once what a crash has left beside it is dealt with."""
    path = folder.database
    database.check_access(path)
    if leftovers.lie_beside(path):
        # Where a window has the folder, it has looked already, and a command has crashed since.
        holding = nullcontext() if alone else exclusive_use(folder, _WAIT_SECONDS)
        with suppress(InUseError), holding:
            if leftovers.lie_beside(path) and not leftovers.belong_to(folder, path):
                set_aside(folder, now, SIDE_FILES)
        leftovers.play_in(path)
    return database.check_for_opening(path)


def _migrate(folder: DataFolder, now: datetime, on_progress: OnProgress) -> None:
    on_progress(0)
    drafts.clear_those_of_format_1(folder)
    with closing(database.read_only(folder.database)) as old, explained(folder.database):
        if formats.version_of(old) == formats.VERSION:
            return
        backups.add(folder, old, backups.BEFORE_MIGRATION, now)
    # Those of attempts that were cut off.
    backups.prune(folder, only=backups.BEFORE_MIGRATION)
    with closing(database.for_writing(folder.database)) as db:
        copies.migrate(db, folder.database, on_progress)


def create(folder: DataFolder) -> None:
    """A new data file appears whole, so a crash here cannot leave one that looks damaged."""
    path = folder.database
    with drafts.scratch(folder) as place:
        draft = place / path.name
        with reported_as(draft, damaged=path, otherwise=path), explained(draft):
            with closing(database.for_drafting(draft)) as db:
                formats.migrations().apply(db)
            _publish(draft, path)


def _publish(draft: Path, path: Path) -> None:
    """Never replaces a file: a second process that started with this one may have made it."""
    flush(draft)
    try:
        path.hardlink_to(draft)
    except FileExistsError:
        if not path.exists():
            raise StorageError(f"Cannot use {path}: it links to a missing file.") from None
    except OSError:
        # Memory sticks have no hard links.
        if not path.exists():
            draft.rename(path)


def restore(
    folder: DataFolder,
    source: Path,
    now: datetime,
    on_progress: OnProgress = ignore_progress,
    *,
    damaged: bool = False,
) -> Path | None:
    """Replace closed data with a backup's, and return where the old data was kept.

    The caller holds the folder alone, and says if it knows the data to be `damaged`.
    A bad backup changes nothing.
    """
    with copies.staged(folder, source, on_progress) as copy:
        if folder.database.exists() and not damaged:
            with suppress(DamagedDataError):
                _checked(folder, now, alone=True)
                return overwrite(folder, copy, now)
        kept = set_aside(folder, now)
        with explained(folder.database):
            _publish(copy, folder.database)
        backups.account_for_all(folder)
        return kept


def overwrite(folder: DataFolder, copy: Path, now: datetime) -> Path:
    """Puts a staged copy in the place of sound data, which may be open. Returns its backup."""
    live = folder.database
    with explained(live):
        with closing(database.read_only(live)) as old:
            kept = backups.add(folder, old, backups.BEFORE_RESTORE, now)
        with closing(database.read_only(copy)) as new, closing(database.for_writing(live)) as db:
            copies.copy_pages(new, db)
    backups.prune(folder)
    return kept


def start_afresh(folder: DataFolder, now: datetime) -> None:
    """The backups stay, and are not pruned while they hold what the new file lacks."""
    set_aside(folder, now)
    create(folder)
    backups.account_for_all(folder)


def set_aside(
    folder: DataFolder, now: datetime, endings: Sequence[str] = ("", *SIDE_FILES)
) -> Path | None:
    """Move what there is of a data file out of the way, byte for byte. It is never pruned."""
    names = (folder.path / f"damaged-{now:%Y-%m-%d-%H%M%S}-{n}.db" for n in count(1))
    kept = next(name for name in names if not any(folder.path.glob(f"{name.name}*")))
    with explained(folder.database):
        for ending in endings:
            # SQLite puts the side files beside the file that a link leads to.
            path = Path(f"{real(folder.database)}{ending}") if ending else folder.database
            if path.exists():
                shutil.move(path, f"{kept}{ending}")
    return kept if kept.exists() else None
