"""The 36 throws, each with its figure."""

from PySide6.QtCore import QPointF, QRectF

from lasttake_core.cards.pictures import DiceGrid
from lasttake_desktop.look import theme
from lasttake_desktop.look.brush import LEFT, Brush, faded
from lasttake_desktop.pictures.canvas import Canvas

_TITLE, _ROW, _DIE = 20, 23, 18


class DiceGridView(Canvas):
    def __init__(self, grid: DiceGrid) -> None:
        self._grid = grid
        spoken = ", ".join(
            f"{first}-{second}: {grid.text(value)}"
            for first, row in enumerate(grid.cells, 1)
            for second, value in enumerate(row[:first], 1)
            if value
        )
        super().__init__(grid.title or "Dice grid", _TITLE + 7 * _ROW, spoken)

    def paint(self, brush: Brush, width: float) -> None:
        colours, cells = theme.colours(), self._grid.cells
        brush.text(QRectF(0, 0, width, _TITLE - 4), self._grid.title, 13, colours.muted, LEFT)
        column = min(60, (width - _ROW - 4) / 6)
        largest = max(max(row) for row in cells) or 1
        for row, values in enumerate(cells):
            _die(brush, QPointF(_DIE / 2 + 1, _TITLE + (row + 1.5) * _ROW), row + 1)
            _die(brush, QPointF(_ROW + 4 + (row + 0.5) * column, _TITLE + _ROW / 2 - 1), row + 1)
            for place, value in enumerate(values):
                corner = QPointF(_ROW + 4 + place * column, _TITLE + (row + 1) * _ROW)
                cell = QRectF(corner, corner + QPointF(column - 2, _ROW - 2))
                wash = faded(colours.bad, 0.15 + 0.35 * value / largest)
                wash = faded(colours.accent, 0.25) if self._grid.sign else wash
                brush.box(cell, wash if value else colours.sunken, 4)
                if value:
                    brush.text(cell, self._grid.text(value), 13, colours.ink, bold=True)


def _die(brush: Brush, centre: QPointF, spots: int) -> None:
    colours, face = theme.colours(), QRectF(0, 0, _DIE, _DIE)
    face.moveCenter(centre)
    brush.box(face, colours.surface, 4, colours.muted)
    brush.spots(face, spots, colours.ink)
