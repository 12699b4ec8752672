"""The four sprints, each with its last run and its best."""

from functools import partial

from PySide6.QtWidgets import QWidget

from lasttake_core.study.sprint import COURSES, PENALTY, SECONDS, SprintKind
from lasttake_desktop.screens.study.sprint_result import record_figures
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.layout import STRETCH, Scroller, column, panel, row, shared
from lasttake_desktop.widgets.text import label, paragraph

_RULES = (
    f"As many as you can in {SECONDS // 60} minutes. A right answer goes straight on, the cards "
    f"get harder, and a miss costs {PENALTY} seconds. You see the misses afterwards."
)


class SprintTab(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._body = column(gap=14)
        self._chosen = SprintKind.COUNTS
        self.buttons: dict[SprintKind, Button] = {}
        self.setLayout(column(Scroller(self._body, "Sprints")))

    def enter(self) -> None:
        panels = [(self._panel(kind), 1) for kind in SprintKind]
        pairs = (shared(*panels[first : first + 2], gap=14) for first in (0, 2))
        self._body.refill(paragraph(_RULES, "muted"), *pairs, STRETCH)
        self.buttons[self._chosen].setFocus()

    def _panel(self, kind: SprintKind) -> QWidget:
        course, records = COURSES[kind], self.collection.practice.sprint_records(kind)
        start = self.buttons[kind] = Button("Start", partial(self._start, kind), "primary")
        start.setAccessibleName(f"Start: {course.title}")
        return panel(
            label(course.title, "heading"),
            paragraph(course.summary, "muted"),
            STRETCH,
            row(*record_figures(records), STRETCH, column(STRETCH, start), gap=40),
            margin=22,
        )

    def _start(self, kind: SprintKind) -> None:
        self._chosen = kind
        self.context.start_sitting.emit(self.collection.practice.sprint(kind))
