"""Exams in words: one, and the first beside the latest."""

from collections.abc import Sequence

from lasttake_core.store.tallies import ExamRecord
from lasttake_core.wording import equity

ROUGH = "Eight races give only a rough figure, since one blunder can double it."
# One exam is too short to show much, so up to this many at each end are taken together.
_POOLED = 3


def in_words(exam: ExamRecord) -> str:
    lost = f"You lost {equity(exam.equity_lost_per_decision)} per decision."
    return lost if exam.comparable else f"{lost} It had another mix than your latest."


def comparison(exams: Sequence[ExamRecord]) -> str:
    """It is empty unless two can be compared."""
    comparable = [exam for exam in exams if exam.comparable]
    count = min(len(comparable) // 2, _POOLED)
    if not count:
        return ""
    before, after = (equity(_lost(end)) for end in (comparable[:count], comparable[-count:]))
    if count == 1:
        return f"You lost {before} per decision in your first exam, and {after} in your latest."
    return (
        f"You lost {before} per decision in your first {count} exams, "
        f"and {after} in your latest {count}."
    )


def _lost(exams: Sequence[ExamRecord]) -> float:
    total = sum(exam.equity_lost_per_decision * exam.decisions for exam in exams)
    return total / sum(exam.decisions for exam in exams)
