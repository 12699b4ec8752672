"""One painter for each kind of picture that a card or a lesson can hold."""

from itertools import accumulate, groupby, pairwise

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.cards.pictures import DiceGrid, Picture, Ruler, Scale, SplitBar, Table
from lasttake_core.wording import number
from lasttake_desktop.widgets import theme
from lasttake_desktop.widgets.access import Role
from lasttake_desktop.widgets.brush import CENTRE, LEFT, Brush, faded, painting, text_width
from lasttake_desktop.widgets.colours import Colours

_GUTTER = 68
_BAND_TOP, _BAND, _ROW = 24, 32, 30
# In cells, where the scale skips to a far count.
_SKIP = 0.4
_WRAPPED = Qt.TextFlag.TextWordWrap.value
_SCALE_TOP, _SCALE_ROW = 48, 20
_TITLE = 22
_TEXT = 14
_GAP = 9
# A column with a longer cell than this is words, and is set flush left.
_LONGEST_FIGURE = 9
_DICE_TITLE, _DICE_ROW, _DIE = 20, 23, 18


class Canvas(QWidget):
    """As wide as it is given and of a set height, and painted in unscaled pixels."""

    accessible_role = Role.Graphic

    def __init__(self, name: str, height: float, description: str = "") -> None:
        super().__init__()
        self.design_height = height
        self.setAccessibleName(name)
        self.setAccessibleDescription(description)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    @property
    def zoom(self) -> float:
        return theme.px(1000) / 1000

    @property
    def design_width(self) -> float:
        return self.width() / self.zoom

    def sizeHint(self) -> QSize:
        return QSize(theme.px(200), theme.px(self.design_height))

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as brush:
            brush.painter.scale(self.zoom, self.zoom)
            self.paint(brush, self.design_width)

    def paint(self, brush: Brush, width: float) -> None:
        raise NotImplementedError


class RulerView(Canvas):
    def __init__(self, ruler: Ruler) -> None:
        self._ruler = ruler
        counts = [tick.pips for tick in ruler.ticks]
        strides = (1 if high - low == 1 else 1 + _SKIP for low, high in pairwise(counts))
        self._places = dict(zip(counts, accumulate(strides, initial=0.0), strict=True))
        self._foot = _BAND_TOP + _BAND + _ROW * (2 if ruler.chance_label else 1)
        zones = (f"{ruler.label_of(action)}: {run[0]} to {run[-1]}" for action, run in ruler.zones)
        spoken = ". ".join((ruler.title, ruler.pips_label, *zones, ruler.mark_label))
        super().__init__("Race ruler", self._foot + 24, spoken)

    def paint(self, brush: Brush, width: float) -> None:
        size = min(13, int(13 * width / text_width(self._ruler.title, 13)))
        brush.text(QRectF(0, 0, width, 18), self._ruler.title, size, theme.colours().muted, LEFT)
        self._band(brush)
        self._mark(brush, width)
        self._rows(brush)

    def _cell(self, pips: int, top: float, height: float) -> QRectF:
        step = (self.design_width - _GUTTER - 1) / (max(self._places.values()) + 1)
        return QRectF(_GUTTER + self._places[pips] * step, top, step, height)

    def _band(self, brush: Brush) -> None:
        colours = theme.colours()
        fills = {
            None: faded(colours.accent, 0.12),
            CubeAction.DOUBLE_TAKE: faded(colours.accent, 0.3),
            CubeAction.TAKE: faded(colours.accent, 0.3),
            CubeAction.PASS: faded(colours.bad, 0.25),
        }
        for action, run in self._ruler.zones:
            name = self._ruler.label_of(action)
            first, last = (self._cell(pips, _BAND_TOP, _BAND) for pips in (run[0], run[-1]))
            area = first.united(last).adjusted(1, 0, -1, 0)
            brush.box(area, fills.get(action, colours.sunken), 5)
            size = 13 if text_width(name, 13) < area.width() - 4 else 11
            brush.text(area, name, size, colours.ink, CENTRE | _WRAPPED)

    def _rows(self, brush: Brush) -> None:
        colours, ruler = theme.colours(), self._ruler
        rows = {ruler.pips_label: [str(tick.pips) for tick in ruler.ticks]}
        if ruler.chance_label:
            rows[ruler.chance_label] = [f"{number(tick.chance or 0, 1)}%" for tick in ruler.ticks]
        for place, (name, cells) in enumerate(rows.items()):
            top = _BAND_TOP + _BAND + place * _ROW
            brush.text(QRectF(0, top, _GUTTER - 4, _ROW), name, 11, colours.muted, LEFT | _WRAPPED)
            for tick, text in zip(ruler.ticks, cells, strict=True):
                cell, marked = self._cell(tick.pips, top, _ROW), tick.pips == ruler.mark
                brush.text(cell, text, 12 if place else 14, colours.ink, bold=marked)

    def _mark(self, brush: Brush, width: float) -> None:
        colours, ruler, top = theme.colours(), self._ruler, _BAND_TOP + _BAND + 3
        column = self._cell(ruler.mark, top, self._foot - top - 1)
        brush.box(column, colours.warm_wash, 5, colours.warm)
        half = text_width(ruler.mark_label, 13, bold=True) / 2
        centre = QPointF(min(column.center().x(), width - half - 1), self._foot + 11)
        brush.label(centre, ruler.mark_label, 13, colours.warm, bold=True)


