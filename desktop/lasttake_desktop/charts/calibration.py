"""Estimated against true chance."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF

from lasttake_core.collection import EstimateBand
from lasttake_core.stats.progress import Bias
from lasttake_core.text.wording import counted
from lasttake_desktop.charts.chart import Chart, Spot
from lasttake_desktop.charts.series import TALL
from lasttake_desktop.look import theme
from lasttake_desktop.look.brush import LEFT, Brush

_TRUEST, _HIGHEST = 50, 60


class CalibrationChart(Chart):
    def __init__(self, bands: Sequence[EstimateBand], biases: Sequence[Bias]) -> None:
        worst = max(biases, key=lambda bias: abs(bias.points), default=None)
        caption = str(worst or "Above the dashed line, you rate the trailer too high.")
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
        self.foot(brush, "Trailer's true chance: 0%", f"{_TRUEST}%")
        brush.line([self._at(0, 0), self._at(_TRUEST, _TRUEST)], colours.muted, dashed=True)
        for band, spot in zip(self._bands, self.spots(), strict=True):
            _marker(brush, spot.at, band.long_race)
        for place, long_race in enumerate((True, False)):
            corner = self.area.topLeft() + QPointF(12 + 90 * place, 13)
            _marker(brush, corner, long_race)
            words = QRectF(corner.x() + 9, corner.y() - 8, 80, 16)
            brush.text(words, "Long races" if long_race else "Short races", 11, colours.muted, LEFT)


def _marker(brush: Brush, centre: QPointF, long_race: bool) -> None:
    if long_race:
        brush.disc(centre, 4.2, theme.colours().accent)
    else:
        brush.box(QRectF(centre.x() - 3.7, centre.y() - 3.7, 7.4, 7.4), theme.colours().warm, 1)
