"""A sprint: no feedback but a line for a miss, and one clock for all of its cards."""

from contextlib import suppress

from PySide6.QtWidgets import QWidget

from lasttake_core.cards.card import Card
from lasttake_core.errors import StorageError
from lasttake_core.study.sprint import PENALTY, Sprint
from lasttake_core.study.tickets import Ticket
from lasttake_desktop.screens.study.screen import StudyScreen
from lasttake_desktop.screens.study.sprint_result import SprintResultView
from lasttake_desktop.shell.context import Context


class SprintScreen(StudyScreen):
    def __init__(self, context: Context, sprint: Sprint) -> None:
        self._sprint = sprint
        super().__init__(context, sprint)
        self._clock.setProperty("role", "title")
        self._clock.ran_out.connect(self._run_out)

    def _ask(self, card: Card, from_ms: int = 0, *, hinted: bool = False) -> None:
        self._clock.allowed_ms = self._sprint.ms_left
        super()._ask(card, from_ms, hinted=hinted)

    def _deck_title(self, ticket: Ticket) -> str:
        return self._sprint.course.title

    def _after_answer(self) -> None:
        last = self._sprint.answered[-1]
        if last.verdict.right:
            self._controls.show_last(f"✓  {last.record.given}", "right")
        else:
            missed = f"✗  {PENALTY} seconds off. The answer was: {last.record.expected}"
            self._controls.show_last(missed, "wrong")
        self._next()

    def _run_out(self) -> None:
        self._clock.stop()
        # A full disk must not keep the sprint going. It then sets no record.
        with suppress(StorageError):
            self._sprint.run_out()
        self._summarise()

    def _result_view(self) -> QWidget:
        return SprintResultView(self.context, self._sprint)
