"""Where things lie on the board, in units of a hundredth of a point's width."""

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QTransform

from lasttake_core.backgammon.moves import OFF
from lasttake_core.backgammon.setup import BOTTOM, TOP
from lasttake_core.position import BAR

POINT = 100
CHECKER = 92
POINT_LENGTH = 450
TALLEST_STACK = 5
TALLEST_ON_BAR = 4
_RIM, _LANE, _STRIP, _BAND, _FIELD = 22, 106, 78, 50, 1080
_DIE, _BETWEEN_DICE = 88, 22
_HALF = 6 * POINT
_ARC_STEPS = 24

WIDTH = 2 * (2 * _RIM + _LANE + _HALF) + POINT
HEIGHT = 2 * (_STRIP + _BAND) + _FIELD
FRAME = QRectF(0, _STRIP, WIDTH, HEIGHT - 2 * _STRIP)
MIDDLE = HEIGHT / 2
_TOP, _BOTTOM = MIDDLE - _FIELD / 2, MIDDLE + _FIELD / 2


def fitted(size: QSizeF) -> QTransform:
    """Maps the board to the middle of an area, as large as fits."""
    scale = min(size.width() / WIDTH, size.height() / HEIGHT)
    left, top = (size.width() - scale * WIDTH) / 2, (size.height() - scale * HEIGHT) / 2
    return QTransform(scale, 0, 0, scale, left, top)


def strip(seat: int) -> QRectF:
    """The line with a player's name, count and score."""
    return QRectF(8, HEIGHT - _STRIP + 6 if seat == BOTTOM else 0, WIDTH - 16, _STRIP - 6)


class Geometry(Struct, frozen=True):
    """Points are given by seat, in that player's own numbering."""

    home_on_left: bool = False

    def half(self, *, home: bool) -> QRectF:
        centre = self._x((POINT + _HALF) / 2 * (1 if home else -1))
        return QRectF(centre - _HALF / 2, _TOP, _HALF, _FIELD)

    def tray(self, seat: int) -> QRectF:
        top = _BOTTOM - POINT_LENGTH - 50 if seat == BOTTOM else _TOP
        return QRectF(self._lane(home=True) - _LANE / 2, top, _LANE, POINT_LENGTH + 50)

    def cube_lane(self) -> QRectF:
        return QRectF(self._lane(home=False) - _LANE / 2, _TOP, _LANE, _FIELD)

    def cube(self, seat: int | None) -> QPointF:
        y = {BOTTOM: _BOTTOM - _LANE / 2, TOP: _TOP + _LANE / 2, None: MIDDLE}[seat]
        return QPointF(self._lane(home=False), y)

    def along(self, seat: int, point: int, distance: float) -> QPointF:
        """The place at this distance from the foot of a point. The bar fills from its middle."""
        if point == BAR:
            return QPointF(WIDTH / 2, MIDDLE + (distance + 40) * (-1 if seat == BOTTOM else 1))
        own = point if seat == BOTTOM else BAR - point
        column = own if own <= 12 else BAR - own
        x = self._x((6.5 - column + (0.5 if column <= 6 else -0.5)) * POINT)
        return QPointF(x, _BOTTOM - distance if own <= 12 else _TOP + distance)

    def checker(self, seat: int, point: int, place: int) -> QPointF:
        return self.along(seat, point, (place + 0.5) * CHECKER + 2)

    def resting(self, seat: int, point: int, place: int) -> QPointF:
        """Where a checker is seen, however tall its stack is. Point 0 is the tray."""
        if point == OFF:
            return self.tray(seat).center()
        return self.checker(seat, point, min(max(place, 0), TALLEST_STACK - 1))

    def dice(self, count: int) -> list[QRectF]:
        middle = self.half(home=True).center()
        left = middle.x() - (count * (_DIE + _BETWEEN_DICE) - _BETWEEN_DICE) / 2
        return [
            QRectF(left + place * (_DIE + _BETWEEN_DICE), middle.y() - _DIE / 2, _DIE, _DIE)
            for place in range(count)
        ]

    def number(self, point: int) -> QPointF:
        return self.along(BOTTOM, point, -_BAND / 2)

    def triangle(self, seat: int, point: int) -> list[QPointF]:
        foot, half = self.along(seat, point, 0), QPointF(POINT / 2 - 2, 0)
        return [foot - half, foot + half, self.along(seat, point, POINT_LENGTH)]

    def span(self, seat: int, first: int, last: int) -> QRectF:
        """The area of a run of points within one quadrant, or of the bar."""
        near, far = self.along(seat, first, 0), self.along(seat, last, _FIELD / 2 - 40)
        return QRectF(near, far).normalized().adjusted(-POINT / 2, 0, POINT / 2, 0)

    def place_at(self, where: QPointF) -> tuple[int, int] | None:
        """The bottom player's point (or BAR, or OFF) here, and the stack height that reaches it."""
        if any(self.tray(seat).contains(where) for seat in (BOTTOM, TOP)):
            return OFF, 0
        if not _TOP - _BAND <= where.y() <= _BOTTOM + _BAND:
            return None
        if abs(where.x() - WIDTH / 2) <= POINT / 2:
            return BAR, max(1, int((abs(where.y() - MIDDLE) - 40) // CHECKER) + 1)
        for point in range(1, 13) if where.y() > MIDDLE else range(13, BAR):
            if abs(self.along(BOTTOM, point, 0).x() - where.x()) <= POINT / 2:
                return point, int((_FIELD / 2 - abs(where.y() - MIDDLE)) // CHECKER) + 1
        return None

    def _lane(self, *, home: bool) -> float:
        return self._x((WIDTH / 2 - _RIM - _LANE / 2) * (1 if home else -1))

    def _x(self, towards_home: float) -> float:
        return WIDTH / 2 + (-towards_home if self.home_on_left else towards_home)


def arc(start: QPointF, bow: QPointF, end: QPointF) -> list[QPointF]:
    """A curve from start to end, drawn towards the bow."""
    shares = (step / _ARC_STEPS for step in range(_ARC_STEPS + 1))
    return [start * (1 - t) ** 2 + bow * 2 * t * (1 - t) + end * t**2 for t in shares]


def own_point(seat: int, bottom_point: int) -> int:
    """A point of the bottom player's in this seat's numbering, or the other way round."""
    return bottom_point if seat == BOTTOM or bottom_point in (OFF, BAR) else BAR - bottom_point
