"""The summary after a sitting."""

from PySide6.QtWidgets import QWidget

from lasttake_core.collection import Purpose
from lasttake_core.stats.summary import Summary
from lasttake_core.stats.summary_words import Section, sections
from lasttake_core.study.sitting import Sitting
from lasttake_core.text import wording
from lasttake_desktop.screens.lesson import open_lesson
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets.button import Button, EnterButton
from lasttake_desktop.widgets.layout import STRETCH, Box, centred, column, panel, row, shared
from lasttake_desktop.widgets.listing import Listing
from lasttake_desktop.widgets.text import figure, label, paragraph

_TITLES = {
    Purpose.STUDY: ("Today's sitting complete", "Today's sitting ended early"),
    Purpose.LEARN: ("New skill complete", "New skill ended early"),
    Purpose.PRACTICE: ("Practice complete", "Practice ended early"),
    Purpose.TEST_OUT: ("Placement test complete", "Placement test ended early"),
}


class SummaryView(QWidget):
    def __init__(self, context: Context, sitting: Sitting) -> None:
        super().__init__()
        self._context = context
        summary = context.collection.summary(sitting)
        done = EnterButton("Done", context.close_page.emit)
        buttons = row(done)
        if sitting.purpose is Purpose.PRACTICE and sitting.answered:
            start = context.start_sitting.emit
            buttons.add(Button("Practise again", lambda: start(context.collection.again(sitting))))
        buttons.add(STRETCH, label("Double-click a skill for its lesson.", "small"))
        complete, early = _TITLES[sitting.purpose]
        found = sections(summary, sitting.purpose, context.collection.catalogue)
        body = column(
            label(complete if sitting.is_complete else early, "title"),
            panel(row(*_figures(summary), STRETCH, gap=52), *_sections(found)),
            gap=16,
        )
        body.add(self._skills(summary), stretch=1).add(buttons)
        self.setLayout(centred(body, 980))
        self.setFocusProxy(done)

    def _skills(self, summary: Summary) -> Listing:
        listing = Listing("Skills", ("Skill", "Right", "Pace", "Commonest slip", "Next review"))
        listing.refill(
            (
                each.skill,
                (
                    self._context.collection.catalogue.title(each.skill.id),
                    f"{each.correct} / {each.answers}",
                    wording.seconds(each.seconds),
                    each.commonest_slip or "—",
                    "Unchanged"
                    if each.days_until_due is None
                    else wording.due_in(each.days_until_due),
                ),
            )
            for each in summary.skills
        )
        listing.opened.connect(lambda skill: open_lesson(self._context, skill))
        return listing


def _sections(found: list[Section]) -> list[Box]:
    """Side by side. The first has the longest lines."""
    parts = (
        (column(label(each.heading, "strong"), *map(paragraph, each.lines), STRETCH, gap=5), share)
        for each, share in zip(found, (4, 3, 3), strict=False)
    )
    return [shared(*parts)] if found else []


def _figures(summary: Summary) -> list[Box]:
    figures = [figure(f"{summary.correct} of {summary.answers}", "right")]
    if summary.seconds_per_answer is not None:
        figures.append(figure(wording.seconds(summary.seconds_per_answer), "a typical answer"))
    if summary.equity_lost_per_decision is not None:
        lost = figure(wording.equity(summary.equity_lost_per_decision), "equity lost per decision")
        figures.append(lost)
    return figures
