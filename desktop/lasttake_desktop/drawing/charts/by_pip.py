"""The equities of a race or a holding game, pip by pip."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil, floor

from PySide6.QtCore import QPointF, QRectF, Qt

from lasttake_core.analyser.edges import window_in_words
from lasttake_core.analyser.what_if import AtCount
from lasttake_core.backgammon.cube import CubeAction, best_action, best_action_label
from lasttake_core.position import Situation
from lasttake_core.wording import fixed, number
from lasttake_desktop.drawing.charts.by_score import verdict_colour
from lasttake_desktop.drawing.charts.chart import Chart, Spot
from lasttake_desktop.widgets import theme
from lasttake_desktop.widgets.brush import LEFT, RIGHT, Brush, faded, text_width

_HEIGHT, _NAMES, _LINE_NAMES = 148, 12, 30
# A take that is worse than this is drawn off the top.
_HIGHEST = 1.5
_WIDEST_COUNT = 25
# Each zone's name, and a shorter one for where it is narrow.
_NAMED: dict[CubeAction | None, tuple[CubeAction, ...]] = {
    CubeAction.NO_DOUBLE_TAKE: (CubeAction.NO_DOUBLE_TAKE,),
    CubeAction.DOUBLE_TAKE: (CubeAction.DOUBLE_TAKE, CubeAction.DOUBLE),
    CubeAction.DOUBLE_PASS: (CubeAction.DOUBLE_PASS, CubeAction.PASS),
    CubeAction.TOO_GOOD: (CubeAction.TOO_GOOD,),
}


class PipChart(Chart):
    def __init__(self) -> None:
        super().__init__("By pip", _HEIGHT)
        self.counts: Sequence[AtCount] = ()
        self._present, self._owned, self._scale = 0, False, (0.0, 1.0)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def clear(self, why: str = "Solving…") -> None:
        self.counts = ()
        self.retitle("By pip", why)

    def show_counts(self, counts: Sequence[AtCount], situation: Situation, *, yours: bool) -> None:
        """`yours` says that the count which varies is the bottom player's."""
        self.counts, self._owned = counts, situation.is_redouble
        self._present = [each.pips for each in counts].index(situation.position.pips)
        equities = [value for line in self._lines().values() for value in line]
        low, high = min(*equities, 0.9), max(min(max(equities), _HIGHEST), 1.1)
        high = max(high, *(each.truth.no_double for each in counts))
        self._scale = floor(10 * low) / 10, ceil(10 * high) / 10
        roller = situation.position.pips[0]
        caption = (
            f"The roller's equity by your count, with your opponent on {roller}"
            if yours
            else f"Your equity by your opponent's count, with you on {roller}"
        )
        self.retitle(window_in_words(counts, situation), caption)

    def first_read(self) -> int | None:
        return self._present if self.counts else None

    def spots(self) -> list[Spot]:
        return [
            Spot(self._at(place, each.truth.no_double), self._words(each))
            for place, each in enumerate(self.counts)
        ]

    def _words(self, count: AtCount) -> str:
        truth = count.truth
        verdict = best_action_label(truth, redouble=self._owned)
        equities = f"{fixed(truth.no_double)} if held"
        if truth.double_take is not None:
            equities += f", {fixed(truth.double_take)} if taken"
        return f"At {count.pips[1]}: {verdict}. Wins {truth.win:.1%}. Equity {equities}."

    @property
    def area(self) -> QRectF:
        """The zones' names stand above it, and the lines' beside it, where no line can run."""
        return super().area.adjusted(0, _NAMES - 4, -_LINE_NAMES, 0)

    def _lines(self) -> dict[CubeAction, list[float]]:
        truths = [each.truth for each in self.counts]
        return {
            CubeAction.NO_DOUBLE_TAKE: [truth.no_double for truth in truths],
            CubeAction.DOUBLE_TAKE: [t.double_take for t in truths if t.double_take is not None],
        }

    def _column(self, place: int) -> QRectF:
        area = self.area
        width = area.width() / len(self.counts)
        return QRectF(area.left() + place * width, area.top(), width, area.height())

    def _at(self, place: int, equity: float) -> QPointF:
        (low, high), area = self._scale, self.area
        y = area.bottom() - area.height() * (equity - low) / (high - low)
        return QPointF(self._column(place).center().x(), y)

    def plot(self, brush: Brush) -> None:
        if not self.counts:
            return
        self._zones(brush)
        self._axes(brush)
        colours, area = theme.colours(), self.area
        inks = {CubeAction.NO_DOUBLE_TAKE: colours.ink, CubeAction.DOUBLE_TAKE: colours.accent}
        for place, (action, line) in enumerate(self._lines().items()):
            if line:
                brush.painter.setClipRect(area)
                points = [self._at(*each) for each in enumerate(line)]
                brush.line(points, inks[action], 2, dashed=bool(place))
                brush.painter.setClipping(False)
                key = QPointF(area.right() + 8, area.center().y() + 18 - 36 * place)
                brush.line([key, key + QPointF(24, 0)], inks[action], 2, dashed=bool(place))
                words = QRectF(key.x(), key.y() - 17, _LINE_NAMES, 14)
                brush.text(words, ("Held", "Taken")[place], 11, inks[action], LEFT)

    def _zones(self, brush: Brush) -> None:
        colours = theme.colours()
        verdicts = enumerate(best_action(each.truth) for each in self.counts)
        for action, run in groupby(verdicts, key=lambda pair: pair[1]):
            places = [place for place, _ in run]
            zone = self._column(places[0]).united(self._column(places[-1])).adjusted(1, 0, -1, 0)
            brush.box(zone, faded(verdict_colour(action, colours), 0.13), 4)
            names = (each.label(redouble=self._owned) for each in _NAMED.get(action, ()))
            if name := next((each for each in names if text_width(each, 11) < zone.width()), ""):
                brush.label(QPointF(zone.center().x(), zone.top() - 8), name, 11, colours.muted)
        present = self._column(self._present)
        if present.width() > _WIDEST_COUNT:
            # Down over its count.
            present.adjust(0, 0, 0, 18)
        brush.box(present, None, 4, colours.warm, 1.2)

    def _axes(self, brush: Brush) -> None:
        colours, area = theme.colours(), self.area
        for equity in (self._scale[0], 1):
            y = self._at(0, equity).y()
            brush.text(
                QRectF(0, y - 8, area.left() - 7, 16), number(equity), 11, colours.muted, RIGHT
            )
        cash = self._at(0, 1).y()
        brush.line([QPointF(area.left(), cash), QPointF(area.right(), cash)], colours.muted, 0.8)
        every = ceil(_WIDEST_COUNT / self._column(0).width())
        for place, each in enumerate(self.counts):
            if (place - self._present) % every == 0:
                where = QPointF(self._column(place).center().x(), area.bottom() + 10)
                is_present = place == self._present
                ink = colours.warm if is_present else colours.muted
                brush.label(where, str(each.pips[1]), 11, ink, bold=is_present)
