"""The errors of a finished race, one after another."""

from collections.abc import Sequence
from concurrent.futures import Future

from PySide6.QtWidgets import QWidget

from lasttake_core.cards.answers import Response
from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import mark
from lasttake_core.feedback.tutor import Explained, explained
from lasttake_core.play.referee import RaceDecision
from lasttake_desktop.screens.card_frame import CardFrame
from lasttake_desktop.screens.race import tutor
from lasttake_desktop.screens.study.question import Question
from lasttake_desktop.shell import commands
from lasttake_desktop.shell.background import Latest
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.button import EnterButton
from lasttake_desktop.widgets.layout import STRETCH, column, row
from lasttake_desktop.widgets.text import label, paragraph


class ErrorsPage(Page):
    def __init__(self, context: Context, errors: Sequence[RaceDecision], place: int) -> None:
        super().__init__(context)
        self._errors, self._place = errors, place
        self._explained: Explained | None = None
        self._job = Latest(context.cards)
        self._caption, self._ways, self._footer = label(role="small"), row(gap=4), row()
        self.content: QWidget = self
        self._focus: QWidget = self
        keys = row(context.key_button(commands.BACK, "Back to the review"), STRETCH, self._ways)
        self.frame = CardFrame(keys, row(self._caption), self._footer)
        self.setLayout(column(self.frame))
        self._solve()

    @property
    def card(self) -> Card | None:
        return self._explained.card if self._explained else None

    def enter(self) -> None:
        self._focus.setFocus()

    def restyle(self) -> None:
        if self._explained and not isinstance(self.content, Question):
            self._show(self._explained)

    def dispose(self) -> None:
        self._job.drop()

    def _solve(self) -> None:
        error = self._errors[self._place]
        self._explained, self._focus = None, self
        self.setFocus()
        self._caption.setText(f"Error {self._place + 1} of {len(self._errors)}")
        self._ways.refill(*tutor.ways_on(self.context, error))
        self._footer.refill()
        tutor.announce_error(self.context, self.frame, error)
        self._job.run(self.context.in_worker(explained, error), self._solved)

    def _solved(self, done: Future[Explained]) -> None:
        self._show(done.result())

    def _show(self, shown: Explained) -> None:
        self._explained = shown
        self.content = tutor.explain(self.context, self.frame, shown)
        is_last = self._place == len(self._errors) - 1
        self._focus = EnterButton(*(("Done", self.back) if is_last else ("Next error", self._next)))
        self._footer.refill(tutor.again_button(self._ask), STRETCH, self._focus)
        self.enter()

    def _next(self) -> None:
        self._place += 1
        self._solve()

    def _ask(self) -> None:
        assert self.card
        self.frame.display.show_card(self.card, self.collection.settings, revealed=False)
        self._focus = self.content = question = Question(self.card, self.frame.display.board)
        question.answered.connect(self._mark)
        self.frame.show_content(question)
        self._footer.refill(paragraph("This try is not recorded.", "small"))
        self.enter()

    def _mark(self, responses: list[Response]) -> None:
        assert self.card
        self._show(Explained(self.card, mark(self.card, responses)))
