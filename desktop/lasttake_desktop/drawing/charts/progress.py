"""The charts of Progress: mastery, the calendar, and estimates against the truth."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from PySide6.QtCore import QPointF, QRectF

from lasttake_core.collection import EstimateBand
from lasttake_core.progress.figures import Bias
from lasttake_core.study.standing import Mastery
from lasttake_core.wording import counted, day_name
from lasttake_desktop.drawing.charts.chart import HEADER, Chart, Spot
from lasttake_desktop.drawing.charts.series import TALL
from lasttake_desktop.drawing.pictures import Canvas
from lasttake_desktop.widgets import theme
from lasttake_desktop.widgets.brush import LEFT, RIGHT, Brush, faded, text_width

_ROW, _KEY = 39, 18
_MASTERED = "Mastered: right, quick and lasting"
_CELL, _GUTTER, _MONTHS = 15, 32, 16
_TRUEST, _HIGHEST = 50, 60


class MasteryChart(Canvas):
    def __init__(self, parts: Mapping[str, Mastery]) -> None:
        spoken = ". ".join(f"{title}: {each}" for title, each in parts.items())
        super().__init__("Skills begun and mastered", _ROW * len(parts) + _KEY, spoken)
        self._parts = parts

    def paint(self, brush: Brush, width: float) -> None:
        colours = theme.colours()
        fills = {"Begun": faded(colours.accent, 0.4), _MASTERED: colours.accent}
        for place, (title, mastery) in enumerate(self._parts.items()):
            line = QRectF(0, place * _ROW, width, 20)
            counts = str(mastery)
            room = width - text_width(counts, 12) - 8
            brush.text(
                line, title, min(14, int(14 * room / text_width(title, 14))), colours.ink, LEFT
            )
            brush.text(line, counts, 12, colours.muted, RIGHT)
            bar = QRectF(0, line.bottom() + 2, width, 7)
            brush.box(bar, colours.sunken, 3.5)
            for count, fill in zip((mastery.begun, mastery.mastered), fills.values(), strict=True):
                if count:
                    brush.box(bar.adjusted(0, 0, width * (count / mastery.total - 1), 0), fill, 3.5)
        key = QRectF(0, len(self._parts) * _ROW, width, _KEY)
        for name, fill in fills.items():
            brush.box(QRectF(key.left(), key.center().y() - 4, 14, 7), fill, 3.5)
            brush.text(key.adjusted(19, 0, 0, 0), name, 12, colours.muted, LEFT)
            key.setLeft(key.left() + text_width(name, 12) + 34)


class CalendarChart(Chart):
    stride = 7

    def __init__(self, answers: Mapping[date, int], today: date, longest_run: int) -> None:
        caption = (
            f"You have answered {counted(sum(answers.values()), 'card')} on "
            f"{counted(len(answers), 'day')}. Your longest run is {counted(longest_run, 'day')}."
        )
        super().__init__("Study days", HEADER + _MONTHS + 7 * _CELL, caption)
        self._answers, self._today = answers, today

    def _days(self) -> list[date]:
        weeks = max(1, int((self.design_width - _GUTTER) // _CELL))
        count = 7 * (weeks - 1) + self._today.weekday() + 1
        return [self._today - timedelta(days=back) for back in reversed(range(count))]

    def _centre(self, place: int) -> QPointF:
        week, weekday = divmod(place, 7)
        return QPointF(_GUTTER + (week + 0.5) * _CELL, HEADER + _MONTHS + (weekday + 0.5) * _CELL)

    def spots(self) -> list[Spot]:
        return [
            Spot(
                self._centre(place),
                f"{day:%a} {day_name(day, year=True)}: "
                + counted(self._answers.get(day, 0), "answer"),
            )
            for place, day in enumerate(self._days())
        ]

    def plot(self, brush: Brush) -> None:
        colours, days = theme.colours(), self._days()
        busiest = max(self._answers.get(day, 1) for day in days)
        for place, day in enumerate(days):
            cell = QRectF(0, 0, _CELL - 3, _CELL - 3)
            cell.moveCenter(self._centre(place))
            answers = self._answers.get(day, 0)
            fill = (
                faded(colours.accent, 0.35 + 0.65 * answers / busiest)
                if answers
                else colours.sunken
            )
            brush.box(cell, fill, 3, colours.ink if day == self._today else None)
            if day.weekday() == 0 and day.day <= 7 and place < len(days) - 7:
                month = QRectF(cell.left(), HEADER, 40, _MONTHS - 3)
                brush.text(month, f"{day:%b}", 11, colours.muted, LEFT)
            if place in (0, 2, 4):
                name = QRectF(0, cell.top(), _GUTTER, cell.height())
                brush.text(name, f"{day:%a}", 11, colours.muted, LEFT)


class CalibrationChart(Chart):
    def __init__(self, bands: Sequence[EstimateBand], biases: Sequence[Bias]) -> None:
        worst = max(biases, key=lambda bias: abs(bias.points), default=None)
        caption = str(worst or "Above the dashed line, you give the underdog too much.")
        super().__init__("Your estimate against the truth", TALL, caption)
        self._bands = sorted(bands, key=lambda band: band.truth)

    def _at(self, truth: float, estimate: float) -> QPointF:
        area = self.area
        height = area.height() * min(estimate, _HIGHEST) / _HIGHEST
        return QPointF(area.left() + area.width() * truth / _TRUEST, area.bottom() - height)

    def spots(self) -> list[Spot]:
        return [
            Spot(
                self._at(band.truth, band.estimate),
                f"{'Long' if band.long_race else 'Short'} races: you said {band.estimate:.1f}% "
                f"for a true {band.truth:.1f}% ({counted(band.answers, 'answer')})",
            )
            for band in self._bands
        ]

    def plot(self, brush: Brush) -> None:
        colours = theme.colours()
        self.grid(brush, _HIGHEST, "{:.0f}%".format)
        self.foot(brush, "Underdog's true chance: 0%", f"{_TRUEST}%")
        brush.line([self._at(0, 0), self._at(_TRUEST, _TRUEST)], colours.muted, dashed=True)
        for band, spot in zip(self._bands, self.spots(), strict=True):
            _marker(brush, spot.at, band.long_race)
        for place, long_race in enumerate((True, False)):
            corner = self.area.topLeft() + QPointF(12 + 90 * place, 9)
            _marker(brush, corner, long_race)
            words = QRectF(corner.x() + 9, corner.y() - 8, 80, 16)
            brush.text(words, "Long races" if long_race else "Short races", 11, colours.muted, LEFT)


def _marker(brush: Brush, centre: QPointF, long_race: bool) -> None:
    if long_race:
        brush.disc(centre, 4.2, theme.colours().accent)
    else:
        brush.box(QRectF(centre.x() - 3.7, centre.y() - 3.7, 7.4, 7.4), theme.colours().warm, 1)
