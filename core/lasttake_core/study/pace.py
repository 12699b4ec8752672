"""How long an answer took, and how long a learner's study takes."""

from collections.abc import Iterable
from functools import cached_property
from statistics import median

from lasttake_core.cards.skill import Skill
from lasttake_core.store.records import AnswerRecord, Mode
from lasttake_core.study.learner import Learner
from lasttake_core.study.tickets import Ticket

# The time for which feedback is read, after a right answer and after a miss.
FEEDBACK_SECONDS, MISS_SECONDS = 3, 12
_MISS_EXTRA = MISS_SECONDS - FEEDBACK_SECONDS
LESSON_SECONDS = 45
# An untried skill is expected to take this many times its target, until the learner shows more.
UNPRACTISED_PACE = 1.4
_ANSWERS_SAMPLED = 60
_SLOWEST_EXPECTED = 3.0
_USUAL_MISS_SHARE = 0.2


class Paces:
    """How long this learner is expected to take."""

    def __init__(self, learner: Learner) -> None:
        self._learner = learner

    @cached_property
    def _latest(self) -> list[AnswerRecord]:
        return self._learner.store.log.latest_answers(_ANSWERS_SAMPLED)

    @cached_property
    def _miss_share(self) -> float:
        """With few answers to go on, it stays near what is usual."""
        unknown = _ANSWERS_SAMPLED - len(self._latest)
        misses = sum(not answer.correct for answer in self._latest)
        return (misses + _USUAL_MISS_SHARE * unknown) / _ANSWERS_SAMPLED

    @cached_property
    def _when_new(self) -> float:
        skills = self._learner.catalogue.skills
        ratios = [
            answer.ms / 1000 / skills[answer.skill].seconds
            for answer in self._latest
            if answer.mode is Mode.NEW and answer.ms and answer.skill in skills
        ]
        return min(max(median(ratios or [0]), UNPRACTISED_PACE), _SLOWEST_EXPECTED)

    def of(self, skill: Skill) -> float:
        return self._learner.form(skill).seconds or self._when_new * skill.seconds

    def of_card(self, skill: Skill) -> float:
        """With its feedback."""
        return self.of(skill) + FEEDBACK_SECONDS + self._miss_share * _MISS_EXTRA

    def of_tickets(self, tickets: Iterable[Ticket]) -> float:
        return sum(self.of_card(t.skill) + LESSON_SECONDS * t.lesson_first for t in tickets)


def seconds_spent(skill: Skill, answer: AnswerRecord) -> float:
    """With its feedback. The time away from the window is never counted."""
    taken = UNPRACTISED_PACE * skill.seconds if answer.ms is None else answer.ms / 1000
    return taken + (FEEDBACK_SECONDS if answer.correct else MISS_SECONDS)


# The window ticks several times a second, so a longer silence is a sleeping laptop.
LONGEST_TICK = 5.0
# Past this the player has walked away, and the answer is stored without a time.
LONGEST_ANSWER = 600.0


class Stopwatch:
    """Every method takes the reading of a monotonic clock, in seconds."""

    def __init__(self, ms: int = 0) -> None:
        self.seconds = ms / 1000
        self._last: float | None = None

    def start(self, now: float) -> None:
        self.tick(now)
        self._last = now

    def tick(self, now: float) -> None:
        if self._last is not None:
            if 0 <= now - self._last <= LONGEST_TICK:
                self.seconds += now - self._last
            self._last = now

    def stop(self, now: float) -> None:
        self.tick(now)
        self._last = None

    @property
    def ms(self) -> int | None:
        return round(1000 * self.seconds) if self.seconds <= LONGEST_ANSWER else None