class ScaleView(Canvas):
    def __init__(self, scale: Scale) -> None:
        self._scale = scale
        self._has_rules = any(scale.rules)
        self._band = QRectF(0, _SCALE_TOP + _SCALE_ROW, 0, 22 if self._has_rules else 8)
        stops = (f"{stop.chance:g}% at {stop.places[-1]}" for stop in scale.stops)
        spoken = ". ".join((scale.title, *scale.row_labels, *stops, scale.mark_label))
        height = self._band.bottom() + 2 + _SCALE_ROW * (len(scale.row_labels) - 1)
        super().__init__("Scale of chances", height, spoken)

    def paint(self, brush: Brush, width: float) -> None:
        colours, scale = theme.colours(), self._scale
        brush.text(QRectF(0, 0, width, 18), scale.title, 13, colours.muted, LEFT)
        self._rules(brush)
        tops = [_SCALE_TOP, *(self._band.bottom() + 2 + _SCALE_ROW * n for n in range(2))]
        rows = zip(*((f"{stop.chance:g}%", *stop.places) for stop in scale.stops), strict=True)
        for top, name, cells in zip(tops, scale.row_labels, rows, strict=False):
            brush.text(QRectF(0, top, width, _SCALE_ROW), name, 12, colours.muted, LEFT)
            for place, text in enumerate(cells):
                centre, is_chance = QPointF(self._x(place), top + _SCALE_ROW / 2), top == _SCALE_TOP
                brush.label(centre, text, 14 if is_chance else 13, colours.ink, bold=is_chance)
        self._mark(brush, width)

    def _x(self, place: float) -> float:
        left = max(text_width(name, 12) for name in self._scale.row_labels) + 25
        return left + (self.design_width - left - 16) * place / (len(self._scale.stops) - 1)

    def _stretch(self, first: int, last: int) -> QRectF:
        left, band = self._x(first), self._band
        return QRectF(left + 1, band.top(), self._x(last) - left - 2, band.height())

    def _rules(self, brush: Brush) -> None:
        colours, rules = theme.colours(), self._scale.rules
        runs = groupby(range(len(rules)), lambda place: rules[place] or place)
        for places in (list(run) for _, run in runs):
            area, name = self._stretch(places[0], places[-1] + 1), rules[places[0]]
            is_marked = places[0] <= self._scale.mark_place <= places[-1] + 1
            brush.box(area, faded(colours.accent, 0.32) if is_marked else colours.sunken, 4)
            size = min(12, int(12 * (area.width() - 4) / max(text_width(name, 12), 1)))
            brush.text(area, name, max(size, 7), colours.ink)

    def _mark(self, brush: Brush, width: float) -> None:
        """A flag above the figures, and a pointer on the band."""
        colours, label = theme.colours(), self._scale.mark_label
        x, top = self._x(self._scale.mark_place), self._band.top()
        for tip in (_SCALE_TOP + 1, top + 6):
            corners = QPointF(x - 5, tip - 7), QPointF(x + 5, tip - 7), QPointF(x, tip)
            brush.shape(corners, colours.warm)
        half = text_width(label, 13, bold=True) / 2 + 8
        centre = QPointF(min(max(x, half), width - half), _SCALE_TOP - 16)
        brush.pill(centre, label, 13, colours.warm, colours.surface)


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
                brush.box(cell.adjusted(1, 2, -1, -2), colours.warm_wash, 5, colours.warm)
            words = place == 0 or max(map(len, columns[place][1:])) > _LONGEST_FIGURE
            brush.text(
                cell.adjusted(3 * words, 0, 0, 0),
                text,
                size if row else min(size, 13),
                colours.ink if row else colours.muted,
                LEFT if words else CENTRE,
                bold=marked,
            )


