"""One short test that finds what a learner knows already.

It asks whole tasks first, and a pass of one is a pass of all its steps. After a miss it halves
that task's steps until it finds where the learner's knowledge ends.
"""

from collections.abc import Iterator
from random import Random

from fsrs import Rating
from msgspec.structs import replace

from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import Verdict
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Kind, Skill
from lasttake_core.decks.curriculum import PLACEMENT_TASKS
from lasttake_core.store.records import AnswerRecord, EventKind, Mode, Purpose
from lasttake_core.study.learner import Effect, Learner
from lasttake_core.study.sitting import Sitting
from lasttake_core.study.summary import Section, Summary, summarise
from lasttake_core.study.tickets import Ticket, review
from lasttake_core.wording import counted

MOST_CARDS = 30


def has_tasks(learner: Learner) -> bool:
    return any(skill in PLACEMENT_TASKS for skill in _unplaced(learner))


def _unplaced(learner: Learner) -> list[Skill]:
    return [skill for skill in learner.course() if skill.id not in learner.schedules]


def _cards_for(skill: Skill) -> int:
    """Three for a choice, which can be guessed, two for a quick whole task, and otherwise one."""
    if skill.kind is Kind.CHOICE:
        return 3
    return 2 if skill.whole_task and skill.seconds < 30 else 1


class Placement(Sitting):
    """A miss schedules nothing: that skill is simply taught in its turn."""

    purpose = Purpose.TEST_OUT
    can_pass_over = True

    def __init__(self, learner: Learner, rng: Random) -> None:
        super().__init__(learner, rng, ())
        self._unplaced = _unplaced(learner)
        self._passed_over: list[Skill] = []
        self.waiting = tuple(self._next_probe({}, 0))

    def result(self) -> Summary:
        title = "Placement test complete" if self.is_complete else "Placement test ended early"
        summary = summarise(self._learner, self.answered, title)
        lines: tuple[str, ...] = ("The path goes on from where it was.",)
        if summary.learnt:
            known = f"You know {counted(len(summary.learnt), 'skill')} already, steps included."
            lines = (known, "The path goes on with the rest.")
        # This stands in the place of what was learnt.
        rest = summary.sections[bool(summary.learnt) :]
        return replace(summary, sections=(Section("Where you start", lines), *rest))

    @property
    def length(self) -> int:
        return MOST_CARDS

    def _drop(self, skill_id: str) -> None:
        """A skill that is passed over, or gives no card, counts as not known."""
        self._passed_over.append(self._learner.catalogue.skills[skill_id])
        self.waiting = tuple(self._next_probe(self._results(), len(self.answered)))
        if not self.waiting:
            self._end(EventKind.COMPLETED)

    def _still_to_ask(self, ticket: Ticket, card: Card, verdict: Verdict) -> list[Ticket]:
        if verdict.right and self.waiting[1:]:
            return list(self.waiting[1:])
        results = self._results() | {ticket.skill: verdict.right}
        return self._next_probe(results, len(self.answered) + 1)

    def _effects(
        self, ticket: Ticket, card: Card, verdict: Verdict, record: AnswerRecord
    ) -> Iterator[Effect]:
        if verdict.right and not self.waiting[1:]:
            yield Effect(EventKind.TEST_OUT, ticket.skill.id, Rating.Easy)
            steps = ticket.skill.with_required - {ticket.skill}
            for step in self._unplaced:
                if step in steps and step.id not in self._learner.schedules:
                    yield Effect(EventKind.IMPLIED, step.id, Rating.Easy)

    def _results(self) -> dict[Skill, bool]:
        """Whether each skill asked so far was passed. A miss ends its skill's cards."""
        asked = {done.ticket.skill: done.verdict.right for done in self.answered}
        return asked | dict.fromkeys(self._passed_over, False)

    def _next_probe(self, results: dict[Skill, bool], answered: int) -> list[Ticket]:
        room = MOST_CARDS - answered - len(self._passed_over)
        for skill in self._candidates(results):
            if _cards_for(skill) <= room:
                request, length = Request(defining=True), _cards_for(skill)
                return review(self._rng, skill, Mode.TEST_OUT, length=length, request=request)
        return []

    def _candidates(self, results: dict[Skill, bool]) -> Iterator[Skill]:
        failed = {skill for skill, passed in results.items() if not passed}
        known = {step for each in results.keys() - failed for step in each.with_required}
        doubtful = [s for s in self._unplaced if s not in known and not s.with_required & failed]
        for task in PLACEMENT_TASKS:
            if task.with_required & failed:
                # The task needs a skill that was failed, so ask its middle untested step.
                steps = [skill for skill in doubtful if skill in task.with_required]
                yield from steps[len(steps) // 2 :][:1]
            elif task in doubtful:
                yield task
