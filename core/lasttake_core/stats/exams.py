"""One exam against the last that can be compared with it."""

from collections.abc import Sequence
from math import hypot

from lasttake_core.stats import chance
from lasttake_core.store.tallies import ExamRecord

# A few races without an error do not show that the next will have none.
_LEAST_SPREAD = 0.03


def error(exam: ExamRecord) -> float:
    """The standard error of its loss per decision."""
    return float(max(exam.spread, _LEAST_SPREAD) / exam.decisions**0.5)


def in_words(exam: ExamRecord) -> str:
    lost = f"{exam.equity_lost_per_decision:.3f}"
    if not exam.comparable:
        return f"{lost} lost a decision (earlier rules: not comparable)"
    return f"{lost} ± {2 * error(exam):.3f} lost a decision"


def comparison(exams: Sequence[ExamRecord]) -> list[str]:
    """A sentence on the latest of these exams, if any is comparable."""
    match [exam for exam in exams if exam.comparable]:
        case [*_, before, after]:
            was, now = before.equity_lost_per_decision, after.equity_lost_per_decision
            t = (now - was) / hypot(error(before), error(after))
            freedom = max(1, before.decisions + after.decisions - 2)
            verdict = "Better." if now < was else "Worse."
            if chance.of_t(t, freedom) >= chance.FALSE_ALARMS:
                verdict = "That could be chance."
            return [f"Exam: {was:.3f} → {now:.3f} lost a decision. {verdict}"]
        case [only]:
            return [f"Exam: {in_words(only)}. That is your baseline."]
    return []
