"""Past answers, newest first, loaded a page at a time."""

from concurrent.futures import Future

from PySide6.QtWidgets import QWidget

from lasttake_core import wording
from lasttake_core.collection import AnswerRecord
from lasttake_core.decks.catalogue import slip_title
from lasttake_desktop.screens.study.feedback import PastAnswerPage
from lasttake_desktop.shell.background import Latest
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets.controls import Switch
from lasttake_desktop.widgets.layout import STRETCH, column, row
from lasttake_desktop.widgets.listing import Listing
from lasttake_desktop.widgets.text import label

PAGE = 200


class History(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._query = Latest(context.queries)
        self._filters = ("", "", 0)
        self._newest: list[AnswerRecord] = []
        # The id that the next page starts below, while there may be one.
        self._more_below: int | None = None
        header = ("When", "Skill", "You said", "Answer", "Time", "Slip")
        self.listing = Listing("Past answers", header, widest=1)
        self.misses = Switch("Misses only", False, lambda _: self._load(None))
        note = label("Double-click an answer to see its card again.", "small")
        self.setLayout(column(self.listing, row(self.misses, STRETCH, note)))
        self.listing.opened.connect(lambda id: context.open_page.emit(PastAnswerPage(context, id)))
        self.listing.verticalScrollBar().valueChanged.connect(self._scrolled)

    @property
    def is_current(self) -> bool:
        return self._newest == self._context.collection.latest_answers(1)

    def show_only(self, deck: str, skill: str, days: int) -> None:
        self._filters = deck, skill, days
        self._newest = self._context.collection.latest_answers(1)
        self._load(None)

    def _scrolled(self, position: int) -> None:
        if self._more_below and position > self.listing.verticalScrollBar().maximum() - 20:
            self._load(self._more_below)

    def _load(self, before: int | None) -> None:
        self._more_below = None
        (deck, skill, days), misses = self._filters, self.misses.isChecked()

        def show(loaded: Future[list[AnswerRecord]]) -> None:
            answers = loaded.result()
            rows = ((answer.id, self._cells(answer)) for answer in answers)
            if before:
                self.listing.extend(rows)
            else:
                self.listing.refill(rows, keep_place=False)
            self._more_below = answers[-1].id if len(answers) == PAGE else None

        job = self._context.collection.job(
            lambda own: own.latest_answers(
                PAGE, deck=deck, skill=skill, days=days, misses=misses, before=before
            )
        )
        self._query.run(job, show)

    def _cells(self, answer: AnswerRecord) -> tuple[str, ...]:
        return (
            f"{wording.day_name(answer.at, year=True)}, {answer.at:%H:%M}",
            self._context.collection.catalogue.title(answer.skill),
            f"{'✓' if answer.correct else '✗'}  {answer.given}",
            answer.expected,
            wording.seconds(None if answer.ms is None else answer.ms / 1000),
            slip_title(answer.slip) if answer.slip else "",
        )
