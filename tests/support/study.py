"""A settable clock, and a learner who answers as told."""

from datetime import datetime, timedelta, timezone
from random import Random

from lasttake_core.cards.prepare import generate
from lasttake_core.collection import Collection
from lasttake_core.decks.courses import COURSES
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.folder import DataFolder
from lasttake_core.store.records import Mode
from lasttake_core.study.daily import Study
from lasttake_core.study.drill import Practice
from lasttake_core.study.plan import Plan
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


def study_of(learner, rng, tickets):
    """A day's study of just these cards, with all the time that they need."""
    return Study(learner, rng, Plan(learner.today, tuple(tickets), 0, 10**6, None))


def start_courses(collection, *courses):
    for course in courses or COURSES:
        collection.switch_course(course, True)


def ask(learner, skill_id, *answers):
    """Practice of one skill. Each answer is its seconds, or None for a miss."""
    tickets = [Ticket(SKILLS[skill_id], Mode.PRACTICE, 1, seed) for seed in range(len(answers))]
    sitting = Practice(learner, Random(1), tickets)
    for seconds in answers:
        sitting.waiting = tuple(t for t in sitting.waiting if t.mode is not Mode.RETRY)
        answer_next(sitting, right=seconds is not None, seconds=seconds)
