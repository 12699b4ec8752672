"""The first double and the last take at every score, shaded by this race's verdict there."""

from PySide6.QtCore import QPointF, QRectF, Qt

from lasttake_core.analyser.grid import Grid
from lasttake_core.analyser.what_if import FURTHEST, GRID_AWAY, Away, margin
from lasttake_core.backgammon.cube import EVERY_ACTION, CubeAction, best_action
from lasttake_desktop.drawing.charts.chart import HEADER, Chart, Spot
from lasttake_desktop.widgets import theme
from lasttake_desktop.widgets.brush import LEFT, Brush, faded, text_width
from lasttake_desktop.widgets.colours import Colours

TITLE = "The last take at every score"
_ROW, _GUTTER, _TOP = 18, 40, HEADER - 6
# A margin this wide gets the deepest shade.
_CLEAR = 0.2
# For a cell with no counts to show.
_SHORT = {
    CubeAction.NO_DOUBLE_TAKE: "Wait",
    CubeAction.DOUBLE_TAKE: "Take",
    CubeAction.DOUBLE_PASS: "Pass",
    CubeAction.TOO_GOOD: "Play on",
}


def verdict_colour(action: CubeAction | None, colours: Colours) -> str:
    by_action: dict[CubeAction | None, str] = {
        CubeAction.DOUBLE_TAKE: colours.accent,
        CubeAction.DOUBLE_PASS: colours.bad,
        CubeAction.TOO_GOOD: colours.warm,
    }
    return by_action.get(action, colours.muted)


def grid_height(longest: int) -> float:
    """With the key, and the row of the opponent's scores."""
    return _ROW * (longest + 1)


def _cell(grid: Grid, away: Away, width: float) -> QRectF:
    across = (width - _GUTTER - 1) / len(grid.span)
    row, column = (each - grid.span[0] for each in away)
    return QRectF(_GUTTER + column * across, (row + 2) * _ROW, across, _ROW)


def paint_grid(brush: Brush, grid: Grid, width: float, colours: Colours) -> None:
    """A row for each score of the bottom player's, and a column for each of the other's."""
    brush.text(QRectF(0, _ROW, _GUTTER, _ROW), "Away", 11, colours.muted, LEFT)
    for yours in grid.span:
        brush.text(_cell(grid, (1, yours), width), f"v {yours}", 11, colours.muted)
        line = QRectF(0, _cell(grid, (yours, 2), width).top(), _GUTTER, _ROW)
        brush.text(line, f"You {yours}", 11, colours.muted, LEFT)
        for theirs in grid.span:
            area = _cell(grid, (yours, theirs), width).adjusted(1, 1, -1, -1)
            _paint_cell(brush, grid, (yours, theirs), area, colours)
    if grid.in_play:
        brush.box(_cell(grid, grid.in_play, width), None, 4, colours.warm, 2)
    _paint_key(brush, grid, QRectF(0, 0, width, _ROW - 2), colours)


def _paint_cell(brush: Brush, grid: Grid, away: Away, area: QRectF, colours: Colours) -> None:
    truth, edges = grid.truths.get(away), grid.edges.get(away)
    action = best_action(truth) if truth else None
    depth = min(margin(truth) / _CLEAR, 1) if truth and action else 0
    brush.box(area, faded(verdict_colour(action, colours), 0.07 + 0.36 * depth), 3)
    if edges and (edges.double_from or edges.take_until):
        first, last = f"{edges.figures[0]}/", edges.figures[1]
        # One size for the whole grid.
        widest = text_width(
            "100/100" if grid.count + FURTHEST // 2 > 99 else "00/00", 12, bold=True
        )
        size = max(min(12, int(12 * (area.width() - 3) / widest)), 8)
        widths = text_width(first, size), text_width(last, size, bold=True)
        line = area.adjusted((area.width() - sum(widths)) / 2, 0, 0, 0)
        brush.text(line, first, size, colours.ink, LEFT)
        brush.text(line.adjusted(widths[0], 0, 0, 0), last, size, colours.ink, LEFT, bold=True)
    else:
        # With no edge in reach, the verdict is all that there is to say.
        verdict = _SHORT[action] if action else "–"
        brush.text(area, verdict if edges and truth else "…", 11, colours.muted)


def _paint_key(brush: Brush, grid: Grid, line: QRectF, colours: Colours) -> None:
    shown = set(map(best_action, grid.truths.values()))
    if not shown - {None}:
        return
    lead = f"The verdict at {grid.count} pips:"
    brush.text(line, lead, 11, colours.muted, LEFT)
    line.setLeft(text_width(lead, 11) + 10)
    for action in filter(shown.__contains__, EVERY_ACTION):
        name = action.label(redouble=grid.is_redouble) if len(shown) < 4 else _SHORT[action]
        swatch = QRectF(line.left(), line.center().y() - 5, 10, 10)
        brush.box(swatch, faded(verdict_colour(action, colours), 0.4), 2)
        brush.text(line.adjusted(13, 0, 0, 0), name, 11, colours.muted, LEFT)
        line.setLeft(line.left() + text_width(name, 11) + 22)


class ScoreGrid(Chart):
    def __init__(self) -> None:
        super().__init__(TITLE, _TOP + grid_height(GRID_AWAY))
        self.shown: Grid | None = None
        # In the order of the spots.
        self.scores: list[Away] = []
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_grid(self, grid: Grid) -> None:
        is_further_along = self.shown is not None and self.shown.bench == grid.bench
        self.shown, self.stride = grid, len(grid.span)
        self.scores = [(yours, theirs) for theirs in grid.span for yours in grid.span]
        self.retitle(TITLE, grid.caption, keep_cursor=is_further_along)

    def first_read(self) -> int | None:
        if self.shown is None:
            return None
        return self.scores.index(self.shown.in_play) if self.shown.in_play else 0

    def spots(self) -> list[Spot]:
        grid, down = self.shown, QPointF(0, _TOP)
        if grid is None:
            return []
        cells = ((_cell(grid, away, self.design_width), away) for away in self.scores)
        return [Spot(cell.center() + down, grid.in_words(away)) for cell, away in cells]

    def plot(self, brush: Brush) -> None:
        if self.shown:
            brush.painter.translate(0, _TOP)
            paint_grid(brush, self.shown, self.design_width, theme.colours())
            brush.painter.translate(0, -_TOP)

    def paint_cursor(self, brush: Brush, at: QPointF) -> None:
        assert self.shown
        cell = _cell(self.shown, self.scores[0], self.design_width)
        cell.moveCenter(at)
        brush.box(cell, None, 5, theme.colours().ink, 1.4)
