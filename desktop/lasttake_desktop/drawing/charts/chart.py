"""The base of the charts: a title, values that can be read by mouse or keyboard, and axes."""

from collections.abc import Callable, Sequence
from math import ceil, floor, log10

from msgspec import Struct
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from lasttake_desktop.drawing.pictures import Canvas
from lasttake_desktop.widgets import theme
from lasttake_desktop.widgets.brush import LEFT, RIGHT, Brush, text_width
from lasttake_desktop.widgets.button import is_enter

HEADER = 48
_AXIS, _FOOT = 42, 20


class Spot(Struct, frozen=True):
    """A value on a chart, and the words that give it."""

    at: QPointF
    words: str


def round_ceiling(value: float) -> float:
    """The top of an axis: a round number whose half is round too."""
    if value <= 0:
        return 1
    unit = 10.0 ** floor(log10(value))
    return min(step * unit for step in (1, 2, 3, 4, 6, 8, 10) if step >= ceil(value / unit - 1e-9))


def _fitting(text: str, size: int, width: float, *, bold: bool = False) -> int:
    """The size of type, made smaller if the text would not fit."""
    return max(9, min(size, int(size * width / max(text_width(text, size, bold=bold), 1))))


class Chart(Canvas):
    """The line under its title reads out the spot under the mouse or the keyboard's cursor."""

    # The place of a spot that has been clicked, or chosen with Enter.
    picked = Signal(int)
    # How many spots Left and Right move by. Up and Down move by one.
    stride = 1

    def __init__(self, title: str, height: float, caption: str = "") -> None:
        super().__init__(title, height, caption)
        self._title, self._caption = title, caption
        self._chosen: int | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def retitle(self, title: str, caption: str, *, keep_cursor: bool = False) -> None:
        """Its values have changed."""
        self._title, self._caption = title, caption
        self.setAccessibleName(title)
        if not keep_cursor:
            self._chosen = self.first_read() if self.hasFocus() else None
        self.setAccessibleDescription(self.subtitle)
        self.update()

    def first_read(self) -> int | None:
        """Where the keyboard's cursor starts."""
        return len(self.spots()) - 1 if self.spots() else None

    def spots(self) -> Sequence[Spot]:
        raise NotImplementedError

    def plot(self, brush: Brush) -> None:
        raise NotImplementedError

    @property
    def area(self) -> QRectF:
        """Inside the axes."""
        height = self.design_height - HEADER - _FOOT - 6
        return QRectF(_AXIS, HEADER + 6, self.design_width - _AXIS - 12, height)

    @property
    def subtitle(self) -> str:
        return self._caption if self._chosen is None else self.spots()[self._chosen].words

    def paint(self, brush: Brush, width: float) -> None:
        colours = theme.colours()
        size = _fitting(self._title, 15, width, bold=True)
        brush.text(QRectF(0, 0, width, 22), self._title, size, colours.ink, LEFT, bold=True)
        ink = colours.muted if self._chosen is None else colours.accent
        size = _fitting(self.subtitle, 13, width)
        brush.text(QRectF(0, 23, width, 18), self.subtitle, size, ink, LEFT)
        self.plot(brush)
        if self._chosen is not None:
            self.paint_cursor(brush, self.spots()[self._chosen].at)

    def paint_cursor(self, brush: Brush, at: QPointF) -> None:
        brush.disc(at, 7, None, theme.colours().ink, 1.6)

    def grid(self, brush: Brush, top: float, label: Callable[[float], str]) -> None:
        colours, area = theme.colours(), self.area
        for share in (0, 0.5, 1):
            y = area.bottom() - share * area.height()
            brush.line([QPointF(area.left(), y), QPointF(area.right(), y)], colours.line)
            brush.text(
                QRectF(0, y - 8, _AXIS - 7, 16), label(share * top), 11, colours.muted, RIGHT
            )

    def foot(self, brush: Brush, left: str, right: str) -> None:
        area = self.area
        line = QRectF(area.left(), area.bottom() + 3, area.width(), _FOOT - 3)
        brush.text(line, left, 11, theme.colours().muted, LEFT)
        brush.text(line, right, 11, theme.colours().muted, RIGHT)

    def say_empty(self, brush: Brush, text: str) -> None:
        brush.text(
            self.area.adjusted(0, 0, 0, -self.area.height() / 2), text, 13, theme.colours().muted
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        mouse = event.position() / self.zoom
        weight = 1 if self.stride > 1 else 0.1
        gaps = [
            abs(s.at.x() - mouse.x()) + weight * abs(s.at.y() - mouse.y()) for s in self.spots()
        ]
        self._choose(gaps.index(min(gaps)) if gaps and mouse.y() > HEADER else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if self._chosen is not None:
            self.picked.emit(self._chosen)

    def leaveEvent(self, event: QEvent) -> None:
        self._choose(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._choose(self.first_read())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._choose(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        count = len(self.spots())
        move = {
            Qt.Key.Key_Left: -self.stride,
            Qt.Key.Key_Right: self.stride,
            Qt.Key.Key_Up: -1,
            Qt.Key.Key_Down: 1,
            Qt.Key.Key_Home: -count,
            Qt.Key.Key_End: count,
        }.get(Qt.Key(event.key()))
        if move and count:
            self._choose(min(max((self._chosen or 0) + move, 0), count - 1))
        elif is_enter(event) and self._chosen is not None:
            self.picked.emit(self._chosen)
        else:
            super().keyPressEvent(event)

    def _choose(self, chosen: int | None) -> None:
        if chosen != self._chosen:
            self._chosen = chosen
            self.setAccessibleDescription(self.subtitle)
            self.update()
