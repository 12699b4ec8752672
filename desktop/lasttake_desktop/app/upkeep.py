"""Looks after the data while the window is open: its backups, and the file's being there."""

from concurrent.futures import Future

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from lasttake_core.collection import Shortfall
from lasttake_core.errors import StorageError
from lasttake_core.files import WriteError
from lasttake_desktop.shell import data_actions
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets import dialogs

_FIRST_BACKUP_MS, _LATER_BACKUP_MS = 3000, 900_000
_FILE_CHECK_MS = 2000

ADVICE = "If a cleaning or syncing program did this, keep it away from {folder}."


class Upkeep(QObject):
    def __init__(self, window: QWidget, context: Context) -> None:
        super().__init__(window)
        self._window, self._context = window, context
        self._backup = QTimer(self, singleShot=True)
        self._backup.timeout.connect(self._back_up)
        self._watch = QTimer(self, interval=_FILE_CHECK_MS)
        self._watch.timeout.connect(self._check_file)
        self._watch.start()
        context.work_ended.connect(self._watch.start)
        lane = context.files
        lane.run(context.collection.job(lambda own: own.shortfall(lane.is_closing)), self._compared)

    def _compared(self, comparison: Future[Shortfall | None]) -> None:
        self._context.work_ended.connect(lambda: self._backup.start(0))
        self._backup.start(_FIRST_BACKUP_MS)
        if shortfall := comparison.result():
            data_actions.offer_merge(self._window, self._context, shortfall)

    def _check_file(self) -> None:
        if _is_behind_a_dialog():
            return
        collection = self._context.collection
        try:
            collection.keep_in_place()
        except (StorageError, WriteError) as error:
            # Each answer tries again, so the timer need not.
            self._watch.stop()
            dialogs.tell(self._window, f"Answers cannot be saved at present. {error}")
        if notice := collection.take_notice():
            advice = ADVICE.format(folder=collection.folder.path)
            dialogs.tell(self._window, f"{notice}\n\n{advice}")

    def _back_up(self) -> None:
        if _is_behind_a_dialog():
            self._backup.start(_FIRST_BACKUP_MS)
            return
        self._backup.start(_LATER_BACKUP_MS)
        lane = self._context.files
        job = self._context.collection.job(lambda own: own.renew_backup(lane.is_closing))
        lane.run(job, self._backed_up)

    def _backed_up(self, backup: Future[None]) -> None:
        try:
            backup.result()
        except (StorageError, WriteError) as error:
            self._context.notify.emit(f"The backup failed. {error}")


def _is_behind_a_dialog() -> bool:
    """A restore may be under way there. The timers come round again."""
    return QApplication.activeModalWidget() is not None
