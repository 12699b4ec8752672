"""A sprint's score beside the last run and the best, and its misses."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from lasttake_core.stats.sprints import Records
from lasttake_core.study.sitting import Answered
from lasttake_core.study.sprint import Sprint
from lasttake_core.text.wording import day_name
from lasttake_desktop.screens.study.past_answer import PastAnswerPage
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.layout import STRETCH, Box, centred, column, panel, row
from lasttake_desktop.widgets.listing import Listing
from lasttake_desktop.widgets.text import figure, label


class SprintResultView(QWidget):
    def __init__(self, context: Context, sprint: Sprint) -> None:
        super().__init__()
        practice = context.collection.practice
        result = practice.sprint_result(sprint)
        again = Button(
            "Sprint again", lambda: context.start_sitting.emit(practice.sprint(sprint.kind))
        )
        buttons = row(Button("Done  Esc", context.close_page.emit, "primary"), again, STRETCH)
        score = figure(str(result.hits), "right"), figure(str(len(result.misses)), "missed")
        body = column(
            column(label(sprint.course.title, "muted"), label(result.headline, "title"), gap=0),
            panel(row(*score, STRETCH, *record_figures(result.records), gap=52)),
            gap=16,
        )
        if result.misses:
            misses = Listing("Misses", ("Miss", "Your answer", "Right answer"))
            misses.refill((each.record.id, _cells(each)) for each in result.misses)
            misses.opened.connect(lambda id: context.open_page.emit(PastAnswerPage(context, id)))
            buttons.add(label("Double-click a miss for its working.", "small"))
            body.add(misses, stretch=1).add(buttons)
        else:
            body.add(buttons, STRETCH)
        self.setLayout(centred(body, 980))
        # Time runs out in the middle of an answer, and its Enter must not close the result.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)


def record_figures(records: Records) -> list[Box]:
    return [
        figure(str(run.hits), f"{name}, {day_name(run.day)}") if run else figure("—", name)
        for name, run in (("last run", records.last), ("best", records.best))
    ]


def _cells(miss: Answered) -> tuple[str, ...]:
    card = miss.card
    asked = " v ".join(given.value for given in card.givens)
    return (
        f"{miss.ticket.skill.title}: {asked}" if asked else card.question,
        miss.record.given,
        miss.record.expected,
    )
