"""A table of short cells, set in the largest type that fits."""

from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF

from lasttake_core.cards.pictures import Table
from lasttake_desktop.look import theme
from lasttake_desktop.look.brush import CENTRE, LEFT, Brush, text_width
from lasttake_desktop.look.colours import Colours
from lasttake_desktop.pictures.canvas import Canvas

_TITLE = 22
_TEXT = 14
_GAP = 9
# A column with a longer cell than this is words, and is set flush left.
_LONGEST_FIGURE = 9


class TableView(Canvas):
    def __init__(self, table: Table) -> None:
        self._table = table
        spoken = ". ".join(", ".join(line) for line in (table.header, *table.rows))
        super().__init__(table.title or "Table", table_height(table), spoken)

    def paint(self, brush: Brush, width: float) -> None:
        paint_table(brush, self._table, width, theme.colours())


def table_height(table: Table) -> int:
    return _TITLE * bool(table.title) + _row_height(table) * (len(table.rows) + 1)


def _row_height(table: Table) -> int:
    return 25 if len(table.rows) < 6 else 22


def paint_table(brush: Brush, table: Table, width: float, colours: Colours) -> None:
    if table.title:
        size = min(13, int(13 * width / text_width(table.title, 13)))
        brush.text(QRectF(0, 0, width, _TITLE - 4), table.title, size, colours.muted, LEFT)
    lines, height = (table.header, *table.rows), _row_height(table)
    columns = list(zip(*lines, strict=True))
    natural = [max(text_width(cell, _TEXT) for cell in column) for column in columns]
    size = max(8, min(_TEXT, int(_TEXT * (width - _GAP * len(columns)) / sum(natural))))
    spare = (width - sum(natural) * size / _TEXT) / len(columns)
    edges = [0, *accumulate(each * size / _TEXT + spare for each in natural)]
    for row, line in enumerate(lines):
        top = _TITLE * bool(table.title) + row * height
        if row:
            rule = colours.muted if row == 1 else colours.line
            brush.line([QPointF(0, top), QPointF(width, top)], rule, 0.6)
        for place, text in enumerate(line):
            cell = QRectF(edges[place], top, edges[place + 1] - edges[place], height)
            marked = (row - 1, place) in table.highlights
            if marked:
                brush.box(cell.adjusted(0, 2, 0, -2), colours.warm_wash, 5, colours.warm)
            words = place == 0 or max(map(len, columns[place][1:])) > _LONGEST_FIGURE
            brush.text(
                cell.adjusted(3 * words, 0, 0, 0),
                text,
                size if row else min(size, 13),
                colours.ink if row else colours.muted,
                LEFT if words else CENTRE,
                bold=marked,
            )
