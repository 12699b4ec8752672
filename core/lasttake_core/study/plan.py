"""What to study today: what is due, a few new skills, and speed work to fill the time."""

from collections import Counter
from datetime import date
from itertools import cycle
from random import Random

from msgspec import Struct

from lasttake_core.cards.skill import Kind, Skill
from lasttake_core.decks import my_positions
from lasttake_core.store.records import Mode
from lasttake_core.study import scheduler
from lasttake_core.study.learner import Learner
from lasttake_core.study.rating import median_seconds
from lasttake_core.study.tickets import Ticket, mixed, review, review_length

FEEDBACK_SECONDS = 4
LESSON_SECONDS = 45
# An untried or untimed skill is expected to take this many times its target.
UNPRACTISED_PACE = 1.4
RECENT_ANSWERS = 12
# New skills for each ten minutes a day, and the most from one deck. A fact counts as half.
NEW_PER_TEN_MINUTES = 4
NEW_PER_DECK = 3
EXTRA_MINUTES = 5
SHORTEST_SITTING_SECONDS = 90
OVERRUN_SECONDS = 45


class Plan(Struct, frozen=True):
    day: date
    tickets: tuple[Ticket, ...]
    due: tuple[Skill, ...]
    new: tuple[Skill, ...]
    saved: tuple[Skill, ...]
    speed: tuple[Skill, ...]
    # Due skills that do not fit today's minutes. They come in the next days' portions.
    postponed: int
    seconds: float

    @property
    def minutes(self) -> int:
        return max(1, round(self.seconds / 60))


def plan_today(learner: Learner, rng: Random, *, extra: bool = False) -> Plan:
    """What is left of today's minutes; with `extra`, a few minutes more."""
    return _Planner(learner, rng, extra).plan()


def pace(learner: Learner, skill: Skill) -> float | None:
    """The learner's recent seconds per answer."""
    return median_seconds(learner.store.log.recent_times(skill.id, RECENT_ANSWERS))


