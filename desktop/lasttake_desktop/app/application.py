"""Starts the application: one window to a data folder."""

import atexit
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from types import TracebackType

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from lasttake_core import __version__
from lasttake_core.collection import Collection
from lasttake_core.errors import DamagedDataError, LastTakeError, ReplacedByNewerError
from lasttake_core.folder import DataFolder
from lasttake_core.worker import Worker
from lasttake_desktop.app import failures, one_window, recovery
from lasttake_desktop.app.screen_factory import ScreenFactory, import_study
from lasttake_desktop.app.upkeep import Upkeep
from lasttake_desktop.app.window import MainWindow
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets import access, dialogs
from lasttake_desktop.widgets.access import HeldKeys

OnShown = Callable[[MainWindow], None]

# Today is painted first.
_IMPORT_STUDY_MS = 100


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
    # A Mac's default would keep Tab to fields and lists.
    app.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    access.give_roles()
    if app.platformName() == "offscreen":
        # Its clipboard outlives Python, and would crash in freeing what Python had put there.
        atexit.register(app.clipboard().clear)
    HeldKeys(app)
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
    while collection := recovery.open_collection(folder, damage):
        try:
            return _show(collection, on_shown)
        except DamagedDataError as error:
            damage = error
    return 1


def new_window(collection: Collection, worker: Worker) -> MainWindow:
    context = Context(collection, worker)
    return MainWindow(context, ScreenFactory(context))


def _show(collection: Collection, on_shown: OnShown | None) -> int:
    with ExitStack() as on_failure:
        on_failure.callback(collection.close)
        window = new_window(collection, Worker())
        on_failure.pop_all()
    sys.excepthook = reporter = _Reporter(window)
    Upkeep(window, window.context)
    window.show()
    window.activateWindow()
    QTimer.singleShot(_IMPORT_STUDY_MS, window, import_study)
    if on_shown:
        QTimer.singleShot(0, partial(on_shown, window))
    try:
        code = QApplication.exec()
    finally:
        sys.excepthook = sys.__excepthook__
        window.retire()
        window.context.close(back_up=not reporter.fatal)
    if reporter.fatal:
        raise reporter.fatal
    return code


class _Reporter:
    """Receives the exceptions that reach the event loop."""

    def __init__(self, window: MainWindow) -> None:
        self._window, self._folder = window, window.context.collection.folder
        self._told: set[str] = set()
        # Why the window cannot go on.
        self.fatal: BaseException | None = None

    def __call__(
        self, _kind: type[BaseException], error: BaseException, _trace: TracebackType | None
    ) -> None:
        is_damage = isinstance(error, DamagedDataError) and error.path == self._folder.database
        if is_damage or isinstance(error, ReplacedByNewerError):
            self.fatal = error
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
