"""An exam's result, and where its equity went."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from math import ceil

from msgspec import Struct

from lasttake_core.backgammon.cube import HALVES, NEGLIGIBLE, CubeAction, cost
from lasttake_core.cards.answers import OptionResponse
from lasttake_core.cards.marking import Verdict
from lasttake_core.decks.shared.slips import CubeSlip
from lasttake_core.feedback.failing_rule import Failure, failure_of
from lasttake_core.position import Player
from lasttake_core.store.log import Log
from lasttake_core.store.tallies import ExamRecord
from lasttake_core.study import exam_history
from lasttake_core.study.learner import Learner
from lasttake_core.study.sitting import Answered, Sitting
from lasttake_core.wording import counted


class ExamPart(StrEnum):
    """The parts of an exam's problem, in order."""

    COUNTING = "counting"
    ESTIMATING = "estimating"
    DECIDING = "deciding"


# What each half of an action is called when it loses equity.
_ERRORS = {
    CubeAction.NO_DOUBLE: CubeSlip.MISSED_DOUBLE,
    CubeAction.DOUBLE: CubeSlip.DOUBLED_TOO_EARLY,
    CubeAction.TAKE: CubeSlip.TOOK_PASS,
    CubeAction.PASS: CubeSlip.PASSED_TAKE,
}
_ERROR_TITLES = {
    CubeSlip.MISSED_DOUBLE: "Missed doubles",
    CubeSlip.DOUBLED_TOO_EARLY: "Early doubles",
    CubeSlip.TOOK_PASS: "Wrong takes",
    CubeSlip.PASSED_TAKE: "Wrong passes",
}
_PART_TITLES = {
    ExamPart.COUNTING: "Counting",
    ExamPart.ESTIMATING: "Estimating",
    ExamPart.DECIDING: "Deciding",
}


def parts_right(verdict: Verdict) -> dict[ExamPart, bool]:
    *counts, estimate = verdict.lead_in
    return {
        ExamPart.COUNTING: all(count.right for count in counts),
        ExamPart.ESTIMATING: estimate.right,
        ExamPart.DECIDING: verdict.main.right,
    }


def part_at_fault(verdict: Verdict) -> ExamPart:
    """The first that was wrong. But a miscount that left the estimate right cost nothing."""
    right = parts_right(verdict)
    if not right[ExamPart.ESTIMATING]:
        return ExamPart.ESTIMATING if right[ExamPart.COUNTING] else ExamPart.COUNTING
    return (
        ExamPart.DECIDING if right[ExamPart.COUNTING] or verdict.equity_lost else ExamPart.COUNTING
    )


class Share(Struct, frozen=True):
    """A part of the equity lost per decision."""

    title: str
    # How often it went wrong, or right, in words.
    tally: str
    lost: float


class ExamScore(Struct, frozen=True):
    exam: ExamRecord
    # Each of these adds up to the exam's figure.
    by_error: dict[CubeSlip, Share]
    by_part: dict[ExamPart | None, Share]


class Problem(Struct, frozen=True):
    answered: Answered
    right: dict[ExamPart, bool]
    # Set where an answer followed a rule, on a board where that is wrong.
    failure: Failure | None

    @property
    def at_fault(self) -> ExamPart | None:
        """None stands for the rule itself."""
        part = part_at_fault(self.answered.verdict)
        if self.failure is None:
            return part
        if self.failure.is_of_decision:
            return None
        return ExamPart.DECIDING if part is ExamPart.ESTIMATING else part

    @property
    def race(self) -> str:
        """The true counts and chance, from the learner's side."""
        card = self.answered.card
        assert card.pips
        yours, theirs = card.pips if card.view.you is Player.ROLLER else card.pips[::-1]
        race = f"{yours} v {theirs}, {card.lead_in[-1].answer} to win"
        if not (card.situation and card.situation.score):
            return race
        score = card.situation.score
        away = score.away if card.view.you is Player.ROLLER else score.swapped().away
        return f"{race}, {away[0]}-away v {away[1]}-away"


class ExamResult(Struct, frozen=True):
    # None for an exam that was left, or lost a card.
    score: ExamScore | None
    notes: list[str]
    problems: list[Problem]
    # Begins practice on races like those missed, if any were.
    drill_misses: Callable[[], Sitting] | None


def exam_result(
    learner: Learner, sitting: Sitting, drill_misses: Callable[[], Sitting] | None
) -> ExamResult:
    store, met = learner.store, learner.skills_met()
    problems = [
        Problem(each, parts_right(each.verdict), failure_of(each.card, each.verdict, met))
        for each in sitting.answered
    ]
    others = store.tallies.exams()
    exam = others.pop(sitting.id, None)
    if exam is None:
        notes = [] if sitting.waiting else ["Some of this exam's problems could not be made."]
        notes.append("An unfinished exam gives no result. Your answers are kept.")
        return ExamResult(None, notes, problems, drill_misses)
    score = ExamScore(
        exam,
        _by_error(store.log, sitting.answered),
        _by_part(problems),
    )
    return ExamResult(score, _notes(exam, list(others.values()), problems), problems, drill_misses)


def _notes(
    exam: ExamRecord, others: Sequence[ExamRecord], problems: Sequence[Problem]
) -> list[str]:
    notes = [
        exam_history.comparison([*others, exam])
        or "Progress will compare your later exams with this one.",
        exam_history.ROUGH,
        f"This exam took {counted(ceil(exam.seconds / 60), 'minute')}.",
    ]
    if failed := sum(bool(problem.failure) for problem in problems):
        notes.append(
            f"In {counted(failed, 'race')} you followed a rule correctly, and the rule "
            "itself was wrong. Open a race to see the checkers that made it fail."
        )
    if others and not any(other.comparable for other in others):
        notes.append("Your earlier exams had another mix of races, so they are not compared.")
    return notes


def _by_error(log: Log, answered: Sequence[Answered]) -> dict[CubeSlip, Share]:
    losses: dict[CubeSlip, list[float]] = {error: [] for error in _ERROR_TITLES}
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


def _errors(log: Log, answered: Answered) -> Iterator[tuple[CubeSlip, float]]:
    _, (*_, response) = log.card(answered.record.id)
    assert isinstance(response, OptionResponse)
    assert answered.card.truth
    action = CubeAction(response.option)
    for half in HALVES.get(action, (action,)):
        if (lost := cost(half, answered.card.truth)) >= NEGLIGIBLE:
            yield _ERRORS[half], lost


def _by_part(problems: Sequence[Problem]) -> dict[ExamPart | None, Share]:
    """None stands for the rule itself, where that was followed and was wrong."""

    def lost(part: ExamPart | None) -> float:
        own = (each.answered.verdict.equity_lost or 0 for each in problems if part is each.at_fault)
        return sum(own) / len(problems)

    has_counts = len(problems[0].answered.card.lead_in) > 1
    shares: dict[ExamPart | None, Share] = {
        part: Share(
            _PART_TITLES[part],
            f"{sum(problem.right[part] for problem in problems)} of {len(problems)} right",
            lost(part),
        )
        for part in ExamPart
        if has_counts or part is not ExamPart.COUNTING
    }
    if failed := sum(bool(problem.failure) for problem in problems):
        shares[None] = Share("The rule itself", f"in {counted(failed, 'race')}", lost(None))
    return shares
