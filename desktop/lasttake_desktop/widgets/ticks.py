"""A short list in which any number of lines can be ticked."""

from collections.abc import Callable, Container, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

TICK_STATES = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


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
