"""A race's verdict at every score, shaded by how clear it is."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, Qt

from lasttake_core.analyser.what_if import GRID_AWAY, Away, margin
from lasttake_core.backgammon.cube import CubeAction, best_action, best_action_label
from lasttake_core.solver import Truth
from lasttake_core.wording import fixed
from lasttake_desktop.drawing.charts.chart import HEADER, Chart, Spot
from lasttake_desktop.widgets import theme
from lasttake_desktop.widgets.brush import LEFT, Brush, faded

_AWAY = range(2, GRID_AWAY + 1)
_ROW, _GUTTER = 21, 70
# A margin this wide gets the deepest shade.
_CLEAR = 0.2
_SHORT = {
    CubeAction.NO_DOUBLE_TAKE: ("ND", "NR"),
    CubeAction.DOUBLE_TAKE: ("D/T", "R/T"),
    CubeAction.DOUBLE_PASS: ("D/P", "R/P"),
    CubeAction.TOO_GOOD: ("TG", "TG"),
}


def verdict_colour(action: CubeAction | None) -> str:
    colours = theme.colours()
    by_action: dict[CubeAction | None, str] = {
        CubeAction.DOUBLE_TAKE: colours.accent,
        CubeAction.DOUBLE_PASS: colours.bad,
        CubeAction.TOO_GOOD: colours.warm,
    }
    return by_action.get(action, colours.muted)


class ScoreGrid(Chart):
    """A row for each score of the bottom player's, and a column for each of the other's."""

    stride = len(_AWAY)
    # In the order of the spots.
    scores = tuple((yours, theirs) for theirs in _AWAY for yours in _AWAY)

    def __init__(self) -> None:
        super().__init__("By score", HEADER + _ROW * (len(_AWAY) + 1) - 4)
        self.truths: Mapping[Away, Truth] = {}
        self._present: Away | None = None
        self._owned = False
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def clear(self) -> None:
        self.truths = {}
        self.retitle("By score", "Solving…")

    def show_truths(self, truths: Mapping[Away, Truth], present: Away, *, owned: bool) -> None:
        self.truths, self._present, self._owned = truths, present, owned
        self.retitle(
            "By score", "The deeper the shade, the clearer it is. Pick a score to go there."
        )

    def first_read(self) -> int | None:
        if not self.truths:
            return None
        return self.scores.index(self._present) if self._present in self.scores else 0

    def spots(self) -> list[Spot]:
        scores = self.scores if self.truths else ()
        return [Spot(self._cell(away).center(), self._words(away)) for away in scores]

    def _words(self, away: Away) -> str:
        truth = self.truths[away]
        verdict = best_action_label(truth, redouble=self._owned)
        by = f", by {fixed(margin(truth))}" if best_action(truth) else ""
        return f"You {away[0]}-away, your opponent {away[1]}-away: {verdict}{by}"

    def _cell(self, away: Away) -> QRectF:
        width = (self.design_width - _GUTTER - 2) / len(_AWAY)
        row, column = (each - _AWAY[0] for each in away)
        return QRectF(_GUTTER + column * width, HEADER - 6 + (row + 1) * _ROW, width, _ROW)

    def plot(self, brush: Brush) -> None:
        colours = theme.colours()
        for away in _AWAY:
            brush.text(self._cell((1, away)), f"v {away}", 12, colours.muted)
            line = self._cell((away, 2))
            line.setLeft(0)
            brush.text(line, f"You {away}-away", 11, colours.muted, LEFT)
        for score, truth in self.truths.items():
            cell, action = self._cell(score).adjusted(1, 1, -1, -1), best_action(truth)
            depth = min(margin(truth) / _CLEAR, 1) if action else 0
            brush.box(cell, faded(verdict_colour(action), 0.07 + 0.43 * depth), 4)
            is_present = score == self._present
            words = _SHORT[action][self._owned] if action else "–"
            brush.text(cell, words, 12, colours.ink, bold=is_present)
            if is_present:
                brush.box(cell, None, 4, colours.warm, 2)

    def paint_cursor(self, brush: Brush, at: QPointF) -> None:
        cell = self._cell(self.scores[0])
        cell.moveCenter(at)
        brush.box(cell, None, 5, theme.colours().ink, 1.4)
