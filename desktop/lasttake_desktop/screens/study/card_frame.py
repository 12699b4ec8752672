"""The frame of a card: the board with its keys beneath, and a panel beside it."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from lasttake_desktop.screens.stage import Stage
from lasttake_desktop.widgets.layout import Box, Scroller, column, panel, row, shared


class CardFrame(QWidget):
    """Its proportions are fixed, so the board never jumps."""

    def __init__(self, keys: Box, header: Box, footer: Box) -> None:
        super().__init__()
        self.stage = Stage()
        self._content = column()
        self._scroller = Scroller(self._content, "Card")
        side = panel(header, self._scroller, footer, gap=10, margin=16)
        left = column(gap=2).add(self.stage, stretch=1).add(row(keys))
        self.setLayout(shared((left, 61), (side, 39), gap=16, margin=12))

    def show_content(self, content: QWidget) -> None:
        self._content.refill(content)
        self._scroller.rewind()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._scroller.scroll_by_key(event):
            super().keyPressEvent(event)
