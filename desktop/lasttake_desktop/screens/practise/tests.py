"""The sprints and the exam, each with its results so far."""

from functools import partial

from PySide6.QtWidgets import QWidget

from lasttake_core.decks.curriculum import SPRINTS, SprintKind
from lasttake_core.study import exam_history
from lasttake_core.study.sprint import PENALTY, SECONDS
from lasttake_core.wording import day_name, duration
from lasttake_desktop.screens.study.results import record_figures
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.layout import STRETCH, Scroller, column, panel, row, shared
from lasttake_desktop.widgets.listing import Listing
from lasttake_desktop.widgets.text import label, paragraph

_RULES = (
    f"Answer as many as you can in {SECONDS // 60} minutes. The cards get harder "
    f"as you go, and a miss costs {PENALTY} seconds. You see the misses afterwards."
)
_FINALS = "Each of your courses ends in a final, which you can take at any time."
_ABOUT = (
    "Eight races as you would meet them over the board, with no help and no verdicts until the "
    "end. They keep to what your courses teach."
)


class SprintTab(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._body = column(gap=14)
        self._chosen = SPRINTS[0].id
        self.buttons: dict[str, Button] = {}
        self.setLayout(column(Scroller(self._body, "Sprints")))

    def enter(self) -> None:
        panels = [(self._panel(kind), 1) for kind in SPRINTS]
        lines = (shared(*panels[first : first + 3], gap=14) for first in range(0, len(panels), 3))
        self._body.refill(paragraph(_RULES, "muted"), *lines, STRETCH)
        self.buttons[self._chosen].setFocus()

    def _panel(self, kind: SprintKind) -> QWidget:
        records = self.collection.practice.sprint_records(kind)
        start = self.buttons[kind.id] = Button("Start", partial(self._start, kind), "primary")
        start.setAccessibleName(f"Start: {kind.title}")
        return panel(
            label(kind.title, "heading"),
            paragraph(kind.summary, "muted"),
            STRETCH,
            row(*record_figures(records), STRETCH, column(STRETCH, start), gap=20),
            margin=18,
        )

    def _start(self, kind: SprintKind) -> None:
        self._chosen = kind.id
        self.context.start_sitting.emit(self.collection.practice.sprint(kind))


class ExamTab(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.start = Button("Begin the exam", context.take_exam, "primary")
        self._change = paragraph(role="strong")
        self._results = Listing("Your exams", ("Day", "Result", "Time"), widest=1)
        about = panel(paragraph(_ABOUT), self._change, row(self.start, STRETCH), margin=22)
        self._finals = row()
        finals = panel(paragraph(_FINALS), self._finals, margin=22)
        self.setLayout(column(about, finals, gap=14).add(self._results, stretch=1000).add(STRETCH))

    def enter(self) -> None:
        sat, take = self.collection.exams(), self.context.take_final
        finals = (Button(each.title, partial(take, each)) for each in self.collection.courses)
        self._finals.refill(*finals, STRETCH)
        self._change.setText(exam_history.comparison(sat))
        self._change.setVisible(bool(self._change.text()))
        self._results.setVisible(bool(sat))
        self._results.refill(
            (
                None,
                (day_name(each.at, year=True), exam_history.in_words(each), duration(each.seconds)),
            )
            for each in reversed(sat)
        )
        self.start.setFocus()
