"""The race ruler: the opponent's counts, the zones of the cube, and the chance at each pip."""

from itertools import groupby
from math import ceil

from PySide6.QtCore import QPointF, QRectF

from lasttake_core.cards.pictures import Ruler, Zone
from lasttake_desktop.look import theme
from lasttake_desktop.look.brush import LEFT, Brush, faded, text_width
from lasttake_desktop.pictures.canvas import Canvas

_GUTTER = 36
_BAND_TOP, _BAND = 42, 24
_NARROWEST_LABEL = 25


class RulerView(Canvas):
    def __init__(self, ruler: Ruler) -> None:
        self._ruler = ruler
        self._zones = {
            zone: [tick.pips for tick in ticks]
            for zone, ticks in groupby(ruler.ticks, lambda tick: tick.zone)
        }
        spoken = ". ".join(
            f"{zone.label}: {run[0]} to {run[-1]}" for zone, run in self._zones.items()
        )
        super().__init__("Race ruler", 106 if ruler.true_pips is None else 126, spoken)

    def paint(self, brush: Brush, width: float) -> None:
        self._legend(brush, width)
        self._scale(brush)
        self._markers(brush, width)

    @property
    def _step(self) -> float:
        return (self.design_width - _GUTTER - 4) / len(self._ruler.ticks)

    def _x(self, pips: float) -> float:
        return _GUTTER + (pips - self._ruler.ticks[0].pips + 0.5) * self._step

    def _legend(self, brush: Brush, width: float) -> None:
        """Each zone has its own height as well as its own colour."""
        colours = theme.colours()
        looks = {
            Zone.NO_DOUBLE: (faded(colours.muted, 0.25), 0.35),
            Zone.OPTIONAL: (faded(colours.accent, 0.3), 0.5),
            Zone.DOUBLE: (faded(colours.accent, 0.6), 0.67),
            Zone.REDOUBLE: (faded(colours.accent, 1), 0.84),
            Zone.PASS: (faded(colours.bad, 0.8), 1),
        }
        left = 0.0
        for zone, run in self._zones.items():
            colour, share = looks[zone]
            for pips in run:
                cell = QRectF(self._x(pips - 0.5) + 0.7, 0, self._step - 1.4, _BAND * share)
                cell.moveBottom(_BAND_TOP + _BAND)
                brush.box(cell, colour, 2)
            brush.box(QRectF(left, 15 - 13 * share, 11, 13 * share), colour, 2)
            brush.text(QRectF(left + 15, 0, width, 18), zone.label, 12, colours.muted, LEFT)
            left += text_width(zone.label, 12) + 28

    def _scale(self, brush: Brush) -> None:
        colours, ruler = theme.colours(), self._ruler
        rows = _BAND_TOP + _BAND + 11, _BAND_TOP + _BAND + 28
        for y, name in zip(rows, ("Taker", "wins"), strict=True):
            brush.text(QRectF(0, y - 8, _GUTTER, 16), name, 11, colours.muted, LEFT)
        every = ceil(_NARROWEST_LABEL / self._step)
        for tick in ruler.ticks:
            if (tick.pips - ruler.opponent) % every == 0:
                here, x = tick.pips == ruler.opponent, self._x(tick.pips)
                chance = f"{tick.chance:.0f}" + "%" * here
                ink = colours.ink if here else colours.muted
                brush.label(QPointF(x, rows[0]), str(tick.pips), 12, colours.ink, bold=here)
                brush.label(QPointF(x, rows[1]), chance, 11, ink, bold=here)

    def _markers(self, brush: Brush, width: float) -> None:
        colours, ruler = theme.colours(), self._ruler

        def marker(pips: float, tip: float, way: int, text: str, colour: str) -> None:
            x, back = self._x(pips), tip + 9 * way
            brush.shape([QPointF(x, tip), QPointF(x - 6, back), QPointF(x + 6, back)], colour)
            length = text_width(text, 12, bold=True)
            side = 1 if x + 12 + length < width else -1
            centre = QPointF(x + side * (11 + length / 2), tip + 6 * way)
            brush.label(centre, text, 12, colour, bold=True)

        marker(ruler.opponent, _BAND_TOP - 3, -1, f"{ruler.roller} v {ruler.opponent}", colours.ink)
        if ruler.true_pips is not None:
            text = f"Taker truly wins {ruler.true_chance:.1f}%"
            marker(ruler.true_pips, _BAND_TOP + _BAND + 40, 1, text, colours.warm)
