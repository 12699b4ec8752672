"""The summary after a sitting."""

from PySide6.QtWidgets import QWidget

from lasttake_core.stats.summary import Summary, summarise
from lasttake_core.study.sitting import Purpose, Sitting
from lasttake_core.text import wording
from lasttake_desktop.screens.lesson import open_lesson
from lasttake_desktop.screens.study.past_answer import PastAnswerPage
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.layout import STRETCH, Box, centred, column, panel, row
from lasttake_desktop.widgets.listing import Listing
from lasttake_desktop.widgets.text import figure, label, paragraph


class SummaryView(QWidget):
    def __init__(self, context: Context, sitting: Sitting) -> None:
        super().__init__()
        self._context, self._sitting = context, sitting
        summary = summarise(sitting)
        done = Button("Done  ↵", context.close_page.emit, "primary")
        buttons = row(done)
        if sitting.purpose is Purpose.PRACTICE and sitting.answered:
            buttons.add(Button("Practise again", lambda: context.practise(sitting.drawn_from)))
        opens = "problem" if sitting.is_exam else "skill's lesson"
        buttons.add(STRETCH, label(f"Double-click or Enter opens a {opens}.", "small"))
        state = "ended early" if sitting.waiting else "complete"
        body = column(
            label(f"{sitting.purpose} {state}", "title"),
            panel(
                row(*_figures(summary, sitting), STRETCH, gap=52),
                *map(paragraph, self._notes(summary)),
            ),
            self._problems() if sitting.is_exam else self._skills(summary),
            buttons,
            gap=16,
        )
        self.setLayout(centred(body, 980))
        self.setFocusProxy(done)

    def _notes(self, summary: Summary) -> list[str]:
        if summary.exams:
            *earlier, latest = summary.exams
            note = f"This exam took {wording.duration(latest.seconds)}. "
            if not earlier:
                return [note + "It is kept under Progress, to compare with your next."]
            losses = [exam.equity_lost_per_decision for exam in earlier]
            return [note + f"Last time you lost {losses[-1]:.3f}; your best was {min(losses):.3f}."]
        if self._sitting.purpose is Purpose.TEST_OUT:
            return ["What you passed is scheduled well ahead, and what you missed is due tomorrow."]
        return []

    def _skills(self, summary: Summary) -> Listing:
        today = self._context.learner.today
        listing = Listing("Skills", ("Skill", "Right", "Pace", "Commonest slip", "Next review"))
        listing.refill(
            (
                each.skill,
                (
                    self._context.learner.catalogue.title(each.skill.id),
                    f"{each.correct} / {each.answers}",
                    wording.seconds(each.seconds),
                    each.commonest_slip or "—",
                    wording.due_in((each.next_due - today).days) if each.next_due else "Unchanged",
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
                each.answer_id,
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
        figures.insert(0 if summary.exams else len(figures), lost)
    return figures
