"""The keyboard and screen readers: roles, announcements, and keys that are held down."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QAccessibleInterface,
    QGuiApplication,
    QKeyEvent,
    QWindow,
)
from PySide6.QtWidgets import QAccessibleWidget, QWidget

Role = QAccessible.Role
# No finger lets a key go and presses it again this quickly.
_REPEAT_GAP_MS = 1
_ACTING = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space, Qt.Key.Key_Escape)


def give_roles() -> None:
    """A widget's `accessible_role` is then its role. VoiceOver skips a widget that has none."""
    QAccessible.installFactory(_interface_of)


def _interface_of(_class_name: str, widget: QObject) -> QAccessibleInterface | None:
    role = getattr(widget, "accessible_role", None)
    return QAccessibleWidget(widget, role) if role and isinstance(widget, QWidget) else None


def announce(widget: QWidget, news: str) -> None:
    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, news))


class HeldKeys(QObject):
    """Letters, and the keys that move or delete, still repeat.

    On a busy X11 machine Qt reports a repeat as a release and a fresh press at the same moment.
    """

    def __init__(self, app: QGuiApplication) -> None:
        super().__init__(app)
        self._released = (0, 0)
        # A filter on the application itself would put every event of every widget through Python.
        app.focusWindowChanged.connect(self._watch)

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.KeyRelease:
            self._released = (event.nativeScanCode(), event.timestamp())
            return False
        if _acts(event) and self._is_repeat(event):
            # Qt asks first whether the key may be a shortcut, and accepting says no.
            event.accept()
            return True
        return False

    def _is_repeat(self, press: QKeyEvent) -> bool:
        code, released_at = self._released
        # Synthetic keys have no scan code, and may come at any speed.
        same_key = code != 0 and code == press.nativeScanCode()
        at_once = 0 <= press.timestamp() - released_at <= _REPEAT_GAP_MS
        return press.isAutoRepeat() or (same_key and at_once)


def _acts(press: QKeyEvent) -> bool:
    is_function_key = Qt.Key.Key_F1 <= press.key() <= Qt.Key.Key_F12
    return press.key() in _ACTING or is_function_key or press.text().isdecimal()
