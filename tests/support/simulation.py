"""Simulated learners, who forget with time and get quicker with practice."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from lasttake_core.cards.prepare import generate
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.store.records import Mode
from lasttake_core.study.plan import Plan
from support.cards import responses_to, right_answer, right_responses, wrong_responses
from support.study import learner_of

# A few cards a skill are enough here, and keep months of study quick.
CARDS_A_SKILL = 4


@dataclass(frozen=True)
class Temperament:
    # Times the target, at first and in the end.
    first_pace: float
    last_pace: float
    # The share of misses, at first and in the end, when nothing has been forgotten.
    first_misses: float
    last_misses: float


QUICK = Temperament(1.8, 0.8, 0.18, 0.03)
SLOW = Temperament(2.8, 1.3, 0.35, 0.10)


def never_quicker(how):
    """As this learner, in all but the time that they take."""
    return replace(how, last_pace=how.first_pace)


def never_better(how):
    return replace(never_quicker(how), last_misses=how.first_misses)


@dataclass
class Day:
    plan: Plan
    # Reckoned here from the learner's own times, not by the planner.
    seconds_by_mode: Counter
    reviewed: list
    answered: list


@cache
def card_of(skill_id, number):
    return generate(SKILLS[skill_id], number)


class SimulatedLearner:
    def __init__(self, collection, weak=(), seed=1, temperament=QUICK, hopeless=()):
        self.collection, self.weak, self.rng = collection, set(weak), Random(seed)
        self.temperament, self.hopeless = temperament, hopeless
        self.days, self.passed_on = [], {}
        self.review_days = defaultdict(list)
        self._seen, self._last_seen = Counter(), {}

    def study(self, days):
        """Each day, the final if Today offers it, and then what is left of the day's study."""
        for _ in range(days):
            seconds = Counter()
            if course := self.collection.agenda().final:
                self.take_final(course, seconds)
            plan = self.collection.agenda().plan
            sitting = self.sit(self.collection.study(plan), seconds)
            tickets = (done.ticket for done in sitting.answered)
            reviewed = {ticket.skill.id for ticket in tickets if ticket.mode is Mode.REVIEW}
            self.days.append(Day(plan, seconds, sorted(reviewed), sitting.answered))
            learner_of(self.collection).clock.advance(days=1)
        return self

    def take_final(self, course, seconds=None):
        if passed := self.sit(self.collection.final(course), seconds).result().passed:
            self.passed_on.setdefault(course.id, len(self.days) + 1)
        return passed

    def sit(self, sitting, seconds=None):
        seconds = Counter() if seconds is None else seconds
        while sitting.waiting:
            ticket = sitting.waiting[0]
            seconds[ticket.mode] += self._answer(sitting, ticket) + 45 * ticket.lesson_first
        return sitting

    def first_day_of(self, skill_id):
        """Counted from 1."""
        return 1 + min(self.review_days.get(skill_id, [10_000]))

    def _answer(self, sitting, ticket):
        skill, today, how = ticket.skill, len(self.days), self.temperament
        card, seen = card_of(skill.id, ticket.seed % CARDS_A_SKILL), self._seen[skill.id]
        gap = today - self._last_seen.get(skill.id, today)
        misses = how.last_misses + (how.first_misses - how.last_misses) / (1 + seen / 2)
        recall = (1 - misses) * 0.9 ** (gap / (4 + 3 * seen))
        right = self.rng.random() < (0.6 if skill.id in self.weak else recall)
        right = right and skill.id not in self.hopeless
        pace = how.last_pace + (how.first_pace - how.last_pace) / (1 + seen / 8)
        seconds = skill.seconds * pace * self.rng.uniform(0.75, 1.25)
        responses = right_responses(card) if right else self._miss(card)
        rating = sitting.answer(card, responses, round(1000 * seconds)).rating
        if rating and today not in self.review_days[skill.id]:
            self.review_days[skill.id].append(today)
        self._seen[skill.id] += 1
        # Working a step inside a larger task keeps it fresh too.
        for exercised in (skill.id, *(step.skill for step in card.steps if right)):
            self._last_seen[exercised] = today
        return seconds + (3 if right else 12) * sitting.stops_for_feedback

    def _miss(self, card):
        """Half of the misses of a number are known slips."""
        slips = [slip.answer for slip in card.slips if not isinstance(slip.answer, str)]
        if slips and self.rng.random() < 0.5:
            return responses_to(card, [*right_answer(card)[:-1], str(self.rng.choice(slips))])
        return wrong_responses(card)
