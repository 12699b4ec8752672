"""An exam's result, and where its equity went."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from math import ceil

from msgspec import Struct

from lasttake_core.cards.response import OptionResponse
from lasttake_core.cards.value import Player
from lasttake_core.cube import HALVES, NEGLIGIBLE, CubeAction, cost
from lasttake_core.stats import exams
from lasttake_core.store.log import Log
from lasttake_core.store.store import Store
from lasttake_core.store.tallies import ExamRecord
from lasttake_core.study.exam import Stage, stage_at_fault, stages_right
from lasttake_core.study.sitting import Answered, Sitting
from lasttake_core.text.wording import counted, equity


class CubeError(StrEnum):
    MISSED_DOUBLE = "missed-double"
    EARLY_DOUBLE = "early-double"
    WRONG_TAKE = "wrong-take"
    WRONG_PASS = "wrong-pass"


# What each half of an action is called when it loses equity.
_ERRORS = {
    CubeAction.NO_DOUBLE: CubeError.MISSED_DOUBLE,
    CubeAction.DOUBLE: CubeError.EARLY_DOUBLE,
    CubeAction.TAKE: CubeError.WRONG_TAKE,
    CubeAction.PASS: CubeError.WRONG_PASS,
}
_ERROR_TITLES = {
    CubeError.MISSED_DOUBLE: "Missed doubles",
    CubeError.EARLY_DOUBLE: "Early doubles",
    CubeError.WRONG_TAKE: "Wrong takes",
    CubeError.WRONG_PASS: "Wrong passes",
}
_STAGE_TITLES = {
    Stage.COUNTING: "Counting",
    Stage.ESTIMATING: "Estimating",
    Stage.DECIDING: "Deciding",
}


class Share(Struct, frozen=True):
    """A part of the equity lost per decision."""

    title: str
    # How often it went wrong, or right, in words.
    tally: str
    lost: float


class Score(Struct, frozen=True):
    exam: ExamRecord
    uncertainty: str
    # Each of these adds up to the exam's figure.
    by_error: dict[CubeError, Share]
    by_stage: dict[Stage, Share]


class Problem(Struct, frozen=True):
    answered: Answered
    right: dict[Stage, bool]

    @property
    def race(self) -> str:
        """The true counts and chance, from the learner's side."""
        card = self.answered.card
        yours, theirs, chance = (part.answer for part in card.lead_in)
        race = f"{yours} v {theirs}, {chance} to win"
        if not (card.situation and card.situation.score):
            return race
        score = card.situation.score
        away = score.away if card.view.you is Player.ROLLER else score.swapped().away
        return f"{race}, {away[0]}-away v {away[1]}-away"


class ExamResult(Struct, frozen=True):
    # None for an exam that was left, or lost a card.
    score: Score | None
    notes: list[str]
    problems: list[Problem]
    has_misses: bool


def exam_result(store: Store, sitting: Sitting) -> ExamResult:
    problems = [Problem(each, stages_right(each.verdict)) for each in sitting.answered]
    has_misses = not all(each.verdict.right for each in sitting.answered)
    others = store.tallies.exams()
    exam = others.pop(sitting.id, None)
    if exam is None:
        notes = [] if sitting.waiting else ["Some of this exam's problems could not be made."]
        notes.append("An unfinished exam gives no result. Your answers are kept.")
        return ExamResult(None, notes, problems, has_misses)
    low, high = map(equity, exams.likely_range(exam))
    score = Score(
        exam,
        f"Over many races you would probably lose between {low} and {high}.",
        _by_error(store.log, sitting.answered),
        _by_stage(problems),
    )
    return ExamResult(score, _notes(exam, list(others.values())), problems, has_misses)


def _notes(exam: ExamRecord, others: Sequence[ExamRecord]) -> list[str]:
    notes = [
        exams.comparison([*others, exam])
        or "This is your baseline: later exams are compared with it, under Progress.",
        f"This exam took {counted(ceil(exam.seconds / 60), 'minute')}.",
    ]
    if others and not any(other.comparable for other in others):
        notes.append("Your exams for another goal, or under earlier rules, are not comparable.")
    return notes


def _by_error(log: Log, answered: Sequence[Answered]) -> dict[CubeError, Share]:
    losses: dict[CubeError, list[float]] = {error: [] for error in CubeError}
    for each in answered:
        for error, lost in _errors(log, each):
            losses[error].append(lost)
    return {
        error: Share(
            _ERROR_TITLES[error],
            f"in {counted(len(own), 'race')}" if own else "",
            sum(own) / len(answered),
        )
        for error, own in losses.items()
    }


def _errors(log: Log, answered: Answered) -> Iterator[tuple[CubeError, float]]:
    _, (*_, response) = log.card(answered.record.id)
    assert isinstance(response, OptionResponse)
    assert answered.card.truth
    action = CubeAction(response.option)
    for half in HALVES.get(action, (action,)):
        if (lost := cost(half, answered.card.truth)) >= NEGLIGIBLE:
            yield _ERRORS[half], lost


def _by_stage(problems: Sequence[Problem]) -> dict[Stage, Share]:
    verdicts = [problem.answered.verdict for problem in problems]
    return {
        stage: Share(
            _STAGE_TITLES[stage],
            f"{sum(problem.right[stage] for problem in problems)} of {len(problems)} right",
            sum(each.equity_lost or 0 for each in verdicts if stage_at_fault(each) is stage)
            / len(problems),
        )
        for stage in Stage
    }
