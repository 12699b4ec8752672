"""A short notice at the foot of the window, which goes away by itself."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from lasttake_desktop.look import theme
from lasttake_desktop.widgets.access import announce
from lasttake_desktop.widgets.text import breakable


class Toast(QLabel):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setProperty("role", "toast")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, text: str) -> None:
        window = self.window()
        self.setText(breakable(text))
        self.setWordWrap(False)
        width = min(self.sizeHint().width(), window.width() * 3 // 4)
        self.setWordWrap(True)
        self.resize(width, self.heightForWidth(width))
        self.move(
            (window.width() - self.width()) // 2, window.height() - self.height() - theme.px(56)
        )
        self.show()
        self.raise_()
        announce(self, text)
        self._timer.start(2200 + 35 * len(text))
