"""The cards that were missed in a drill or a sprint, each with its board."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from lasttake_core.decks import my_positions
from lasttake_core.position import Player
from lasttake_core.study.sitting import Answered
from lasttake_core.wording import equity
from lasttake_desktop.drawing.board.scene import card_scene
from lasttake_desktop.drawing.board.widget import Board
from lasttake_desktop.screens.study.feedback import PastAnswerPage
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets.layout import shared
from lasttake_desktop.widgets.listing import Listing


class Misses(QWidget):
    def __init__(self, context: Context, misses: Sequence[Answered]) -> None:
        super().__init__()
        self._settings = context.collection.settings
        self.listing = Listing(
            "Misses", ("Missed card, with your count first", "You said", "Right answer", "Cost")
        )
        self.board = Board()
        self.listing.currentItemChanged.connect(self._show_board)
        self.listing.refill(
            (each, (*answer_cells(each), equity(each.record.equity_lost))) for each in misses
        )
        self.listing.hide_blank_columns()
        self.listing.opened.connect(
            lambda miss: context.open_page.emit(PastAnswerPage(context, miss.record.id))
        )
        has_boards = any(each.card.situation for each in misses)
        self.setLayout(shared((self.listing, 70), *[(self.board, 30)] * has_boards, gap=14))

    def _show_board(self) -> None:
        if miss := self.listing.value:
            self.board.show_scene(card_scene(miss.card, self._settings, revealed=True))


def answer_cells(answered: Answered) -> tuple[str, ...]:
    """What was asked, the answer that was given, and the right one."""
    card, title = answered.card, answered.ticket.skill.title
    order = 1 if card.view.you is Player.ROLLER else -1
    figures = [given.value for given in card.givens[:2]]
    if card.pips and (not figures or set(figures) == set(map(str, card.pips))):
        figures = list(map(str, card.pips[::order]))
    asked = " v ".join(figures)
    if card.situation and card.situation.score and card.is_cube_decision:
        asked += ", {}-away {}-away".format(*card.situation.score.away[::order])
    if answered.ticket.skill.deck != my_positions.ID:
        title = f"{title}: {asked}" if asked else card.question
    return title, answered.record.given, answered.record.expected
