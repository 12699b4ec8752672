"""One window to a data folder: a second launch brings the first forward, over a local socket."""

import ctypes
import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from time import monotonic

from PySide6.QtCore import Qt
from PySide6.QtNetwork import QLocalServer, QLocalSocket
from PySide6.QtWidgets import QApplication, QMainWindow

from lasttake_core.collection import exclusive_use
from lasttake_core.errors import InUseError
from lasttake_core.folder import DataFolder

WAIT_SECONDS = 15
# On Wayland a window may come forward only with the token that its launcher was given.
_TOKEN = "XDG_ACTIVATION_TOKEN"
_REPLY_MS = 200


@contextmanager
def claim(folder: DataFolder) -> Iterator[bool]:
    """True while this process has the folder; False if another's window has come forward."""
    name = f"lasttake-{hashlib.sha256(os.fsencode(folder.path)).hexdigest()[:16]}"
    with ExitStack() as held:
        if not _lock_or_call(folder, name, held):
            yield False
            return
        server = held.enter_context(closing(QLocalServer()))
        server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        server.newConnection.connect(lambda: _listen(server.nextPendingConnection()))
        # A crash leaves the socket's file behind.
        QLocalServer.removeServer(name)
        server.listen(name)
        yield True


def _lock_or_call(folder: DataFolder, name: str, held: ExitStack) -> bool:
    """A holder that does not answer is a restore, or a window that is closing: wait for it."""
    deadline, socket = monotonic() + WAIT_SECONDS, QLocalSocket()
    while True:
        try:
            held.enter_context(exclusive_use(folder))
        except InUseError as error:
            if _is_answered(socket, name):
                return False
            if monotonic() > deadline:
                raise InUseError(
                    "Another Last Take is busy with this data folder, and does not answer."
                ) from error
        else:
            return True


def _is_answered(socket: QLocalSocket, name: str) -> bool:
    if socket.state() is QLocalSocket.LocalSocketState.UnconnectedState:
        socket.connectToServer(name)
        if not socket.waitForConnected(_REPLY_MS):
            return False
        if sys.platform == "win32":
            # Windows lets a window come forward only with leave from the program in front.
            ctypes.windll.user32.AllowSetForegroundWindow(-1)
        socket.write(f"{os.environ.get(_TOKEN, '')}\n".encode())
    return socket.waitForReadyRead(_REPLY_MS)


def _listen(caller: QLocalSocket) -> None:
    caller.disconnected.connect(caller.deleteLater)
    caller.readyRead.connect(lambda: _answer(caller))


def _answer(caller: QLocalSocket) -> None:
    if not caller.canReadLine():
        return
    if token := bytes(caller.readLine().data()).decode(errors="replace").strip():
        # Qt looks for it here, when it next activates a window.
        os.environ[_TOKEN] = token
    windows = [w for w in QApplication.topLevelWidgets() if isinstance(w, QMainWindow)]
    for window in (*windows, QApplication.activeModalWidget()):
        if window and window.isVisible():
            window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
            window.raise_()
            window.activateWindow()
    caller.write(b"\n")
