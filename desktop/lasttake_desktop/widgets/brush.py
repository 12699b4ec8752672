"""The few strokes that every board, picture and chart is painted with."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetricsF, QPaintDevice, QPainter, QPen, QPolygonF

from lasttake_desktop.widgets import theme

_MIDDLE = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextDontClip.value
CENTRE = _MIDDLE | Qt.AlignmentFlag.AlignHCenter.value
LEFT = _MIDDLE | Qt.AlignmentFlag.AlignLeft.value
RIGHT = _MIDDLE | Qt.AlignmentFlag.AlignRight.value
_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0))
_NO_FILL, _NO_EDGE = QBrush(), QPen(Qt.PenStyle.NoPen)


def faded(colour: str, opacity: float) -> str:
    """Colours are "#rrggbb", or "#aarrggbb" once faded."""
    return f"#{round(255 * opacity):02x}{colour[1:]}"


@lru_cache(maxsize=2048)
def text_width(text: str, size: int, *, bold: bool = False) -> float:
    return QFontMetricsF(theme.font(size, bold=bold)).horizontalAdvance(text)


@contextmanager
def painting(device: QPaintDevice) -> Iterator["Brush"]:
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        yield Brush(painter)


class Brush:
    def __init__(self, painter: QPainter) -> None:
        self.painter = painter

    def box(
        self,
        rect: QRectF,
        fill: str | None,
        radius: float = 0,
        edge: str | None = None,
        width: float = 1,
    ) -> None:
        self._use(fill, edge, width)
        self.painter.drawRoundedRect(rect, radius, radius)

    def disc(
        self,
        centre: QPointF,
        radius: float,
        fill: str | None,
        edge: str | None = None,
        width: float = 1,
    ) -> None:
        self._use(fill, edge, width)
        self.painter.drawEllipse(centre, radius, radius)

    def shape(self, corners: Sequence[QPointF], fill: str) -> None:
        self._use(fill, None, 0)
        self.painter.drawPolygon(QPolygonF(corners))

    def line(
        self, points: Sequence[QPointF], colour: str, width: float = 1, *, dashed: bool = False
    ) -> None:
        self._use(None, colour, width, dashed)
        self.painter.drawPolyline(QPolygonF(points))

    def text(
        self,
        rect: QRectF,
        text: str,
        size: int,
        colour: str,
        align: int = CENTRE,
        *,
        bold: bool = False,
    ) -> None:
        self.painter.setFont(theme.font(size, bold=bold))
        self.painter.setPen(_pen(colour))
        self.painter.drawText(rect, align, text)

    def label(
        self, centre: QPointF, text: str, size: int, colour: str, *, bold: bool = False
    ) -> None:
        self.text(QRectF(centre.x() - 1, centre.y() - 1, 2, 2), text, size, colour, bold=bold)

    def pill(self, centre: QPointF, text: str, size: int, fill: str, ink: str) -> None:
        rect = QRectF(0, 0, text_width(text, size, bold=True) + size * 1.1, size * 1.65)
        rect.moveCenter(centre)
        self.box(rect, fill, rect.height() / 2)
        self.text(rect, text, size, ink, bold=True)

    def spots(self, face: QRectF, count: int, ink: str) -> None:
        """Those of a die."""
        for x, y in (*_CORNERS[: count // 2 * 2], *[(0, 0)] * (count % 2)):
            self.disc(
                face.center() + QPointF(x, y) * 0.245 * face.width(), 0.09 * face.width(), ink
            )

    def _use(self, fill: str | None, edge: str | None, width: float, dashed: bool = False) -> None:
        self.painter.setBrush(_NO_FILL if fill is None else _fill(fill))
        self.painter.setPen(_NO_EDGE if edge is None else _pen(edge, width, dashed))


@lru_cache(maxsize=512)
def _fill(colour: str) -> QBrush:
    return QBrush(QColor(colour))


@lru_cache(maxsize=512)
def _pen(colour: str, width: float = 1, dashed: bool = False) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
