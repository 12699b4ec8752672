"""Looks after the data while the window is open: the daily backup, and the file's being there."""

from concurrent.futures import Future

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from lasttake_core.errors import StorageError
from lasttake_core.files import WriteError
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets import dialogs

_BACKUP_DELAY_MS = 3000
_BACKUP_CHECK_MS = 900_000
_FILE_CHECK_MS = 2000

RESCUED = (
    "Your data file was deleted or replaced while Last Take was open.\n\nEverything that it held "
    "has been put back, and no answer is lost. If a cleaning or syncing program did this, keep "
    "it away from {folder}."
)


class Upkeep(QObject):
    def __init__(self, window: QWidget, context: Context) -> None:
        super().__init__(window)
        self._window, self._context = window, context
        self._rescues_told = 0
        self._backup = QTimer(self, interval=_BACKUP_DELAY_MS)
        self._backup.timeout.connect(self._back_up)
        self._backup.start()
        watch = QTimer(self, interval=_FILE_CHECK_MS)
        watch.timeout.connect(self._check_file)
        watch.start()

    def _check_file(self) -> None:
        if _is_behind_a_dialog():
            return
        collection = self._context.collection
        collection.keep_in_place()
        if collection.rescues > self._rescues_told:
            self._rescues_told = collection.rescues
            dialogs.tell(self._window, RESCUED.format(folder=collection.folder.path))

    def _back_up(self) -> None:
        if _is_behind_a_dialog():
            return
        self._backup.setInterval(_BACKUP_CHECK_MS)
        lane = self._context.files
        job = self._context.collection.job(lambda own: own.back_up_daily(lane.is_closing))
        lane.run(job, self._backed_up)

    def _backed_up(self, backup: Future[None]) -> None:
        try:
            backup.result()
        except (StorageError, WriteError) as error:
            self._context.notify.emit(f"Today's backup failed. {error}")


def _is_behind_a_dialog() -> bool:
    """A restore may be under way there. The timers come round again."""
    return QApplication.activeModalWidget() is not None
