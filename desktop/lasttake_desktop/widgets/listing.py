"""Lists of rows: to pick one from, or to tick any number in."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from heapq import nlargest
from itertools import groupby
from typing import Any

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QFont, QFontMetricsF, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from lasttake_desktop.widgets.button import is_enter

_MEASURED = 6
TICK_STATES = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


class Listing(QTreeWidget):
    """Rows of plain text, each standing for a value. Enter or a double click opens one.

    No cell is cut short: the `widest` column takes what is spare, and a narrow list scrolls.
    """

    opened = Signal(object)
    delete_pressed = Signal()

    def __init__(self, name: str, header: Sequence[str], widest: int = 0) -> None:
        super().__init__()
        self._values: list[Any] = []
        self._widest = widest
        self.setHorizontalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        # For each column, the row of each text that may be its widest. Only those are measured.
        self._longest: defaultdict[int, dict[str, int]] = defaultdict(dict)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setAccessibleName(name)
        self.setHeaderLabels(list(header))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionsMovable(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.itemDoubleClicked.connect(lambda: self.opened.emit(self.value))

    @property
    def value(self) -> Any:
        place = self.currentIndex().row()
        return self._values[place] if 0 <= place < len(self._values) else None

    @property
    def selected(self) -> list[Any]:
        """In the order of the rows. With none selected, the one at the cursor."""
        selection = self.selectionModel().selection()
        runs = map(selection.at, range(selection.count()))
        places = sorted({place for run in runs for place in range(run.top(), run.bottom() + 1)})
        chosen = [self._values[place] for place in places if place < len(self._values)]
        return chosen or ([] if self.value is None else [self.value])

    def select(self, is_wanted: Callable[[Any], bool]) -> None:
        places = [place for place, value in enumerate(self._values) if is_wanted(value)]
        for place in places[:1]:
            self._go_to(place)
        # All at once, or each row would be reported by itself.
        rows, last = QItemSelection(), self.columnCount() - 1
        for _, run in groupby(enumerate(places), lambda pair: pair[1] - pair[0]):
            first, *rest = (place for _, place in run)
            rows.select(
                self.model().index(first, 0), self.model().index((rest or [first])[-1], last)
            )
        self.selectionModel().select(rows, QItemSelectionModel.SelectionFlag.Select)

    def refill(
        self, rows: Iterable[tuple[object, Sequence[str]]], *, keep_place: bool = True
    ) -> None:
        place = max(self.currentIndex().row(), 0) if keep_place else 0
        self._values = []
        self._longest.clear()
        # At once, or the loss of each selected row would be reported by itself.
        self.clearSelection()
        self.clear()
        self.extend(rows)
        self._go_to(min(place, len(self._values) - 1))

    def pick(self, value: object) -> None:
        if value in self._values:
            self._go_to(self._values.index(value))

    def _go_to(self, place: int) -> None:
        if item := self.topLevelItem(place):
            # Left to itself, Qt would go by whether Ctrl or Shift is held.
            flags = QItemSelectionModel.SelectionFlag
            self.setCurrentItem(item, 0, flags.ClearAndSelect | flags.Rows)

    def embolden(self, values: Container[object]) -> None:
        """These rows are headings."""
        font = self.font()
        font.setWeight(QFont.Weight.DemiBold)
        for place, value in enumerate(self._values):
            if value in values and (item := self.topLevelItem(place)):
                item.setFont(0, font)
        self._fit()

    def extend(self, rows: Iterable[tuple[object, Sequence[str]]]) -> None:
        items = []
        for value, cells in rows:
            for column, text in enumerate(cells):
                self._longest[column][text] = len(self._values)
            self._values.append(value)
            items.append(QTreeWidgetItem(list(cells)))
        self.addTopLevelItems(items)
        width = QFontMetricsF(self.font()).horizontalAdvance
        for column, rows_by_text in self._longest.items():
            widest = nlargest(_MEASURED, rows_by_text, width)
            self._longest[column] = {text: rows_by_text[text] for text in widest}
        self._fit()

    def set_cell(self, column: int, text: str) -> None:
        """In the current row."""
        if item := self.currentItem():
            item.setText(column, text)
            self._longest[column][text] = self.currentIndex().row()
            self._fit()

    def hide_blank_columns(self) -> None:
        """Those with nothing but dashes tell nothing. The widest stays, to fill the list."""
        for column, texts in self._longest.items():
            self.setColumnHidden(column, texts.keys() <= {"", "—"} and column != self._widest)
        self._fit()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.FontChange):
            self._fit()
        return super().viewportEvent(event)

    def _fit(self) -> None:
        shown = [each for each in range(self.columnCount()) if not self.isColumnHidden(each)]
        widths = {column: self._needed(column) for column in shown}
        widths[self._widest] += max(self.viewport().width() - sum(widths.values()), 0)
        for column, width in widths.items():
            self.setColumnWidth(column, width)

    def _needed(self, column: int) -> int:
        cells = (self.model().index(row, column) for row in self._longest[column].values())
        heading = 0 if self.isHeaderHidden() else self.header().sectionSizeHint(column)
        return max([heading, *(self.sizeHintForIndex(cell).width() for cell in cells)])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and self.value is not None:
            self.delete_pressed.emit()
        elif not is_enter(event):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat() and self.value is not None:
            self.opened.emit(self.value)


class Ticks(QTreeWidget):
    """Space or a click on its box ticks a line."""

    def __init__(
        self, name: str, lines: Sequence[str], ticked: Container[str], action: Callable[[], object]
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._items = {line: QTreeWidgetItem(self, [line]) for line in lines}
        self.pick(ticked)
        self.setCurrentIndex(self.model().index(0, 0))
        self.setHeaderLabel(name)
        self.setRootIsDecorated(False)
        self.itemChanged.connect(lambda: action())

    @property
    def value(self) -> tuple[str, ...]:
        items = self._items.items()
        return tuple(line for line, item in items if item.checkState(0) is Qt.CheckState.Checked)

    def pick(self, ticked: Container[str]) -> None:
        for line, item in self._items.items():
            item.setCheckState(0, TICK_STATES[line in ticked])
