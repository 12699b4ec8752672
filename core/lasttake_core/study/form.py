"""How a skill is going, by its own recent cards. Every screen takes a skill's time from here."""

from collections.abc import Iterable, Sequence
from datetime import date
from statistics import median

from msgspec import Struct

from lasttake_core.cards.skill import Skill
from lasttake_core.store.log import Log
from lasttake_core.store.records import AnswerRecord, Attempt

RECENT_CARDS = 10
FEWEST_CARDS = 3
RIGHT_ENOUGH = 0.8
# A skill has lasted once it has been asked this many days after its first card.
LASTING_DAYS = 7


class Form(Struct, frozen=True):
    cards: int = 0
    right: int = 0
    # The median of the right answers, since a guess is quick.
    seconds: float | None = None
    first_day: date = date.min
    last_day: date = date.min

    @property
    def is_right(self) -> bool:
        return self.cards >= FEWEST_CARDS and self.right >= RIGHT_ENOUGH * self.cards

    @property
    def has_lasted(self) -> bool:
        return (self.last_day - self.first_day).days >= LASTING_DAYS

    def is_within(self, target: float) -> bool:
        """As its time is printed, to a tenth of a second."""
        return self.seconds is not None and round(self.seconds, 1) <= target


def is_in_time(answer: AnswerRecord, skill: Skill) -> bool:
    """Right with no hint, and within the target."""
    is_right = answer.correct and not answer.hinted
    return is_right and answer.ms is not None and answer.ms <= 1000 * skill.seconds


def median_seconds(times_ms: Iterable[int | None]) -> float | None:
    times = [ms for ms in times_ms if ms is not None]
    return median(times) / 1000 if times else None


def form_of(attempts: Sequence[Attempt], first_day: date) -> Form:
    """From a skill's latest attempts. Those of its first day count only until there are others."""
    latest = attempts[-RECENT_CARDS:]
    counted = [each for each in latest if each.day > first_day] or latest
    right = [each for each in counted if each.is_right]
    seconds = median_seconds(each.ms for each in right)
    return Form(len(counted), len(right), seconds, first_day, max(each.day for each in counted))


def read_form(log: Log, skill_id: str) -> Form:
    latest = log.attempts(skill_id, RECENT_CARDS)
    if not latest:
        return Form()
    first = latest if len(latest) < RECENT_CARDS else log.first_attempts(skill_id, 1)
    return form_of(latest, first[0].day)


def form_by_day(log: Log, skill_id: str) -> dict[date, Form]:
    """As it stood at the end of each day on which the skill was asked."""
    attempts = log.attempts(skill_id)
    ends = {each.day: end for end, each in enumerate(attempts, 1)}
    return {
        day: form_of(attempts[max(end - RECENT_CARDS, 0) : end], attempts[0].day)
        for day, end in sorted(ends.items())
    }
