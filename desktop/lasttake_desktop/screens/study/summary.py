"""The summary after a sitting."""

from PySide6.QtWidgets import QWidget

from lasttake_core.collection import Purpose
from lasttake_core.stats.summary import Summary
from lasttake_core.stats.summary_words import Section, sections
from lasttake_core.study.sitting import Sitting
from lasttake_core.text import wording
from lasttake_desktop.screens.lesson import open_lesson
from lasttake_desktop.screens.study.past_answer import PastAnswerPage
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.layout import STRETCH, Box, centred, column, panel, row, shared
from lasttake_desktop.widgets.listing import Listing
from lasttake_desktop.widgets.text import figure, label, paragraph

_TITLES = {
    Purpose.STUDY: ("Today's sitting complete", "Today's sitting ended early"),
    Purpose.LEARN: ("New skill complete", "New skill ended early"),
    Purpose.PRACTICE: ("Free practice complete", "Free practice ended early"),
    Purpose.TEST_OUT: ("Placement test complete", "Placement test ended early"),
    Purpose.EXAM: ("Exam complete", "Exam ended early"),
}


class SummaryView(QWidget):
    def __init__(self, context: Context, sitting: Sitting) -> None:
        super().__init__()
        self._context, self._sitting = context, sitting
        summary = context.collection.summary(sitting)
        done = Button("Done  ↵", context.close_page.emit, "primary")
        buttons = row(done)
        if sitting.purpose is Purpose.PRACTICE and sitting.answered:
            buttons.add(Button("Practise again", lambda: context.practise(sitting.skills)))
        opens = "problem" if sitting.is_exam else "skill's lesson"
        buttons.add(STRETCH, label(f"Double-click or Enter opens a {opens}.", "small"))
        complete, early = _TITLES[sitting.purpose]
        body = column(
            label(complete if sitting.is_complete else early, "title"),
            panel(
                row(*_figures(summary, sitting), STRETCH, gap=52),
                *map(paragraph, self._notes(summary)),
                *_sections(sections(summary, sitting.purpose, context.collection.catalogue)),
            ),
            self._problems() if sitting.is_exam else self._skills(summary),
            buttons,
            gap=16,
        )
        self.setLayout(centred(body, 980))
        self.setFocusProxy(done)

    def _notes(self, summary: Summary) -> list[str]:
        if summary.exam:
            note = f"This exam took {wording.duration(summary.exam.seconds)}. "
            if not summary.other_exams:
                return [note + "It is kept under Progress, to compare with your next."]
            losses = [exam.equity_lost_per_decision for exam in summary.other_exams]
            return [note + f"Last time you lost {losses[-1]:.3f}; your best was {min(losses):.3f}."]
        if self._sitting.is_exam:
            cause = "" if self._sitting.waiting else "Some of its problems could not be made. "
            return [f"{cause}An unfinished exam gives no result. Your answers are kept."]
        return []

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

    def _problems(self) -> Listing:
        listing = Listing("Problems", ("Race", "You said", "Best", "Equity lost", "Time"))
        listing.refill(
            (
                each.record.id,
                (
                    f"{'✓' if each.verdict.main.right else '✗'}  "
                    + " v ".join(map(str, each.card.pips or ())),
                    each.record.given,
                    each.record.expected,
                    wording.equity(each.record.equity_lost),
                    wording.duration((each.record.ms or 0) / 1000),
                ),
            )
            for each in self._sitting.answered
        )
        context = self._context
        listing.opened.connect(lambda id: context.open_page.emit(PastAnswerPage(context, id)))
        return listing


def _sections(found: list[Section]) -> list[Box]:
    """Side by side. The first has the longest lines, and twice the room."""
    parts = (
        (column(label(each.heading, "strong"), *map(paragraph, each.lines), STRETCH, gap=5), share)
        for each, share in zip(found, (2, 1, 1), strict=False)
    )
    return [shared(*parts)] if found else []


def _figures(summary: Summary, sitting: Sitting) -> list[Box]:
    figures = [figure(f"{summary.correct} of {summary.answers}", "right")]
    if sitting.is_exam:
        figures = [
            figure(f"{summary.decisions_right} of {summary.answers}", "cube actions right"),
            figure(f"{summary.correct} of {summary.answers}", "right in every part"),
        ]
    if summary.seconds_per_answer is not None:
        figures.append(figure(wording.seconds(summary.seconds_per_answer), "a typical answer"))
    if summary.equity_lost_per_decision is not None:
        lost = figure(wording.equity(summary.equity_lost_per_decision), "equity lost per decision")
        figures.insert(0 if summary.exam else len(figures), lost)
    return figures
