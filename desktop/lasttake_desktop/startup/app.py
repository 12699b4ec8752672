"""Starts the application: one window to a data folder."""

import signal
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, closing
from functools import partial
from random import Random
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from lasttake_core import __version__
from lasttake_core.errors import LastTakeError
from lasttake_core.files import WriteError
from lasttake_core.store import backups
from lasttake_core.store.errors import DamagedDataError, StorageError
from lasttake_core.store.folder import DataFolder
from lasttake_core.study.learner import Learner
from lasttake_desktop import clock
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.window import MainWindow
from lasttake_desktop.startup import failures, one_window, recovery
from lasttake_desktop.widgets import dialogs

OnShown = Callable[[MainWindow], None]

_BACKUP_DELAY_MS = 3000
_BACKUP_CHECK_MS = 900_000
# While a background thread computes, the window waits this long for each of its turns.
_THREAD_TURN_SECONDS = 0.0005


def application(platform: str = "") -> QApplication:
    if isinstance(running := QApplication.instance(), QApplication):
        return running
    # As an argument, the style spares Python from wrapping QStyle and its hundreds of constants.
    app = QApplication(
        ["lasttake", "-style", "Fusion", *(("-platform", platform) if platform else ())]
    )
    app.setApplicationName("Last Take")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("lasttake")
    sys.setswitchinterval(_THREAD_TURN_SECONDS)
    return app


def run(folder: DataFolder, on_shown: OnShown | None = None) -> int:
    """Returns the exit code."""
    application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with ExitStack() as held:
        while True:
            try:
                if not held.enter_context(one_window.claim(folder)):
                    return 0
                break
            except LastTakeError as error:
                if not recovery.wants_retry(error):
                    return 1
        try:
            return _show_until_closed(folder, on_shown)
        except Exception as error:
            # Started from an icon, the app has no terminal in which to say why it stopped.
            dialogs.tell(None, failures.explain(error, folder.error_log))
            return 1


def _show_until_closed(folder: DataFolder, on_shown: OnShown | None) -> int:
    """Damage found under an open window closes it, and is dealt with as it is at the start."""
    damage = None
    while learner := recovery.open_learner(folder, damage):
        try:
            return _show(learner, on_shown)
        except DamagedDataError as error:
            damage = error
    return 1


def _show(learner: Learner, on_shown: OnShown | None) -> int:
    with closing(Context(learner, Random())) as context:
        window = MainWindow(context)
        sys.excepthook = reporter = _Reporter(window)
        _back_up_daily(window)
        window.show()
        window.activateWindow()
        if on_shown:
            QTimer.singleShot(0, partial(on_shown, window))
        try:
            code = QApplication.exec()
        finally:
            sys.excepthook = sys.__excepthook__
            window.retire()
    if reporter.damage:
        raise reporter.damage
    return code


def _back_up_daily(window: MainWindow) -> None:
    context, timer = window.context, QTimer(window, interval=_BACKUP_DELAY_MS)
    folder, lane = context.learner.store.folder, context.files

    def begin() -> None:
        # Behind a dialog a restore may be under way. The timer comes round again.
        if QApplication.activeModalWidget() is None:
            timer.setInterval(_BACKUP_CHECK_MS)
            store = context.learner.store
            if store.log.latest_day() or store.positions.saved():
                lane.run(partial(backups.back_up_daily, folder, clock.now(), lane.is_closing), end)

    def end(backup: Future[None]) -> None:
        try:
            backup.result()
        except (StorageError, WriteError) as error:
            context.notify.emit(f"Today's backup failed. {error}")

    timer.timeout.connect(begin)
    timer.start()


class _Reporter:
    """Receives the exceptions that reach the event loop."""

    def __init__(self, window: MainWindow) -> None:
        self._window, self._folder = window, window.context.learner.store.folder
        self._told: set[str] = set()
        self.damage: DamagedDataError | None = None

    def __call__(
        self, _kind: type[BaseException], error: BaseException, _trace: TracebackType | None
    ) -> None:
        if isinstance(error, DamagedDataError) and error.path == self._folder.database:
            self.damage = error
            QApplication.exit(1)
            return
        text = failures.explain(error, self._folder.error_log)
        # A fault that recurs at every repaint must not trap the player behind its dialog.
        tell = self._mention if text in self._told else self._tell
        if not isinstance(error, LastTakeError):
            self._told.add(text)
        QTimer.singleShot(0, self._window, partial(tell, text))

    def _tell(self, text: str) -> None:
        if not isinstance(QApplication.activeModalWidget(), QMessageBox):
            dialogs.tell(self._window, text)

    def _mention(self, text: str) -> None:
        if not self._window.toast.isVisible():
            self._window.toast.say(text)
