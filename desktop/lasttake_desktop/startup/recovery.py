"""Opens the data for the window, and talks the player through it when that fails."""

from contextlib import ExitStack

from lasttake_core.errors import LastTakeError
from lasttake_core.store import backups
from lasttake_core.store.errors import DamagedDataError, NewerDataError
from lasttake_core.store.folder import DataFolder
from lasttake_core.store.store import Store
from lasttake_core.study.learner import Learner
from lasttake_desktop import clock
from lasttake_desktop.widgets import dialogs

RESTORE, AFRESH, RETRY = "Restore the backup", "Start afresh", "Try again"


def open_learner(folder: DataFolder, damage: DamagedDataError | None = None) -> Learner | None:
    """`damage` is what a window has run into already. None if the player gives up."""
    while True:
        try:
            if damage and not _repair(folder, damage):
                return None
            damage = None
            with ExitStack() as on_failure:
                store = Store.open(folder, clock.now())
                on_failure.callback(store.close)
                learner = Learner(store, clock.now)
                on_failure.pop_all()
            return learner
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


def _repair(folder: DataFolder, damage: DamagedDataError) -> bool:
    backup = backups.latest_good(folder)
    offer = (
        "There is no backup here. Once you have started afresh, File → Restore takes one of yours."
    )
    if backup:
        offer = f"The latest good backup is from {backup.day}, at {backup.time}."
    text = f"{damage}\n\nThe file will be kept as it is, under another name. {offer}"
    choice = dialogs.choose(None, text, (RESTORE, AFRESH) if backup else (AFRESH,), cancel="Quit")
    if choice == RESTORE and backup:
        backups.restore(folder, backup.path, clock.now(), damaged=True)
    elif choice == AFRESH:
        backups.set_aside(folder, clock.now())
    return choice is not None
