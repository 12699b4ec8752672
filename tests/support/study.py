"""A settable clock, and a learner who answers as told."""

from datetime import datetime, timedelta, timezone
from random import Random

from lasttake_core.cards.prepare import generate
from lasttake_core.collection import Collection
from lasttake_core.folder import DataFolder
from lasttake_core.store.records import Mode
from lasttake_core.study.scheduled import Learn
from lasttake_core.study.tickets import Ticket
from support.cards import right_responses, wrong_responses

EVENING = datetime(2027, 3, 1, 19, 0, tzinfo=timezone(timedelta(hours=1)))


class FakeClock:
    def __init__(self, now=EVENING):
        self.now = now

    def __call__(self):
        return self.now

    def advance(self, **amount):
        self.now += timedelta(**amount)


def open_collection(path, clock):
    return Collection.open(DataFolder.at(path), clock, Random(1))


def learner_of(collection):
    """What lies behind the door."""
    return collection._learner


def open_learner(path, clock):
    return learner_of(open_collection(path, clock))


def todays_sitting(collection):
    return collection.study(collection.agenda().plan)


def answer_next(sitting, *, right=True, seconds=None, hinted=False):
    """Answers the waiting card, without the solver; by default in the skill's target time."""
    ticket = sitting.waiting[0]
    card = generate(ticket.skill, ticket.seed, ticket.request)
    responses = right_responses(card) if right else wrong_responses(card)
    ms = round(1000 * (ticket.skill.seconds if seconds is None else seconds))
    return sitting.answer(card, responses, ms, hinted=hinted)


def answer_all(sitting, **how):
    while sitting.waiting:
        answer_next(sitting, **how)
    return sitting


def know(learner, *decks_or_skills):
    """Each of these skills gets one quick, right answer as its first review."""
    skills = [
        skill
        for skill in learner.catalogue.skills.values()
        if {skill.id, skill.deck} & set(decks_or_skills) and learner.is_on(skill.track)
    ]
    tickets = [Ticket(skill, Mode.REVIEW, place, 1) for place, skill in enumerate(skills)]
    sitting = Learn(learner, Random(1), tickets)
    while sitting.waiting:
        answer_next(sitting, seconds=sitting.waiting[0].skill.seconds / 2)
