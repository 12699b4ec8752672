"""The tickets of each sitting that a learner can ask for, other than the day's plan."""

from collections.abc import Sequence
from itertools import cycle, islice
from random import Random

from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Deck, Skill
from lasttake_core.decks import my_positions
from lasttake_core.store.records import Mode
from lasttake_core.study.learner import Learner, SkillState
from lasttake_core.study.tickets import Ticket, mixed, review

PRACTICE_CARDS = 10
EXAM_CARDS = 20


def new_skill(rng: Random, skill: Skill) -> list[Ticket]:
    """Ahead of its turn: lesson first, and scheduled from today."""
    return review(rng, skill, Mode.NEW, lesson_first=True)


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


def untested(learner: Learner, deck: Deck) -> list[Skill]:
    """Nobody tests out of their own errors."""
    skills = () if deck.id == my_positions.ID else deck.skills
    return [skill for skill in skills if learner.state(skill) is SkillState.NEW]


def testing_out(learner: Learner, rng: Random, deck: Deck) -> list[Ticket]:
    """A card or two of each new skill. What is missed is due tomorrow, with its lesson."""
    return mixed([review(rng, skill, Mode.TEST_OUT) for skill in untested(learner, deck)])


def exam(learner: Learner, rng: Random) -> list[Ticket]:
    catalogue = learner.catalogue
    (skill_id,) = (deck.exam_skill for deck in catalogue.decks.values() if deck.exam_skill)
    return review(rng, catalogue.skills[skill_id], Mode.EXAM, length=EXAM_CARDS)
