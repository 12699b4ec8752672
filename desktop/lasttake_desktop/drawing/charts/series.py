"""A figure over time: as a line against its target, or as bars."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt

from lasttake_core.play.referee import RaceDecision
from lasttake_core.play.review import told
from lasttake_core.wording import number
from lasttake_desktop.drawing.charts.chart import Chart, Spot, round_ceiling
from lasttake_desktop.widgets import theme
from lasttake_desktop.widgets.brush import RIGHT, Brush, faded

SHORT, _USUAL, TALL = 140, 178, 230
_MOST_DOTS, _TARGET_NAME = 32, 34


class Sample(Struct, frozen=True):
    # Its place along the time axis, in any unit.
    x: float
    value: float
    when: str
    # Replaces the bare value when it is read out.
    words: str = ""
    is_faint: bool = False


class _Series(Chart):
    # With more samples than this, only the first and the last are named along the foot.
    most_named = 1

    def __init__(
        self,
        title: str,
        caption: str,
        samples: Sequence[Sample],
        show: Callable[[float], str],
        empty: str,
        *,
        least_top: float = 0,
        target: float = 0,
        height: int = _USUAL,
        along: Sequence[Sample] = (),
    ) -> None:
        """`along` holds the samples of another chart, whose dates this one lines up with."""
        super().__init__(title, height, caption)
        self._samples, self._show, self._empty = samples, show, empty
        self._target, self._axis = target, along or samples
        self._top = round_ceiling(max(least_top, 1.2 * target, *(each.value for each in samples)))

    def spots(self) -> list[Spot]:
        area = self.area
        return [
            Spot(
                QPointF(area.left() + area.width() * self._share(sample), self._y(sample.value)),
                f"{sample.when}: {sample.words or self._show(sample.value)}",
            )
            for sample in self._samples
        ]

    def _y(self, value: float) -> float:
        return self.area.bottom() - self.area.height() * value / self._top

    def _share(self, sample: Sample) -> float:
        """How far along it lies. Unless overridden, each has a slot of its own."""
        return (sample.x + 0.5) / len(self._samples)

    def _axes(self, brush: Brush) -> None:
        self.grid(brush, self._top, self._show if self._samples else lambda _: "")
        if not self._samples:
            self.say_empty(brush, self._empty)
        elif len(self._axis) > self.most_named:
            self.foot(brush, self._axis[0].when, self._axis[-1].when)
        else:
            for sample, spot in zip(self._samples, self.spots(), strict=True):
                under = QPointF(spot.at.x(), self.area.bottom() + 12)
                brush.label(under, sample.when, 11, theme.colours().muted)


class LineChart(_Series):
    """By date, with a dashed line for its target if it has one."""

    def _share(self, sample: Sample) -> float:
        first, last = self._axis[0].x, self._axis[-1].x
        return (sample.x - first) / (last - first) if last > first else 0.5

    def plot(self, brush: Brush) -> None:
        self._axes(brush)
        if not self._samples:
            return
        colours, area = theme.colours(), self.area
        if self._target:
            y = self._y(self._target)
            ends = QPointF(area.left(), y), QPointF(area.right(), y)
            brush.line(ends, colours.warm, 1.4, dashed=True)
            # It is named on the title's line, where no line can run and the plot keeps its width.
            name = QRectF(area.right() - _TARGET_NAME, 4, _TARGET_NAME, 14)
            brush.text(name, "Target", 11, colours.warm, RIGHT)
            key = QPointF(name.left() - 22, name.center().y())
            brush.line([key, key + QPointF(16, 0)], colours.warm, 1.4, dashed=True)
        points = [spot.at for spot in self.spots()]
        brush.line(points, colours.accent, 2)
        for point in points if len(points) <= _MOST_DOTS else points[-1:]:
            brush.disc(point, 3.2, colours.accent)


class BarChart(_Series):
    """A few bars each show their value, so that a zero is not taken for a gap."""

    most_named = 7

    def plot(self, brush: Brush) -> None:
        self._axes(brush)
        colours = theme.colours()
        for sample, spot in zip(self._samples, self.spots(), strict=True):
            width = min(0.72 * self.area.width() / len(self._samples), 36)
            corner = QPointF(spot.at.x() + width / 2, self.area.bottom())
            fill = faded(colours.accent, 0.4) if sample.is_faint else colours.accent
            brush.box(QRectF(spot.at - QPointF(width / 2, 0), corner), fill, 2)
            if len(self._samples) <= self.most_named:
                brush.label(
                    spot.at - QPointF(0, 9),
                    number(sample.value, 1 if self._top >= 1 else 3),
                    12,
                    colours.ink,
                )


class RaceChart(Chart):
    def __init__(self, first_chance: float, entries: Sequence[RaceDecision]) -> None:
        super().__init__(
            "Your chance, turn by turn", 170, "A cross is an error. Pick any turn to see its board."
        )
        self._first, self.entries = first_chance, entries
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def _at(self, place: int, chance: float) -> QPointF:
        area = self.area
        across = area.width() * place / max(len(self.entries), 1)
        return QPointF(area.left() + across, area.bottom() - area.height() * chance)

    def spots(self) -> list[Spot]:
        return [
            Spot(self._at(place, entry.chance), f"{entry.chance:.1%}.  {told(entry)}")
            for place, entry in enumerate(self.entries, 1)
        ]

    def plot(self, brush: Brush) -> None:
        colours, spots = theme.colours(), self.spots()
        self.grid(brush, 100, "{:.0f}%".format)
        self.foot(brush, "Start", "End")
        brush.line([self._at(0, self._first), *(spot.at for spot in spots)], colours.accent, 2)
        for spot, entry in zip(spots, self.entries, strict=True):
            if entry.is_error:
                brush.disc(spot.at, 7, colours.bad)
                brush.label(spot.at, "×", 13, colours.surface, bold=True)
