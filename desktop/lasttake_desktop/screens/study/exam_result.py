"""The result of an exam."""

from collections.abc import Iterable, Sequence

from PySide6.QtWidgets import QWidget

from lasttake_core.feedback.first_view import Look
from lasttake_core.stats.exam_result import ExamResult, Problem, Score, Share
from lasttake_core.study.exam import Stage
from lasttake_core.study.sitting import Sitting
from lasttake_core.text import wording
from lasttake_desktop.screens.study.past_answer import PastAnswerPage
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets.button import Button, EnterButton
from lasttake_desktop.widgets.layout import STRETCH, Box, centred, column, panel, row, shared
from lasttake_desktop.widgets.listing import Listing
from lasttake_desktop.widgets.text import figure, label, paragraph

_COLUMNS = ("Race", "Your counts", "Your estimate", "Your action", "Best", "Equity lost", "Time")


class ExamResultView(QWidget):
    def __init__(self, context: Context, sitting: Sitting) -> None:
        super().__init__()
        collection = context.collection
        result = collection.exam_result(sitting)
        done = EnterButton("Done", context.close_page.emit)
        buttons = row(done)
        if result.has_misses:
            start = context.start_sitting.emit
            buttons.add(Button("Drill the misses", lambda: start(collection.drill_misses(sitting))))
        buttons.add(STRETCH, label("Double-click a race for its working.", "small"))
        title = label("Exam complete" if result.score else "Exam ended early", "title")
        body = column(title, _findings(result), gap=14)
        body.add(_problems(context, result.problems), stretch=1).add(buttons)
        self.setLayout(centred(body, 980))
        self.setFocusProxy(done)


def _findings(result: ExamResult) -> QWidget:
    notes = paragraph(" ".join(result.notes))
    return panel(_score(result.score), notes) if result.score else panel(notes)


def _score(score: Score) -> Box:
    lost = figure(wording.equity(score.exam.equity_lost_per_decision), "equity lost per decision")
    return shared(
        (column(lost, paragraph(score.uncertainty), STRETCH, gap=8), 1),
        (_split("The loss, by kind of error", score.by_error.values()), 1),
        (_split("The loss, by where it began", score.by_stage.values()), 1),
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
    lost = {Stage.DECIDING: record.equity_lost}
    marks = {stage: Look.of(right, lost.get(stage)).mark for stage, right in problem.right.items()}
    return (
        problem.race,
        f"{marks[Stage.COUNTING]}  {' v '.join(count.given for count in counts)}",
        f"{marks[Stage.ESTIMATING]}  {estimate.given}",
        f"{marks[Stage.DECIDING]}  {record.given}",
        record.expected,
        wording.equity(record.equity_lost or None),
        wording.duration((record.ms or 0) / 1000),
    )
