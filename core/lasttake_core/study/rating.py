"""A review's rating follows from its answers. The learner never rates."""

from collections.abc import Iterable, Sequence
from statistics import median

from fsrs import Rating

from lasttake_core.cards.skill import Kind, Skill
from lasttake_core.store.records import AnswerRecord

SLOW = 2.0
QUICK = 0.6


def median_seconds(times_ms: Iterable[int | None]) -> float | None:
    times = [ms for ms in times_ms if ms is not None]
    return median(times) / 1000 if times else None


def rate(skill: Skill, answers: Sequence[AnswerRecord]) -> Rating:
    misses = sum(not answer.correct for answer in answers)
    if misses > (0 if skill.kind is Kind.FACT else 1):
        return Rating.Again
    seconds = median_seconds(answer.ms for answer in answers)
    pace = 1.0 if seconds is None else seconds / skill.seconds
    if misses or pace > SLOW or any(answer.hinted for answer in answers):
        return Rating.Hard
    return Rating.Easy if pace < QUICK else Rating.Good
