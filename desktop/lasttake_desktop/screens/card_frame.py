"""The frame of a card: its board or its figures, its keys, and a panel beside them."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from lasttake_core.cards.card import Card
from lasttake_core.cards.pictures import Picture
from lasttake_core.study.settings import Settings
from lasttake_desktop.drawing.board.mover import MovingBoard
from lasttake_desktop.drawing.board.scene import card_scene
from lasttake_desktop.drawing.pictures import view_of
from lasttake_desktop.widgets.layout import (
    STRETCH,
    Box,
    Scroller,
    centred,
    column,
    framed,
    panel,
    row,
    shared,
)
from lasttake_desktop.widgets.text import label


def pictures_of(card: Card, *, revealed: bool) -> tuple[Picture, ...]:
    return card.pictures if revealed and card.pictures else card.aids


class Display(QStackedWidget):
    def __init__(self) -> None:
        super().__init__()
        self.board = MovingBoard()
        self._figures = column(gap=28)
        self.addWidget(self.board)
        self.addWidget(framed(centred(self._figures, 720, margin=20), "panel"))

    def show_card(self, card: Card, settings: Settings, *, revealed: bool) -> None:
        scene = card_scene(card, settings, revealed=revealed)
        self.board.glides = settings.glide
        self.board.show_scene(scene)
        self.setCurrentIndex(0 if scene else 1)
        if scene:
            self._figures.refill()
            return
        size = "giant" if len(card.givens) == 1 else "hero"
        givens = (
            column(
                row(STRETCH, label(given.label, "muted"), STRETCH),
                row(STRETCH, label(given.value, size), STRETCH),
                gap=0,
            )
            for given in card.givens
        )
        pictures = map(view_of, pictures_of(card, revealed=revealed))
        self._figures.refill(STRETCH, row(STRETCH, *givens, STRETCH, gap=48), *pictures, STRETCH)


class CardFrame(QWidget):
    """Its proportions are fixed, so the board never jumps."""

    def __init__(self, keys: Box, header: Box, footer: Box) -> None:
        super().__init__()
        self.display = Display()
        self._content = column()
        self._scroller = Scroller(self._content, "Card")
        side = panel(header, self._scroller, footer, gap=8, margin=14)
        left = column(gap=2).add(self.display, stretch=1).add(row(keys))
        self.setLayout(shared((left, 57), (side, 43), gap=14, margin=12))

    def show_content(self, content: QWidget) -> None:
        self._content.refill(content)
        self._scroller.rewind()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._scroller.scroll_by_key(event):
            super().keyPressEvent(event)
