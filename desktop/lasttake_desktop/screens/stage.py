"""The large side of a card: its board, or else its figures and tables."""

from PySide6.QtWidgets import QStackedWidget

from lasttake_core.cards.card import Card
from lasttake_core.cards.pictures import Picture
from lasttake_core.study.settings import Settings
from lasttake_desktop.board.mover import MovingBoard
from lasttake_desktop.board.scene import card_scene
from lasttake_desktop.pictures import view_of
from lasttake_desktop.widgets.layout import STRETCH, centred, column, framed, row
from lasttake_desktop.widgets.text import label


def pictures_of(card: Card, *, revealed: bool) -> tuple[Picture, ...]:
    return card.pictures if revealed and card.pictures else card.aids


class Stage(QStackedWidget):
    def __init__(self) -> None:
        super().__init__()
        self.board = MovingBoard()
        self._figures = column(gap=28)
        self.addWidget(self.board)
        self.addWidget(framed(centred(self._figures, 720, margin=20), "panel"))

    def prepare_reveal(self, card: Card, settings: Settings) -> None:
        """Paints the feedback's board while the player thinks."""
        scene = card_scene(card, settings, revealed=True)
        if scene and scene != self.board.scene:
            self.board.paint_ahead(scene)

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
