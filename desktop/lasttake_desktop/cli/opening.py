"""The player's data, opened for one command."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from random import Random

from lasttake_core.collection import Backup, Collection, has_data, latest_good_backup
from lasttake_core.decks.catalogue import Catalogue
from lasttake_core.errors import DamagedDataError, LastTakeError, MissingDataError, StorageError
from lasttake_core.files import WriteError
from lasttake_core.folder import DataFolder
from lasttake_desktop import clock

_BAR_WIDTH = 30


@contextmanager
def collection_in(folder: DataFolder, seed: int | None = None) -> Iterator[Collection]:
    with _with_advice(folder):
        opened = Collection.open(folder, clock.now, Random(seed), on_migration=show_migration)
        with closing(opened):
            yield opened
            if shortfall := opened.shortfall():
                command = _command(folder, "merge", shortfall.backups[0])
                print(f"lasttake: {shortfall} To bring them back: {command}", file=sys.stderr)


def keep_backup_current(collection: Collection) -> None:
    """After a command that has added to the data. Its own work stands, even if this fails."""
    try:
        collection.renew_backup()
    except (StorageError, WriteError) as error:
        print(f"lasttake: The backup failed. {error}", file=sys.stderr)


def catalogue_in(folder: DataFolder) -> Catalogue:
    """Looking at decks makes no data folder."""
    with _with_advice(folder):
        if not has_data(folder):
            return Catalogue()
    with collection_in(folder) as collection:
        return collection.catalogue


def show_migration(share: float) -> None:
    if sys.stderr and sys.stderr.isatty():
        bar = ("#" * round(_BAR_WIDTH * share)).ljust(_BAR_WIDTH)
        end = "\n" if share == 1 else ""
        print(f"\rBringing progress up to date [{bar}]", end=end, file=sys.stderr, flush=True)


@contextmanager
def _with_advice(folder: DataFolder) -> Iterator[None]:
    try:
        yield
    except DamagedDataError as damage:
        if damage.path != folder.database:
            raise
        lines = [str(damage)]
        if isinstance(damage, MissingDataError):
            lines.append("To start afresh instead, open the window.")
        else:
            lines.append("It is unchanged.")
        if backup := latest_good_backup(folder):
            command = _command(folder, "restore", backup)
            lines.append(f"To go back to the latest good backup, of {backup.day}: {command}")
        raise LastTakeError(" ".join(lines)) from damage


def _command(folder: DataFolder, name: str, backup: Backup) -> str:
    elsewhere = f' --data-dir "{folder.path}"' * (folder != DataFolder.at(None))
    return f'lasttake{elsewhere} {name} "{backup.path}"'