class _Planner:
    def __init__(self, learner: Learner, rng: Random, extra: bool) -> None:
        self._learner, self._rng, self._extra = learner, rng, extra
        self._today = learner.today
        active = [skill for skill in learner.catalogue.skills.values() if learner.is_active(skill)]
        self._course = [skill for skill in active if skill.deck != my_positions.ID]
        self._own = [skill for skill in active if skill.deck == my_positions.ID]
        self._taught = {skill.lesson for skill in active if learner.has_passed(skill.id)}
        self._paces: dict[str, float] = {}
        self._seconds = 0.0
        self._efforts = {each.skill: each for each in learner.store.tallies.efforts(self._today)}
        finished = learner.store.tallies.is_done(self._today)
        allowed = 0 if finished else 60 * learner.settings.minutes - self._spent()
        self._budget = 60 * EXTRA_MINUTES if extra else allowed

    def plan(self) -> Plan:
        due = self._due(self._course)
        reviews = self._fitting(due)
        # No new skills while there is a backlog: they would only add to it.
        new = self._new() if len(reviews) == len(due) else []
        saved = self._saved()
        speed = self._speed_work([tickets[0].skill for tickets in new])
        lessons = [tickets for tickets in reviews if tickets[0].lesson_first]
        plain = [tickets for tickets in reviews if not tickets[0].lesson_first]
        self._rng.shuffle(plain)
        tickets = (
            *mixed(plain),
            *(ticket for tickets in (*lessons, *new) for ticket in tickets),
            *mixed(saved),
            *mixed(speed),
        )
        return Plan(
            self._today,
            tickets,
            due=_skills(reviews),
            new=_skills(new),
            saved=_skills(saved),
            speed=_skills(speed),
            postponed=len(due) - len(reviews),
            seconds=self._seconds,
        )

    def _spent(self) -> float:
        """Today's time on the course, reckoned as a plan reckons it."""
        seconds = float(LESSON_SECONDS * len({skill.lesson for skill in self._begun_today()}))
        for effort in self._efforts.values():
            skill = self._learner.catalogue.skills.get(effort.skill)
            if skill and skill.deck != my_positions.ID:
                untimed = (effort.answers - effort.timed) * UNPRACTISED_PACE * skill.seconds
                seconds += effort.ms / 1000 + untimed + FEEDBACK_SECONDS * effort.answers
        return seconds

    def _begun_today(self) -> list[Skill]:
        begun = {skill for skill, effort in self._efforts.items() if effort.as_new}
        return [s for s in self._course if s.id in begun and s.id in self._learner.schedules]

    def _pace(self, skill: Skill) -> float:
        if skill.id not in self._paces:
            self._paces[skill.id] = pace(self._learner, skill) or UNPRACTISED_PACE * skill.seconds
        return self._paces[skill.id]

    def _needs_lesson(self, skill: Skill) -> bool:
        return skill.lesson not in self._taught

    def _cost(self, skill: Skill, mode: Mode) -> float:
        cards = review_length(skill, mode) * (self._pace(skill) + FEEDBACK_SECONDS)
        return cards + LESSON_SECONDS * self._needs_lesson(skill)

    def _fits(self, skill: Skill, mode: Mode) -> bool:
        """The first review always fits, so that a long one is never shut out for good."""
        if not self._seconds and self._budget >= SHORTEST_SITTING_SECONDS:
            return True
        cost = self._cost(skill, mode)
        return self._seconds + cost - min(cost / 2, OVERRUN_SECONDS) <= self._budget

    def _take(self, skill: Skill, mode: Mode) -> list[Ticket]:
        self._seconds += self._cost(skill, mode)
        tickets = review(self._rng, skill, mode, lesson_first=self._needs_lesson(skill))
        self._taught.add(skill.lesson)
        return tickets

    def _due(self, skills: list[Skill]) -> list[Skill]:
        schedules = self._learner.schedules
        return [
            skill
            for skill in skills
            if skill.id in schedules and schedules[skill.id].due_day <= self._today
        ]

    def _fitting(self, due: list[Skill]) -> list[list[Ticket]]:
        """The likeliest to be forgotten come first."""
        schedules = self._learner.schedules
        urgent = sorted(due, key=lambda s: scheduler.recall_chance(schedules[s.id], self._today))
        return [self._take(s, Mode.REVIEW) for s in urgent if self._fits(s, Mode.REVIEW)]

    def _new(self) -> list[list[Ticket]]:
        """Along the recommended path: the decks in order, and each ladder from its foot."""
        learner = self._learner
        begun: Counter[str] = Counter()
        for skill in () if self._extra else self._begun_today():
            begun[skill.deck] += _halves(skill)
        minutes = EXTRA_MINUTES if self._extra else learner.settings.minutes
        most = max(1, round(NEW_PER_TEN_MINUTES * minutes / 10))
        # What the learner has switched off or suspended blocks nothing.
        pending = {skill.id for skill in self._course if not learner.has_passed(skill.id)}
        reviews = []
        for skill in self._course:
            if skill.id in learner.schedules or pending.intersection(skill.requires):
                continue
            if begun.total() >= 2 * most or not self._fits(skill, Mode.NEW):
                break
            if begun[skill.deck] < 2 * max(NEW_PER_DECK, most - 1):
                begun[skill.deck] += _halves(skill)
                pending.discard(skill.id)
                reviews.append(self._take(skill, Mode.NEW))
        return reviews

    def _speed_work(self, just_taught: list[Skill]) -> list[list[Ticket]]:
        """FSRS guards memory but builds no speed, so the time left goes to the slowest tasks."""
        if not self._seconds and self._budget < SHORTEST_SITTING_SECONDS:
            return []
        known = [skill for skill in self._course if self._learner.has_passed(skill.id)]
        drills = [skill for skill in (*known, *just_taught) if skill.kind is not Kind.FACT]
        whole = [skill for skill in drills if skill.whole_task]
        slowest = sorted(whole or drills, key=lambda skill: skill.seconds / self._pace(skill))
        reviews = []
        for skill in cycle(slowest):
            if not self._fits(skill, Mode.SPEED):
                break
            reviews.append(self._take(skill, Mode.SPEED))
        return reviews

    def _saved(self) -> list[list[Ticket]]:
        """An allowance of their own: they may displace speed work, but no review or new skill.

        The deck is in order of cost.
        """
        schedules = self._learner.schedules
        efforts = (self._efforts[s.id] for s in self._own if s.id in self._efforts)
        done = sum(effort.as_new or effort.as_review for effort in efforts)
        allowance = max(0, self._learner.settings.saved_per_day - done)
        unseen = [skill for skill in self._own if skill.id not in schedules]
        return [
            self._take(skill, Mode.REVIEW if skill.id in schedules else Mode.NEW)
            for skill in (*self._due(self._own), *unseen)[:allowance]
        ]


def _halves(skill: Skill) -> int:
    return 1 if skill.kind is Kind.FACT else 2


def _skills(reviews: list[list[Ticket]]) -> tuple[Skill, ...]:
    return tuple({tickets[0].skill.id: tickets[0].skill for tickets in reviews}.values())
