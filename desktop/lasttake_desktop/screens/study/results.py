"""What each kind of sitting ends with."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from lasttake_core import wording
from lasttake_core.feedback.first_view import Look
from lasttake_core.study.exam_result import ExamPart, ExamResult, ExamScore, Problem, Share
from lasttake_core.study.sitting import Answered, Sitting
from lasttake_core.study.sprint import SprintRecords, SprintResult
from lasttake_core.study.summary import Section, Summary
from lasttake_core.wording import day_name
from lasttake_desktop.screens.lesson import open_lesson
from lasttake_desktop.screens.study.feedback import PastAnswerPage
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets.button import Button, EnterButton
from lasttake_desktop.widgets.layout import STRETCH, Box, centred, column, panel, row, shared
from lasttake_desktop.widgets.listing import Listing
from lasttake_desktop.widgets.text import figure, label, paragraph

_COLUMNS = ("Race", "Your counts", "Your estimate", "Your action", "Best", "Equity lost", "Time")


def result_view(context: Context, result: object) -> QWidget:
    match result:
        case Summary():
            return SummaryView(context, result)
        case ExamResult():
            return ExamResultView(context, result)
        case SprintResult():
            return SprintResultView(context, result)
    raise TypeError(f"Nothing shows a {type(result).__name__}.")


def _starting(context: Context, text: str, begin: Callable[[], Sitting] | None) -> list[Button]:
    return [Button(text, lambda: context.start_sitting.emit(begin()))] if begin else []


class SummaryView(QWidget):
    def __init__(self, context: Context, summary: Summary) -> None:
        super().__init__()
        self._context = context
        done = EnterButton("Done", context.close_page.emit)
        buttons = row(done, *_starting(context, "Practise again", summary.again))
        buttons.add(STRETCH, label("Double-click a skill for its lesson.", "small"))
        body = column(
            label(summary.title, "title"),
            panel(row(*_figures(summary), STRETCH, gap=52), *_sections(summary.sections)),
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


def _sections(found: Sequence[Section]) -> list[Box]:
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


class ExamResultView(QWidget):
    def __init__(self, context: Context, result: ExamResult) -> None:
        super().__init__()
        done = EnterButton("Done", context.close_page.emit)
        buttons = row(done, *_starting(context, "Drill the misses", result.drill_misses))
        buttons.add(STRETCH, label("Double-click a race for its working.", "small"))
        title = label("Exam complete" if result.score else "Exam ended early", "title")
        body = column(title, _findings(result), gap=14)
        body.add(_problems(context, result.problems), stretch=1).add(buttons)
        self.setLayout(centred(body, 980))
        self.setFocusProxy(done)


def _findings(result: ExamResult) -> QWidget:
    notes = paragraph(" ".join(result.notes))
    return panel(_score(result.score), notes) if result.score else panel(notes)


def _score(score: ExamScore) -> Box:
    lost = figure(wording.equity(score.exam.equity_lost_per_decision), "equity lost per decision")
    return shared(
        (column(lost, paragraph(score.uncertainty), STRETCH, gap=8), 1),
        (_split("The loss, by kind of error", score.by_error.values()), 1),
        (_split("The loss, by where it began", score.by_part.values()), 1),
        gap=40,
    )


def _split(title: str, shares: Iterable[Share]) -> Box:
    lines = column(label(title, "small"), gap=6)
    for share in shares:
        role = "" if share.lost else "muted"
        lost = label(wording.equity(share.lost or None), role)
        lines.add(row(label(share.title, role), label(share.tally, "small"), STRETCH, lost))
    return lines.add(STRETCH)


def _problems(context: Context, problems: Sequence[Problem]) -> Listing:
    listing = Listing("Problems", _COLUMNS)
    listing.refill((problem.answered.record.id, _cells(problem)) for problem in problems)
    listing.opened.connect(lambda id: context.open_page.emit(PastAnswerPage(context, id)))
    return listing


def _cells(problem: Problem) -> tuple[str, ...]:
    record = problem.answered.record
    *counts, estimate = problem.answered.verdict.lead_in
    lost = {ExamPart.DECIDING: record.equity_lost}
    marks = {part: Look.of(right, lost.get(part)).mark for part, right in problem.right.items()}
    return (
        problem.race,
        f"{marks[ExamPart.COUNTING]}  {' v '.join(count.given for count in counts)}",
        f"{marks[ExamPart.ESTIMATING]}  {estimate.given}",
        f"{marks[ExamPart.DECIDING]}  {record.given}",
        record.expected,
        wording.equity(record.equity_lost or None),
        wording.duration((record.ms or 0) / 1000),
    )


class SprintResultView(QWidget):
    def __init__(self, context: Context, result: SprintResult) -> None:
        super().__init__()
        again = _starting(context, "Sprint again", result.again)
        buttons = row(Button("Done  Esc", context.close_page.emit, "primary"), *again, STRETCH)
        score = figure(str(result.hits), "right"), figure(str(len(result.misses)), "missed")
        body = column(
            column(label(result.title, "muted"), label(result.headline, "title"), gap=0),
            panel(row(*score, STRETCH, *record_figures(result.records), gap=52)),
            gap=16,
        )
        if result.misses:
            misses = Listing("Misses", ("Miss", "Your answer", "Right answer"))
            misses.refill((each.record.id, _miss_cells(each)) for each in result.misses)
            misses.opened.connect(lambda id: context.open_page.emit(PastAnswerPage(context, id)))
            buttons.add(label("Double-click a miss for its working.", "small"))
            body.add(misses, stretch=1).add(buttons)
        else:
            body.add(buttons, STRETCH)
        self.setLayout(centred(body, 980))
        # Time runs out in the middle of an answer, and its Enter must not close the result.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)


def record_figures(records: SprintRecords) -> list[Box]:
    return [
        figure(str(run.hits), f"{name}, {day_name(run.day)}") if run else figure("—", name)
        for name, run in (("last run", records.last), ("best", records.best))
    ]


def _miss_cells(miss: Answered) -> tuple[str, ...]:
    card = miss.card
    asked = " v ".join(given.value for given in card.givens)
    return (
        f"{miss.ticket.skill.title}: {asked}" if asked else card.question,
        miss.record.given,
        miss.record.expected,
    )
