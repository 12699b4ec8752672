"""A figure over time, as a line or as bars."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from lasttake_desktop.charts.chart import Chart, Spot, round_ceiling
from lasttake_desktop.look import theme
from lasttake_desktop.look.brush import Brush, faded

HEIGHT = 178
_MOST_DOTS = 32


class Sample(NamedTuple):
    # Its place along the time axis, in any unit.
    x: float
    value: float
    when: str
    note: str = ""
    comparable: bool = True


class _Series(Chart):
    def __init__(
        self,
        title: str,
        caption: str,
        samples: Sequence[Sample],
        show: Callable[[float], str],
        empty: str,
        *,
        least_top: float = 0,
        height: int = HEIGHT,
    ) -> None:
        super().__init__(title, height, caption)
        self._samples, self._show, self._empty = samples, show, empty
        self._top = round_ceiling(max([least_top, *(sample.value for sample in samples)]))

    def spots(self) -> list[Spot]:
        area = self.area
        return [
            Spot(
                QPointF(
                    area.left() + area.width() * self._share(sample),
                    area.bottom() - area.height() * sample.value / self._top,
                ),
                f"{sample.when}: {self._show(sample.value)}{sample.note}",
            )
            for sample in self._samples
        ]

    def _share(self, sample: Sample) -> float:
        raise NotImplementedError

    def _axes(self, brush: Brush) -> None:
        self.grid(brush, self._top, self._show if self._samples else lambda _: "")
        if not self._samples:
            self.say_empty(brush, self._empty)
        elif len(self._samples) > 1:
            self.foot(brush, self._samples[0].when, self._samples[-1].when)


class LineChart(_Series):
    def _share(self, sample: Sample) -> float:
        first, last = self._samples[0].x, self._samples[-1].x
        return (sample.x - first) / (last - first) if last > first else 0.5

    def plot(self, brush: Brush) -> None:
        self._axes(brush)
        accent, base = theme.colours().accent, self.area.bottom()
        points = [spot.at for spot in self.spots()]
        if len(points) > 1:
            under = [QPointF(points[0].x(), base), *points, QPointF(points[-1].x(), base)]
            brush.shape(under, faded(accent, 0.1))
            brush.line(points, accent, 2)
        for point in points if len(points) <= _MOST_DOTS else points[-1:]:
            brush.disc(point, 3.2, accent)
        if len(points) == 1:
            where = QPointF(points[0].x(), base + 12)
            brush.label(where, self._samples[0].when, 11, theme.colours().muted)


class BarChart(_Series):
    def _share(self, sample: Sample) -> float:
        return (sample.x + 0.5) / len(self._samples)

    def plot(self, brush: Brush) -> None:
        self._axes(brush)
        for sample, spot in zip(self._samples, self.spots(), strict=True):
            width = min(0.72 * self.area.width() / len(self._samples), 36)
            width *= 1 if sample.comparable else 0.25
            corner = QPointF(spot.at.x() + width / 2, self.area.bottom())
            brush.box(QRectF(spot.at - QPointF(width / 2, 0), corner), theme.colours().accent, 2)
