"""Asks the steps of a diagnosis, and shows what it finds."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from lasttake_core.cards.answers import Response
from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import Diagnosis
from lasttake_core.formulas.working import Step, Steps
from lasttake_desktop.screens.study.entry import AnswerEntry
from lasttake_desktop.widgets.layout import STRETCH, Box, column, framed
from lasttake_desktop.widgets.rich_text import working
from lasttake_desktop.widgets.text import paragraph


class Walkthrough(QWidget):
    finished = Signal()

    def __init__(self, card: Card) -> None:
        super().__init__()
        self._card, self._body = card, column()
        self.diagnosis = Diagnosis.of(card)
        self.finding = ""
        self.setLayout(self._body)
        self._show()

    def restyle(self) -> None:
        """Only the working has the old look built in. What is being typed stays."""
        self._working.refill(working(self._steps_shown))

    def _working_of(self, steps: Steps) -> Box:
        self._steps_shown: Steps = steps
        self._working: Box = column(working(steps))
        return self._working

    def _show(self) -> None:
        if step := self.diagnosis.asked:
            self._ask(step)
        elif step := self.diagnosis.wrong_step:
            finding = f"{step}. You said {self.entry.typed}."
            self._conclude("wrong", "✗  Here is where it went wrong", finding)
        else:
            self._conclude(
                "right", "✓  Every figure is right", "The mistake was in putting them together."
            )

    def _ask(self, step: Step) -> None:
        steps, place = self.diagnosis.steps, self.diagnosis.place
        note = f"Step {place + 1} of {len(steps)}. This is not marked."
        self.entry: AnswerEntry = AnswerEntry(step.label, note, self.diagnosis.expected)
        self.entry.submitted.connect(self._take)
        self._body.refill(
            paragraph(self._card.statement, "small"),
            self._working_of(steps[:place]),
            paragraph(f"{step.label}?", "question"),
            self.entry,
            STRETCH,
        )
        self.setFocusProxy(self.entry)
        self.setFocus()

    def _take(self, response: Response) -> None:
        self.diagnosis = self.diagnosis.after(response)
        self._show()

    def _conclude(self, tone: str, headline: str, finding: str) -> None:
        self.finding = finding
        self.setFocusProxy(None)  # type: ignore[arg-type]
        banner = column(paragraph(headline, tone), paragraph(finding), gap=3, margin=11)
        heading = paragraph(self._card.statement, "small")
        steps = self._working_of(self._card.steps)
        self._body.refill(heading, framed(banner, tone), steps, STRETCH)
        self.finished.emit()
