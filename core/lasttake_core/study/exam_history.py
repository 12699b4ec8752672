"""How sure an exam's figure is, and whether the figures have changed.

Most decisions lose nothing and a few lose much, so the usual mean and spread would call a clean
exam certain. Here a loss is a number of errors of one size, and is judged as a proportion.
"""

from collections.abc import Sequence

from lasttake_core.store.tallies import ExamRecord
from lasttake_core.study import significance
from lasttake_core.wording import equity

# A few races with only small errors do not show that the next will have no large one.
_LEAST_ERROR = 0.25
# One exam is too short to show much, so up to this many at each end are taken together.
_POOLED = 3


def likely_range(exam: ExamRecord) -> tuple[float, float]:
    """Where the loss per decision over many such races lies, about nine times in ten."""
    size = _error_size([exam])
    low, high = significance.likely_share(_lost([exam]) / size, exam.decisions)
    return low * size, high * size


def in_words(exam: ExamRecord) -> str:
    lost = equity(exam.equity_lost_per_decision)
    if not exam.comparable:
        return f"{lost} lost per decision (another goal or earlier rules: not comparable)"
    low, high = map(equity, likely_range(exam))
    return f"{lost} lost per decision (likely range {low} to {high})"


def comparison(exams: Sequence[ExamRecord]) -> str:
    """The first exams against the latest. It is empty unless two can be compared."""
    comparable = [exam for exam in exams if exam.comparable]
    count = min(len(comparable) // 2, _POOLED)
    if not count:
        return ""
    first, latest = comparable[:count], comparable[-count:]
    before, after = (_lost(end) / _decisions(end) for end in (first, latest))
    size = _error_size([*first, *latest])
    p = significance.p_of_shares(
        _lost(first) / size,
        _decisions(first),
        _lost(latest) / size,
        _decisions(latest),
        whole=False,
    )
    figures = f"{equity(before)} → {equity(after)}"
    change = (
        f"First exam to latest: {figures} lost per decision."
        if count == 1
        else f"First {count} exams to latest {count}: {figures} lost per decision."
    )
    if p >= significance.FALSE_ALARMS:
        return f"{change} That could be chance."
    return f"{change} That is a real gain." if after < before else f"{change} That is worse."


def sentences(exams: Sequence[ExamRecord]) -> list[str]:
    if compared := comparison(exams):
        return [compared]
    return [f"Exam: {in_words(exam)}." for exam in exams if exam.comparable]


def _decisions(exams: Sequence[ExamRecord]) -> int:
    return sum(exam.decisions for exam in exams)


def _lost(exams: Sequence[ExamRecord]) -> float:
    return sum(exam.equity_lost_per_decision * exam.decisions for exam in exams)


def _error_size(exams: Sequence[ExamRecord]) -> float:
    """The size that gives the same mean and spread as the real losses."""
    lost = _lost(exams)
    return max(_LEAST_ERROR, sum(exam.squared_losses for exam in exams) / lost if lost else 0)
