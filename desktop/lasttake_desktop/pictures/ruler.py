"""The race ruler: a band of the cube's zones over a row of counts, with one count marked."""

from itertools import accumulate, groupby, pairwise

from PySide6.QtCore import QPointF, QRectF, Qt

from lasttake_core.cards.pictures import Ruler, Zone
from lasttake_core.text.numbers import number
from lasttake_desktop.look import theme
from lasttake_desktop.look.brush import CENTRE, LEFT, Brush, faded, text_width
from lasttake_desktop.pictures.canvas import Canvas

_GUTTER = 68
_BAND_TOP, _BAND, _ROW = 24, 32, 30
# In cells, where the scale skips to a far count.
_SKIP = 0.4
_WRAPPED = Qt.TextFlag.TextWordWrap.value


class RulerView(Canvas):
    def __init__(self, ruler: Ruler) -> None:
        self._ruler = ruler
        self._zones = [
            (zone, [tick.pips for tick in ticks])
            for zone, ticks in groupby(ruler.ticks, lambda tick: tick.zone)
        ]
        counts = [tick.pips for tick in ruler.ticks]
        strides = (1 if high - low == 1 else 1 + _SKIP for low, high in pairwise(counts))
        self._places = dict(zip(counts, accumulate(strides, initial=0.0), strict=True))
        self._foot = _BAND_TOP + _BAND + _ROW * (2 if ruler.chance_label else 1)
        zones = (f"{zone.label}: {run[0]} to {run[-1]}" for zone, run in self._zones)
        spoken = ". ".join((ruler.title, ruler.pips_label, *zones, ruler.mark_label))
        super().__init__("Race ruler", self._foot + 24, spoken)

    def paint(self, brush: Brush, width: float) -> None:
        brush.text(QRectF(0, 0, width, 18), self._ruler.title, 13, theme.colours().muted, LEFT)
        self._band(brush)
        self._mark(brush, width)
        self._rows(brush)

    def _cell(self, pips: int, top: float, height: float) -> QRectF:
        step = (self.design_width - _GUTTER - 1) / (max(self._places.values()) + 1)
        return QRectF(_GUTTER + self._places[pips] * step, top, step, height)

    def _band(self, brush: Brush) -> None:
        colours = theme.colours()
        fills = {
            Zone.OPTIONAL: faded(colours.accent, 0.12),
            Zone.DOUBLE: faded(colours.accent, 0.3),
            Zone.REDOUBLE: faded(colours.accent, 0.3),
            Zone.TAKE: faded(colours.accent, 0.3),
            Zone.PASS: faded(colours.bad, 0.25),
        }
        for zone, run in self._zones:
            first, last = (self._cell(pips, _BAND_TOP, _BAND) for pips in (run[0], run[-1]))
            area = first.united(last).adjusted(1, 0, -1, 0)
            brush.box(area, fills.get(zone, colours.sunken), 5)
            size = 13 if text_width(zone.label, 13) < area.width() - 4 else 11
            brush.text(area, zone.label, size, colours.ink, CENTRE | _WRAPPED)

    def _rows(self, brush: Brush) -> None:
        colours, ruler = theme.colours(), self._ruler
        rows = {ruler.pips_label: [str(tick.pips) for tick in ruler.ticks]}
        if ruler.chance_label:
            rows[ruler.chance_label] = [f"{number(tick.chance or 0, 1)}%" for tick in ruler.ticks]
        for place, (name, cells) in enumerate(rows.items()):
            top = _BAND_TOP + _BAND + place * _ROW
            brush.text(QRectF(0, top, _GUTTER - 4, _ROW), name, 11, colours.muted, LEFT | _WRAPPED)
            for tick, text in zip(ruler.ticks, cells, strict=True):
                cell, marked = self._cell(tick.pips, top, _ROW), tick.pips == ruler.mark
                brush.text(cell, text, 12 if place else 14, colours.ink, bold=marked)

    def _mark(self, brush: Brush, width: float) -> None:
        colours, ruler, top = theme.colours(), self._ruler, _BAND_TOP + _BAND + 3
        column = self._cell(ruler.mark, top, self._foot - top - 1)
        brush.box(column, colours.warm_wash, 5, colours.warm)
        half = text_width(ruler.mark_label, 13, bold=True) / 2
        centre = QPointF(min(column.center().x(), width - half - 1), self._foot + 11)
        brush.label(centre, ruler.mark_label, 13, colours.warm, bold=True)
