"""Dealing the tickets of a review, and of free practice."""

from collections.abc import Sequence
from itertools import cycle, islice
from random import Random

from lasttake_core.cards.request import ANY, Request
from lasttake_core.cards.skill import Kind, Skill
from lasttake_core.decks import path
from lasttake_core.store.records import Mode
from lasttake_core.store.scope import Scope
from lasttake_core.study.leaning import ANSWERS_WEIGHED, leaning, weak_cases
from lasttake_core.study.learner import Learner
from lasttake_core.study.tickets import Ticket, review

PRACTICE_CARDS = 10


def own_review(
    learner: Learner, rng: Random, skill: Skill, mode: Mode, *, lesson_first: bool = False
) -> list[Ticket]:
    """A review to suit this learner: within what has been taught, and leaning to what is weak."""
    request = ANY
    if learner.catalogue.decks[skill.deck].exam_skill and not any(
        map(learner.has_passed, path.COUNTS_FOR_SHORT_RACES)
    ):
        request = Request(pips=path.LONG_RACES)
    tickets = review(rng, skill, mode, lesson_first=lesson_first, request=request)
    if skill.kind is Kind.FACT or skill.id not in learner.schedules:
        return tickets
    recent = learner.store.log.latest_answers(ANSWERS_WEIGHED, Scope(skill=skill.id))
    return leaning(rng, tickets, weak_cases(recent))


def practice(rng: Random, skills: Sequence[Skill]) -> list[Ticket]:
    """Recorded, but leaves every schedule alone."""
    order = islice(cycle(rng.sample(skills, len(skills))), PRACTICE_CARDS)
    review_id = rng.getrandbits(52)
    return [
        Ticket(
            skill,
            Mode.PRACTICE,
            review_id,
            rng.getrandbits(52),
            Request(boundary=rng.random() < 0.3),
        )
        for skill in order
    ]
