"""One short test that finds what a learner knows already.

It asks whole tasks first, and a pass of one is a pass of all its steps. After a miss it halves
that task's steps until it finds where the learner's knowledge ends.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random

from fsrs import Rating

from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import Verdict
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Kind, Skill
from lasttake_core.store.records import AnswerRecord, EventKind, Mode, Purpose
from lasttake_core.study.learner import Effect, Learner
from lasttake_core.study.sitting import Sitting
from lasttake_core.study.tickets import Ticket, review

MOST_CARDS = 30
_TASKS = (
    "trice.cube-action",
    "rules-20-10.estimate",
    "high-fives.lead",
    "rb-table.estimate",
    "trice.low-point-action",
    "over-the-board.cube-action",
    "endings.two-roll-action",
    "pips-and-rolls.action",
    "adjusted-counts.isight-action",
    "adjusted-counts.keith-action",
    "match-score.take",
    "epc.estimate",
)


def has_tasks(learner: Learner) -> bool:
    return any(skill.id in _TASKS for skill in _unplaced(learner))


def _unplaced(learner: Learner) -> list[Skill]:
    return [skill for skill in learner.course() if skill.id not in learner.schedules]


def _cards_for(skill: Skill) -> int:
    """More where a pass vouches for much, and more again where it could be a guess."""
    if skill.kind is Kind.CHOICE:
        return 3
    return 2 if skill.whole_task and skill.seconds < 30 else 1


class Placement(Sitting):
    """A miss schedules nothing: that skill is simply taught in its turn."""

    def __init__(self, learner: Learner, rng: Random) -> None:
        skills = learner.catalogue.skills

        @cache
        def with_steps(skill_id: str) -> frozenset[str]:
            return frozenset((skill_id,)).union(*map(with_steps, skills[skill_id].requires))

        self._unplaced, self._with_steps = _unplaced(learner), with_steps
        self._passed_over: list[str] = []
        super().__init__(learner, rng, Purpose.TEST_OUT, ())
        self.waiting = tuple(self._next_probe({}, 0))

    @property
    def length(self) -> int:
        return MOST_CARDS

    def pass_over(self) -> None:
        """The learner does not know the skill that is being asked, and need not guess."""
        self._passed_over.append(self.waiting[0].skill.id)
        self.waiting = tuple(self._next_probe(self._results(), len(self.answered)))
        if not self.waiting:
            self._end(EventKind.COMPLETED)

    def _drop(self, skill_id: str) -> None:
        self.pass_over()

    def _still_to_ask(self, ticket: Ticket, card: Card, verdict: Verdict) -> list[Ticket]:
        if verdict.right and self.waiting[1:]:
            return list(self.waiting[1:])
        results = self._results() | {ticket.skill.id: verdict.right}
        return self._next_probe(results, len(self.answered) + 1)

    def _effects(
        self, ticket: Ticket, card: Card, verdict: Verdict, record: AnswerRecord
    ) -> Iterator[Effect]:
        if verdict.right and not self.waiting[1:]:
            yield Effect(EventKind.TEST_OUT, ticket.skill.id, Rating.Easy)
            steps = self._with_steps(ticket.skill.id) - {ticket.skill.id}
            for step in self._unplaced:
                if step.id in steps and step.id not in self._learner.schedules:
                    yield Effect(EventKind.IMPLIED, step.id, Rating.Easy)

    def _results(self) -> dict[str, bool]:
        """Whether each skill asked so far was passed. A miss ends its skill's cards."""
        asked = {done.ticket.skill.id: done.verdict.right for done in self.answered}
        return asked | dict.fromkeys(self._passed_over, False)

    def _next_probe(self, results: dict[str, bool], answered: int) -> list[Ticket]:
        room = MOST_CARDS - answered - len(self._passed_over)
        for skill in self._candidates(results):
            if _cards_for(skill) <= room:
                request, length = Request(defining=True), _cards_for(skill)
                return review(self._rng, skill, Mode.TEST_OUT, length=length, request=request)
        return []

    def _candidates(self, results: dict[str, bool]) -> Iterator[Skill]:
        failed = {skill_id for skill_id, passed in results.items() if not passed}
        known = {step for each in results.keys() - failed for step in self._with_steps(each)}
        doubtful: Sequence[Skill] = [
            skill
            for skill in self._unplaced
            if skill.id not in known and not self._with_steps(skill.id) & failed
        ]
        for task in _TASKS:
            if task in failed or self._with_steps(task) & failed:
                # Out of reach, but some of its steps may not be.
                steps = [skill for skill in doubtful if skill.id in self._with_steps(task)]
                yield from steps[len(steps) // 2 :][:1]
            else:
                yield from (skill for skill in doubtful if skill.id == task)
