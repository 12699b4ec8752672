"""The exam, with the results so far."""

from lasttake_core.stats import exams
from lasttake_core.text.wording import day_name, duration
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.layout import STRETCH, column, panel, row
from lasttake_desktop.widgets.listing import Listing
from lasttake_desktop.widgets.text import paragraph

_ABOUT = (
    "Eight races as you would meet them over the board, with no help and no verdicts until the "
    "end. Your goal sets how many are at a match score. Allow 10 to 15 minutes."
)


class ExamTab(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.start = Button("Begin the exam", context.take_exam, "primary")
        self._change = paragraph(role="strong")
        self._results = Listing("Your exams", ("Day", "Result", "Time"), widest=1)
        about = panel(paragraph(_ABOUT), self._change, row(self.start, STRETCH), margin=22)
        self.setLayout(column(about, gap=14).add(self._results, stretch=1000).add(STRETCH))

    def enter(self) -> None:
        sat = self.collection.exams()
        self._change.setText(exams.comparison(sat))
        self._change.setVisible(bool(self._change.text()))
        self._results.setVisible(bool(sat))
        self._results.refill(
            (None, (day_name(each.at, year=True), exams.in_words(each), duration(each.seconds)))
            for each in reversed(sat)
        )
        self.start.setFocus()
