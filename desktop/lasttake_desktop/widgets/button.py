"""The push button, and the key that presses it."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

_ENTER = "  ↵"
_ARROWS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right)


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Button(QPushButton):
    """Enter presses it as Space does, and a held key presses it only once."""

    # The press that is coming has only ended the typing of a number that was refused.
    skips_next_press = False

    def __init__(self, text: str, action: Callable[[], object] | None, role: str = "") -> None:
        super().__init__(text.replace("&", "&&"))
        self.setProperty("role", role)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        if role == "quiet":
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if action:
            self.clicked.connect(lambda: action())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Qt would move the focus, and the next Enter would press some other button.
        if event.key() in _ARROWS and not self.isCheckable():
            event.ignore()
        elif not is_enter(event):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.skips_next_press:
            super().mousePressEvent(event)
        self.skips_next_press = False


class EnterButton(Button):
    """The main button of a screen. It shows the Enter key for just as long as that presses it."""

    def __init__(
        self, text: str, action: Callable[[], object], form: QWidget | None = None
    ) -> None:
        """A `form` passes on an Enter from any of its controls that is not a button."""
        super().__init__(text + _ENTER, action, "primary")
        self._words, self._form, self._key = text, form, _ENTER
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow)

    def relabel(self, text: str) -> None:
        self._words = text
        self.setText(text + self._key)

    def sizeHint(self) -> QSize:
        """The same with the key and without, so that nothing beside it moves."""
        hidden = self.fontMetrics().horizontalAdvance(_ENTER.removeprefix(self._key))
        return super().sizeHint() + QSize(hidden, 0)

    def _follow(self, _old: QWidget | None, focus: QWidget | None) -> None:
        if focus is None or focus.window() is not self.window():
            return
        is_in_form = self._form is not None and self._form.isAncestorOf(focus)
        is_passed_on = is_in_form and not isinstance(focus, Button)
        self._key = _ENTER if focus is self or is_passed_on else ""
        self.relabel(self._words)
