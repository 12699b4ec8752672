"""Asks a card, one part at a time."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from lasttake_core.cards.answers import ChoiceAnswer, Response
from lasttake_core.cards.card import Card
from lasttake_desktop.drawing.board import play_input
from lasttake_desktop.drawing.board.mover import MovingBoard
from lasttake_desktop.drawing.pictures import view_of
from lasttake_desktop.screens.study.entry import AnswerEntry
from lasttake_desktop.widgets.layout import STRETCH, Item, column, row
from lasttake_desktop.widgets.text import figure, label, paragraph


class Question(QWidget):
    # A Response for each part of the card.
    answered = Signal(list)

    def __init__(self, card: Card, board: MovingBoard) -> None:
        super().__init__()
        self._card, self._board = card, board
        # For each part answered so far, the response and how it was typed.
        self._given: list[tuple[Response, str]] = []
        self._body = column(gap=16)
        self.setLayout(self._body)
        self._ask()

    @property
    def is_begun(self) -> bool:
        return bool(self._given)

    def step_back(self) -> None:
        self._given.pop()
        self._ask()
        self.setFocus()

    def _ask(self) -> None:
        card = self._card
        question, answer = card.parts[len(self._given)]
        if card.roll:
            self.entry = AnswerEntry(question, play_input.HELP, answer, self._board)
        elif isinstance(answer, ChoiceAnswer):
            self.entry = AnswerEntry(
                question, "Press the number of your answer, and then Enter.", answer
            )
        else:
            self.entry = AnswerEntry(question, answer.tolerance_note, answer)
        self.entry.submitted.connect(self._take)
        items: list[Item] = []
        if card.situation and card.givens:
            items.append(row(*(figure(g.value, g.label) for g in card.givens), STRETCH, gap=32))
        for (asked, _), (_, typed) in zip(card.parts, self._given, strict=False):
            items.append(row(label(asked, "muted"), STRETCH, label(typed, "strong")))
        aids = map(view_of, card.aids if card.situation else ())
        self._body.refill(*items, paragraph(question, "question"), self.entry, *aids, STRETCH)
        self.setFocusProxy(self.entry)

    def _take(self, response: Response) -> None:
        if len(self._given) == len(self._card.lead_in):
            self.answered.emit([*(earlier for earlier, _ in self._given), response])
        else:
            self._given.append((response, self.entry.typed))
            self._ask()
            self.setFocus()