class DiceGridView(Canvas):
    def __init__(self, grid: DiceGrid) -> None:
        self._grid = grid
        spoken = ", ".join(
            f"{first}-{second}: {grid.text(value)}"
            for first, row in enumerate(grid.cells, 1)
            for second, value in enumerate(row[:first], 1)
            if value
        )
        super().__init__(grid.title or "Dice grid", _DICE_TITLE + 7 * _DICE_ROW, spoken)

    def paint(self, brush: Brush, width: float) -> None:
        colours, cells = theme.colours(), self._grid.cells
        brush.text(QRectF(0, 0, width, _DICE_TITLE - 4), self._grid.title, 13, colours.muted, LEFT)
        column = min(60, (width - _DICE_ROW - 4) / 6)
        largest = max(max(row) for row in cells) or 1
        for row, values in enumerate(cells):
            _die(brush, QPointF(_DIE / 2 + 1, _DICE_TITLE + (row + 1.5) * _DICE_ROW), row + 1)
            _die(
                brush,
                QPointF(_DICE_ROW + 4 + (row + 0.5) * column, _DICE_TITLE + _DICE_ROW / 2 - 1),
                row + 1,
            )
            for place, value in enumerate(values):
                corner = QPointF(
                    _DICE_ROW + 4 + place * column, _DICE_TITLE + (row + 1) * _DICE_ROW
                )
                cell = QRectF(corner, corner + QPointF(column - 2, _DICE_ROW - 2))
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


class SplitBarView(Canvas):
    def __init__(self, bar: SplitBar) -> None:
        self._bar = bar
        self._labels = [f"{name} {number(value, 2)}" for name, value in bar.parts]
        super().__init__(bar.title or "Split bar", 64, ", ".join(self._labels))

    def paint(self, brush: Brush, width: float) -> None:
        colours, parts = theme.colours(), self._bar.parts
        brush.text(QRectF(0, 0, width, 16), self._bar.title, 13, colours.muted, LEFT)
        total = sum(value for _, value in parts) or 1
        fills = (colours.accent, colours.warm, colours.bad, colours.muted)
        left = key = 0.0
        for place, ((_, value), label) in enumerate(zip(parts, self._labels, strict=True)):
            fill, length = fills[place % len(fills)], width * value / total
            if value > 0:
                brush.box(QRectF(left, 21, max(length - 2, 1.5), 18), fill, 3)
            brush.box(QRectF(key, 48, 11, 11), fill, 2)
            brush.text(QRectF(key + 16, 44, width, 19), label, 13, colours.ink, LEFT)
            left, key = left + length, key + text_width(label, 13) + 32


def view_of(picture: Picture) -> QWidget:
    match picture:
        case Ruler():
            return RulerView(picture)
        case Scale():
            return ScaleView(picture)
        case Table():
            return TableView(picture)
        case DiceGrid():
            return DiceGridView(picture)
        case SplitBar():
            return SplitBarView(picture)
