"""The days studied, a week to a column."""

from collections.abc import Mapping
from datetime import date, timedelta

from PySide6.QtCore import QPointF, QRectF

from lasttake_core.text.wording import counted, day_name
from lasttake_desktop.charts.chart import HEADER, Chart, Spot
from lasttake_desktop.look import theme
from lasttake_desktop.look.brush import LEFT, Brush, faded

_CELL, _GUTTER, _MONTHS = 15, 32, 16


class CalendarChart(Chart):
    stride = 7

    def __init__(self, answers: Mapping[date, int], today: date) -> None:
        caption = f"{counted(len(answers), 'day')} of study"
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
