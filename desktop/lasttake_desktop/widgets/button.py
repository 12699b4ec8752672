"""The push button, and the key that presses it."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPaintEvent, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QPushButton,
    QStyle,
    QStyleOptionButton,
    QWidget,
)

from lasttake_desktop.widgets import theme
from lasttake_desktop.widgets.brush import Brush, faded, painting, text_width

ENTER = "Enter"
_KEY_TEXT, _KEY_HEIGHT, _KEY_PADDING, _KEY_GAP = 11, 19, 6, 8
_ARROWS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right)


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Button(QPushButton):
    """Enter presses it as Space does, and a held key presses it only once."""

    # The press that is coming has only ended the typing of a number that was refused.
    skips_next_press = False

    def __init__(
        self, text: str, action: Callable[[], object] | None, role: str = "", key: str = ""
    ) -> None:
        """`key` names the key that presses it, which is drawn as a key cap."""
        super().__init__(text.replace("&", "&&"))
        self.key, self.shows_key = key, True
        self.setAccessibleDescription(f"Key: {key}" if key else "")
        self.setProperty("role", role)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        if role == "quiet":
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if action:
            self.clicked.connect(lambda: action())

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(self._key_room, 0)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    @property
    def _key_room(self) -> int:
        width = text_width(self.key, _KEY_TEXT) + 2 * _KEY_PADDING + _KEY_GAP
        return theme.px(width) if self.key else 0

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self.key and self.shows_key):
            super().paintEvent(event)
            return
        option, room = QStyleOptionButton(), self._key_room
        self.initStyleOption(option)
        inside = self.style().subElementRect(QStyle.SubElement.SE_PushButtonContents, option, self)
        # An option's key leads, as in a numbered list.
        leads = self.property("role") == "option"
        cap = QRectF(0, 0, room - theme.px(_KEY_GAP), theme.px(_KEY_HEIGHT))
        cap.moveCenter(QRectF(self.rect()).center())
        cap.moveLeft(inside.left() if leads else inside.right() - cap.width())
        with painting(self) as brush:
            draw = self.style().drawControl
            draw(QStyle.ControlElement.CE_PushButtonBevel, option, brush.painter, self)
            option.rect = inside.adjusted(room * leads, 0, -room * (not leads), 0)
            draw(QStyle.ControlElement.CE_PushButtonLabel, option, brush.painter, self)
            self._paint_key(brush, cap)

    def _paint_key(self, brush: Brush, cap: QRectF) -> None:
        colours = theme.colours()
        is_filled = self.property("role") in ("primary", "hero") and self.isEnabled()
        ink = colours.on_accent if is_filled else colours.muted
        brush.box(cap.adjusted(0.5, 0.5, -0.5, -0.5), faded(ink, 0.08), 4, faded(ink, 0.6))
        brush.text(cap, self.key, theme.px(_KEY_TEXT), ink)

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
        self,
        text: str,
        action: Callable[[], object],
        form: QWidget | None = None,
        role: str = "primary",
    ) -> None:
        """A `form` passes on an Enter from any of its controls that is not a button."""
        super().__init__(text, action, role, ENTER)
        self._form = form
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow)

    def _follow(self, _old: QWidget | None, focus: QWidget | None) -> None:
        if focus is None or focus.window() is not self.window():
            return
        is_in_form = self._form is not None and self._form.isAncestorOf(focus)
        is_passed_on = is_in_form and not isinstance(focus, Button)
        self.shows_key = focus is self or is_passed_on
        self.update()


def keyed(text: str, action: Callable[[], object], key: str, role: str = "") -> Button:
    button = Button(text, action, role, key)
    QShortcut(QKeySequence(key), button, button.click).setAutoRepeat(False)
    return button
