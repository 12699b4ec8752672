"""The player's winning chance through a race, with their errors marked."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, Qt

from lasttake_core.game.referee import Entry
from lasttake_core.game.review import told
from lasttake_desktop.charts.chart import Chart, Spot
from lasttake_desktop.look import theme
from lasttake_desktop.look.brush import Brush


class RaceChart(Chart):
    def __init__(self, first_chance: float, entries: Sequence[Entry]) -> None:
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
