"""Opens the collection for the window, and talks the player through it when that fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from PySide6.QtCore import QCoreApplication

from lasttake_core.collection import Collection, latest_good_backup, restore_closed, start_afresh
from lasttake_core.errors import DamagedDataError, LastTakeError, MissingDataError, NewerDataError
from lasttake_core.folder import DataFolder
from lasttake_core.work import OnProgress
from lasttake_desktop import clock
from lasttake_desktop.widgets import dialogs, theme
from lasttake_desktop.widgets.waiting import Waiting

RESTORE, AFRESH, RETRY = "Restore the backup", "Start afresh", "Try again"
UPDATING = "Bringing your progress up to date for this version…"


def open_collection(
    folder: DataFolder, damage: DamagedDataError | None = None
) -> Collection | None:
    """`damage` is what a window has run into already. None if the player gives up."""
    while True:
        try:
            if damage and not _repair(folder, damage):
                return None
            damage = None
            with _progress_bar() as shown:
                return Collection.open(folder, clock.now, Random(), alone=True, on_migration=shown)
        except DamagedDataError as error:
            damage = error
        except NewerDataError as error:
            dialogs.tell(None, str(error))
            return None
        except LastTakeError as error:
            if not wants_retry(error):
                return None


def wants_retry(error: LastTakeError) -> bool:
    return dialogs.choose(None, str(error), (RETRY,), cancel="Quit") == RETRY


@contextmanager
def _progress_bar() -> Iterator[OnProgress]:
    """It appears only if there is a migration. There is no window yet for that to hold up."""
    shown: list[Waiting] = []

    def show(share: float) -> None:
        if not shown:
            theme.apply("system", 1)
            shown.append(Waiting(None, UPDATING))
            shown[0].show()
        shown[0].progressed.emit(share)
        QCoreApplication.processEvents()

    try:
        yield show
    finally:
        for dialog in shown:
            dialog.hide()
            dialog.deleteLater()


def _repair(folder: DataFolder, damage: DamagedDataError) -> bool:
    backup = latest_good_backup(folder)
    offer = (
        "There is no good backup here. Once you have started afresh, File → Restore takes one "
        "of yours."
    )
    if backup:
        offer = f"The latest good backup is from {backup.day}, at {backup.time}."
    kept = "The file will be kept as it is, under another name."
    if isinstance(damage, MissingDataError):
        kept = "The backups are kept, whichever you choose."
    text = f"{damage}\n\n{offer} {kept}"
    choice = dialogs.choose(None, text, (RESTORE, AFRESH) if backup else (AFRESH,), cancel="Quit")
    if choice == RESTORE and backup:
        with _progress_bar() as shown:
            restore_closed(folder, backup.path, clock.now(), shown, damaged=True)
    elif choice == AFRESH:
        start_afresh(folder, clock.now())
    return choice is not None
