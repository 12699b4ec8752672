"""What each kind of sitting ends with."""

from collections.abc import Callable, Iterable, Sequence
from itertools import starmap

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from lasttake_core import wording
from lasttake_core.feedback.first_view import Look
from lasttake_core.study.exam_result import ExamPart, ExamResult, ExamScore, Problem, Share
from lasttake_core.study.final import FinalResult
from lasttake_core.study.sitting import Answered, Sitting
from lasttake_core.study.sprint import SprintRecords, SprintResult
from lasttake_core.study.summary import Section, Summary
from lasttake_core.wording import day_name
from lasttake_desktop.screens.lesson import open_lesson
from lasttake_desktop.screens.study.feedback import PastAnswerPage
from lasttake_desktop.screens.study.misses import Misses, answer_cells
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets import theme
from lasttake_desktop.widgets.button import Button, EnterButton
from lasttake_desktop.widgets.layout import (
    STRETCH,
    Box,
    Scroller,
    centred,
    column,
    framed,
    panel,
    row,
    shared,
)
from lasttake_desktop.widgets.listing import Listing
from lasttake_desktop.widgets.text import figure, label, paragraph

_MISS_HINT = "Double-click a miss for its working."
_COLUMNS = (
    "Race, your count first",
    "Your counts",
    "Your estimate",
    "Your action",
    "Best",
    "Equity lost",
    "Time",
)


def result_view(context: Context, result: object) -> QWidget:
    match result:
        case Summary():
            return SummaryView(context, result)
        case ExamResult():
            return ExamResultView(context, result)
        case FinalResult():
            return FinalResultView(context, result)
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
        if sprint := summary.sprint:
            buttons.add(*_starting(context, f"Sprint for 3 minutes: {sprint.title}", sprint.begin))
        hint = _MISS_HINT if summary.misses else "Double-click a skill for its lesson."
        buttons.add(STRETCH, label(hint, "small"))
        reached = [paragraph(f"★  {each}", "strong") for each in summary.milestones]
        body = column(
            label(summary.title, "title"),
            *([framed(column(*reached, gap=4, margin=12), "right")] if reached else []),
            panel(row(*_figures(summary), STRETCH, gap=52), *_sections(summary.sections)),
            gap=16,
        )
        skills = self._skills(summary)
        skills.setMinimumHeight(theme.px(80 if summary.misses else 150))
        if summary.misses:
            body.add(Misses(context, summary.misses), stretch=3)
        page = column(Scroller(body.add(skills, stretch=1), "Summary"), buttons, gap=16)
        self.setLayout(centred(page, 1200 if summary.misses else 980))
        self.setFocusProxy(done)

    def _skills(self, summary: Summary) -> Listing:
        header = ("Skill", "Right", "Time lately", "Target", "Commonest slip", "Review due")
        listing = Listing("Skills", header)
        listing.refill(
            (
                each.skill,
                (
                    self._context.collection.catalogue.title(each.skill.id),
                    f"{each.correct} of {each.answers}",
                    wording.seconds(each.seconds),
                    f"{each.skill.seconds:g} s",
                    each.commonest_slip or "—",
                    _due(each.days_until_due, is_day_done=summary.tomorrow is not None),
                ),
            )
            for each in summary.skills
        )
        listing.hide_blank_columns()
        listing.opened.connect(lambda skill: open_lesson(self._context, skill))
        return listing


def _due(days: int | None, *, is_day_done: bool) -> str:
    """A review that the day had no room for is not asked today."""
    if days is None:
        return "—"
    return "Soon" if is_day_done and days <= 0 else wording.due_in(days)


def _sections(found: Sequence[Section]) -> list[Box]:
    """Side by side. The first has the longest lines."""
    parts = (
        (column(label(each.heading, "strong"), *map(paragraph, each.lines), STRETCH, gap=5), share)
        for each, share in zip(found, (4, 3, 3), strict=False)
    )
    return [shared(*parts)] if found else []


def _figures(summary: Summary) -> list[Box]:
    figures = [figure(f"{summary.correct} of {summary.answers}", "right")]
    if summary.in_time is not None:
        figures.append(figure(str(summary.in_time), "right and inside the target time"))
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
        (column(lost, paragraph("Under 0.020 is good.", "muted"), STRETCH, gap=8), 1),
        (_split("Where you lost equity", score.by_error.values()), 1),
        (_split("Which step went wrong first", score.by_part.values()), 1),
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
    listing.setColumnHidden(1, not any(each.answered.card.lead_in[1:] for each in problems))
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
        f"{record.expected} (a rule fails)" if problem.failure else record.expected,
        wording.equity(record.equity_lost or None),
        wording.duration((record.ms or 0) / 1000),
    )


class FinalResultView(QWidget):
    def __init__(self, context: Context, result: FinalResult) -> None:
        super().__init__()
        done = EnterButton("Done", context.close_page.emit)
        buttons = row(
            done,
            *_starting(context, "Practise what was missed or slow", result.practise),
            *_starting(context, "Take it again", result.again),
            STRETCH,
            label("Double-click a card for its working.", "small"),
        )
        cards = Listing(
            "Cards", ("Card, your count first", "Your answer", "Right answer", "Time", "Target")
        )
        # The misses come first.
        in_order = sorted(result.answered, key=lambda each: each.verdict.right)
        cards.refill((each.record.id, _final_cells(each)) for each in in_order)
        cards.opened.connect(lambda id: context.open_page.emit(PastAnswerPage(context, id)))
        figures = row(*starmap(figure, result.figures), STRETCH, gap=52)
        findings = column(figures, paragraph(result.advice), margin=18)
        title = label(f"★  {result.title}" if result.passed else result.title, "title")
        body = column(title, framed(findings, "right" if result.passed else "panel"), gap=14)
        self.setLayout(centred(body.add(cards, stretch=1).add(buttons), 980))
        self.setFocusProxy(done)


def _final_cells(answered: Answered) -> tuple[str, ...]:
    asked, given, expected = answer_cells(answered)
    ms = answered.record.ms
    return (
        asked,
        f"{Look.of(answered.verdict.right).mark}  {given}",
        expected,
        wording.seconds(None if ms is None else ms / 1000),
        f"{answered.ticket.skill.seconds:g} s",
    )


class SprintResultView(QWidget):
    def __init__(self, context: Context, result: SprintResult) -> None:
        super().__init__()
        again = _starting(context, "Sprint again", result.again)
        buttons = row(Button("Done", context.close_page.emit, "primary", "Esc"), *again, STRETCH)
        score = figure(str(result.hits), "right"), figure(str(len(result.misses)), "missed")
        body = column(
            column(label(result.title, "muted"), label(result.headline, "title"), gap=0),
            panel(row(*score, STRETCH, *record_figures(result.records), gap=52)),
            gap=16,
        )
        if result.misses:
            buttons.add(label(_MISS_HINT, "small"))
            body.add(Misses(context, result.misses), stretch=1).add(buttons)
        else:
            body.add(buttons, STRETCH)
        self.setLayout(centred(body, 1200 if result.misses else 980))
        # Time runs out in the middle of an answer, and its Enter must not close the result.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)


def record_figures(records: SprintRecords) -> list[Box]:
    return [
        figure(str(run.hits), f"{name}, {day_name(run.day)}") if run else figure("—", name)
        for name, run in (("last run", records.last), ("best", records.best))
    ]
