"""One window to a data folder: a second launch brings the first forward.

The second knocks by making an empty file, and the first answers by deleting it.
"""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from time import monotonic

from PySide6.QtCore import QFileSystemWatcher, Qt
from PySide6.QtWidgets import QApplication, QMainWindow

from lasttake_core.collection import held_alone
from lasttake_core.errors import InUseError, StorageError
from lasttake_core.folder import DataFolder

PATIENCE_SECONDS = 15


@contextmanager
def claim(folder: DataFolder) -> Iterator[bool]:
    """True while this process has the folder; False if another's window has come forward."""
    knock = folder.path / "knock"
    with ExitStack() as held:
        if not _lock_or_knock(folder, knock, held):
            yield False
            return
        watcher = QFileSystemWatcher([str(folder.path)])
        held.callback(watcher.blockSignals, True)
        watcher.directoryChanged.connect(lambda _: _answer(knock))
        _answer(knock)
        yield True


def _lock_or_knock(folder: DataFolder, knock: Path, held: ExitStack) -> bool:
    """A holder that does not answer is a restore, or a window that is closing: wait for it."""
    deadline, knocked = monotonic() + PATIENCE_SECONDS, False
    while True:
        try:
            held.enter_context(held_alone(folder))
        except InUseError as error:
            if not knocked:
                _knock(knock)
                knocked = True
            elif not knock.exists():
                return False
            elif monotonic() > deadline:
                raise InUseError(
                    "Another Last Take is busy with this data folder, and does not answer."
                ) from error
        else:
            return True


def _knock(knock: Path) -> None:
    if sys.platform == "win32":
        # Windows lets a window come forward only with leave from the program in front.
        ctypes.windll.user32.AllowSetForegroundWindow(-1)
    try:
        knock.touch()
    except OSError as error:
        raise StorageError(f"Cannot use {knock}: {error.strerror}.") from error


def _answer(knock: Path) -> None:
    with suppress(OSError):
        knock.unlink()
        windows = [w for w in QApplication.topLevelWidgets() if isinstance(w, QMainWindow)]
        for window in (*windows, QApplication.activeModalWidget()):
            if window and window.isVisible():
                window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
                window.raise_()
                window.activateWindow()
