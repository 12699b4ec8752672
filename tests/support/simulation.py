"""A simulated learner, who forgets with time and gets quicker with practice."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from random import Random

from lasttake_core.cards.prepare import generate
from lasttake_core.study.plan import Plan
from support.cards import right_responses, wrong_responses
from support.study import learner_of


@dataclass
class Day:
    plan: Plan
    # Reckoned here from the learner's own times, not by the planner.
    seconds_by_mode: Counter


class SimulatedLearner:
    def __init__(self, collection, weak=(), seed=1):
        self.collection, self.weak, self.rng = collection, set(weak), Random(seed)
        self.days = []
        self.review_days = defaultdict(list)
        self._seen, self._last_seen, self._cards = Counter(), {}, {}

    def study(self, days):
        for _ in range(days):
            plan = self.collection.agenda().plan
            sitting = self.collection.study(plan)
            seconds = Counter()
            while sitting.waiting:
                ticket = sitting.waiting[0]
                seconds[ticket.mode] += self._answer(sitting, ticket) + 45 * ticket.lesson_first
            self.days.append(Day(plan, seconds))
            learner_of(self.collection).clock.advance(days=1)
        return self

    def _answer(self, sitting, ticket):
        skill, today = ticket.skill, len(self.days)
        # A few cards a skill are enough here, and keep 180 days quick.
        key = skill.id, ticket.seed % 2
        if key not in self._cards:
            self._cards[key] = generate(skill, key[1])
        card, seen = self._cards[key], self._seen[skill.id]
        gap = today - self._last_seen.get(skill.id, today)
        recall = (0.97 - 0.15 / (1 + seen)) * 0.9 ** (gap / (4 + 3 * seen))
        right = self.rng.random() < (0.6 if skill.id in self.weak else recall)
        seconds = skill.seconds * (0.8 + 1.0 / (1 + seen / 8)) * self.rng.uniform(0.75, 1.25)
        responses = right_responses(card) if right else wrong_responses(card)
        rating = sitting.answer(card, responses, round(1000 * seconds)).rating
        if rating and today not in self.review_days[skill.id]:
            self.review_days[skill.id].append(today)
        self._seen[skill.id] += 1
        self._last_seen[skill.id] = today
        return seconds + (3 if right else 12)
