"""The daily check: a few fresh cards of each of the three methods, which open a day's study."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Kind, Skill
from lasttake_core.decks import curriculum
from lasttake_core.decks.courses import LONG_RACE
from lasttake_core.store.records import Mode
from lasttake_core.store.tallies import CheckTally
from lasttake_core.study.learner import Learner
from lasttake_core.study.tickets import Ticket, new_seed

WEEK = 7
_TARGETS = {skill.id: skill.seconds for skill in LONG_RACE.skills}


class CheckScore(Struct, frozen=True):
    """Field names are JSON keys."""

    cards: int
    right: int
    # Right, and in time unless timing is off.
    fluent: int

    @classmethod
    def of(cls, tallies: Iterable[CheckTally]) -> "CheckScore":
        rows = [(each.cards, each.right, each.fluent) for each in tallies] or [(0, 0, 0)]
        return cls(*map(sum, zip(*rows, strict=True)))

    @property
    def share(self) -> float | None:
        return self.fluent / self.cards if self.cards else None


def check_tallies(learner: Learner, since: date = date.min) -> list[CheckTally]:
    return learner.store.tallies.checks(_TARGETS, since)


def scored_checks(learner: Learner, since: date = date.min) -> list[CheckTally]:
    """With timing off, to be right is enough. With it on, untimed checks cannot be scored."""
    tallies = check_tallies(learner, since)
    if learner.settings.timing:
        return [each for each in tallies if each.timed]
    return [replace(each, fluent=each.right) for each in tallies]


def last_week(learner: Learner) -> CheckScore:
    return CheckScore.of(scored_checks(learner, learner.today - timedelta(days=WEEK - 1)))


def check_skills(learner: Learner, day: date) -> list[list[Skill]]:
    """By method. The mix moves on with each check, so a day off skips none of it."""
    turn = learner.store.tallies.checks_before(day) % len(curriculum.CHECKS)
    known = [
        skill
        for skill in learner.syllabus()
        if skill.kind is not Kind.FACT
        and skill.id in learner.schedules
        and learner.schedules[skill.id].first_day < day
    ]

    def asked(skills: Iterable[Skill]) -> Iterator[Skill]:
        """A skill that is not begun gives way to the last of its steps that is."""
        for skill in skills:
            yield from [s for s in known if s in skill.with_required and s.deck == skill.deck][-1:]

    return [list(asked(skills)) for skills in curriculum.CHECKS[turn]]


def check_ticket(rng: Random, skill: Skill) -> Ticket:
    # The card that defines a choice may have only one answer.
    request = Request(defining=skill.kind is not Kind.CHOICE)
    return Ticket(skill, Mode.CHECK, new_seed(rng), new_seed(rng), request)
