"""Fields, switches and pickers, each with an accessible name."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QPaintEvent, QValidator
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QProgressBar,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from lasttake_desktop.widgets import theme
from lasttake_desktop.widgets.brush import LEFT, painting, text_width
from lasttake_desktop.widgets.button import Button, is_enter
from lasttake_desktop.widgets.dialogs import Toast
from lasttake_desktop.widgets.layout import Box, column
from lasttake_desktop.widgets.text import label

_Key = QKeySequence.StandardKey


def _would_claim(event: QEvent, *keys: _Key) -> bool:
    """Whether Qt is asking if a field wants one of these keys for itself."""
    asking = event.type() == QEvent.Type.ShortcutOverride
    return asking and isinstance(event, QKeyEvent) and any(map(event.matches, keys))


class Field(QLineEdit):
    """While it is empty, it leaves the Undo and Redo keys to the window."""

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)

    def event(self, event: QEvent) -> bool:
        if _would_claim(event, _Key.Undo, _Key.Redo) and not self.text():
            return False
        return super().event(event)


class Switch(QCheckBox):
    def __init__(self, text: str, on: bool, action: Callable[[bool], object]) -> None:
        super().__init__(text)
        self.setChecked(on)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: action(self.isChecked()))

    def pick(self, on: bool) -> None:
        self.setChecked(on)

    def sizeHint(self) -> QSize:
        text = text_width(self.text(), theme.px(theme.BODY))
        return QSize(theme.px(50) + round(text) + 2, theme.px(28))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def hitButton(self, pos: QPoint) -> bool:
        return self.rect().contains(pos)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, px, on = theme.colours(), theme.px, self.isChecked()
        track = QRectF(px(3), (self.height() - px(20)) / 2, px(36), px(20))
        knob = QPointF(track.right() - px(10) if on else track.left() + px(10), track.center().y())
        with painting(self) as brush:
            brush.painter.setOpacity(1 if self.isEnabled() else 0.45)
            if self.hasFocus():
                brush.box(track.adjusted(-2, -2, 2, 2), None, px(12), colours.ink)
            brush.box(track, colours.accent if on else colours.line, px(10))
            brush.disc(knob, px(7), colours.on_accent if on else colours.muted)
            words = QRectF(px(48), 0, self.width(), self.height())
            brush.text(words, self.text(), px(theme.BODY), colours.ink, LEFT)


class Meter(QProgressBar):
    """Until it is given a maximum, it shows only that something is happening."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setTextVisible(False)
        self.setMaximum(0)

    def show_share(self, done: int, total: int) -> None:
        # Left to itself, setValue repaints the window there and then.
        self.setUpdatesEnabled(False)
        self.setRange(0, total)
        self.setValue(done)
        self.setUpdatesEnabled(True)


class Picker(QComboBox):
    """Picks one of some values, each shown by its label."""

    def __init__(
        self, name: str, options: Mapping[Any, str], action: Callable[[Any], object]
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMaxVisibleItems(14)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.offer(options)
        self.activated.connect(lambda: action(self.value))

    def offer(self, options: Mapping[Any, str]) -> None:
        self.clear()
        self._values = list(options)
        self.addItems(list(options.values()))

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def pick(self, value: object) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else 0)


class Stepper(QSpinBox):
    def __init__(
        self, name: str, limits: tuple[int, int], action: Callable[[int], object], unit: str = ""
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setRange(*limits)
        self.setSuffix(unit)
        self.setKeyboardTracking(False)
        self.valueChanged.connect(action)

    def event(self, event: QEvent) -> bool:
        return not _would_claim(event, _Key.Undo, _Key.Redo, _Key.Paste) and super().event(event)

    def validate(self, text: str, pos: int) -> tuple[QValidator.State, str, int]:
        """Every key goes in. Qt would drop the comma of "3,5" and keep 35."""
        digits = text.removeprefix(self.prefix()).removesuffix(self.suffix()).strip()
        is_whole = digits.isascii() and digits.isdecimal()
        fits = is_whole and self.minimum() <= float(digits) <= self.maximum()
        if fits or (text and text == self.specialValueText()):
            return QValidator.State.Acceptable, text, pos
        return QValidator.State.Intermediate, text, pos

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter on a refused number stops here, or the form would go ahead with the old one."""
        if is_enter(event) and not self.hasAcceptableInput():
            self._refuse()
            self.selectAll()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """Nor does a click on a button go ahead with it."""
        clicked = QApplication.focusWidget()
        if isinstance(clicked, Button) and event.reason() is Qt.FocusReason.MouseFocusReason:
            clicked.skips_next_press = not self.hasAcceptableInput()
        super().focusOutEvent(event)

    def fixup(self, text: str) -> str:
        """Qt asks this of text that is no value, and then goes back to the last one."""
        self._refuse()
        return text

    def _refuse(self) -> None:
        # A dialog's notices go to the window beneath it.
        window = (self.window().parentWidget() or self).window()
        if toast := window.findChild(Toast):
            toast.say(
                f"{self.accessibleName()}: not changed. "
                f"Type a whole number from {self.minimum()} to {self.maximum()}."
            )

    def pick(self, value: int, limits: tuple[int, int] | None = None) -> None:
        """Show a value without reporting it as the player's doing."""
        self.blockSignals(True)
        self.setRange(*limits or (self.minimum(), self.maximum()))
        self.setValue(value)
        self.blockSignals(False)


def captioned(control: QWidget) -> Box:
    """Under its own name."""
    return column(label(control.accessibleName(), "small"), control, gap=2)
