"""Lists of rows: to pick one from, or to tick any number in."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from lasttake_desktop.widgets.button import is_enter

TICK_STATES = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


class Listing(QTreeWidget):
    """Rows of plain text, each standing for a value. Enter or a double click opens one."""

    opened = Signal(object)
    delete_pressed = Signal()

    def __init__(self, name: str, header: Sequence[str], widest: int = 0) -> None:
        super().__init__()
        self._values: list[Any] = []
        self.setAccessibleName(name)
        self.setHeaderLabels(list(header))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionsMovable(False)
        self.header().setResizeContentsPrecision(50)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(widest, QHeaderView.ResizeMode.Stretch)
        self.itemDoubleClicked.connect(lambda: self.opened.emit(self.value))

    @property
    def value(self) -> Any:
        place = self.currentIndex().row()
        return self._values[place] if 0 <= place < len(self._values) else None

    def refill(
        self, rows: Iterable[tuple[object, Sequence[str]]], *, keep_place: bool = True
    ) -> None:
        place = max(self.currentIndex().row(), 0) if keep_place else 0
        self._values = []
        self.clear()
        self.extend(rows)
        if item := self.topLevelItem(min(place, len(self._values) - 1)):
            self.setCurrentItem(item)

    def pick(self, value: object) -> None:
        if value in self._values and (item := self.topLevelItem(self._values.index(value))):
            self.setCurrentItem(item)

    def embolden(self, values: Container[object]) -> None:
        """These rows are headings."""
        font = self.font()
        font.setWeight(QFont.Weight.DemiBold)
        for place, value in enumerate(self._values):
            if value in values and (item := self.topLevelItem(place)):
                item.setFont(0, font)

    def extend(self, rows: Iterable[tuple[object, Sequence[str]]]) -> None:
        items = []
        for value, cells in rows:
            self._values.append(value)
            items.append(QTreeWidgetItem(list(cells)))
        self.addTopLevelItems(items)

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
