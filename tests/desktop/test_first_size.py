from PySide6.QtCore import QCoreApplication, QSize
from PySide6.QtGui import QResizeEvent

from lasttake_desktop.app.window import MainWindow


def test_the_window_opens_though_it_is_resized_while_being_made(launch, monkeypatch):
    """As on Windows, when a small screen has it maximised."""

    def resized_at_once(window):
        QCoreApplication.sendEvent(window, QResizeEvent(QSize(1366, 700), QSize()))

    monkeypatch.setattr(MainWindow, "_size_as_last_time", resized_at_once)
    with launch() as player:
        assert player.window.isVisible()
