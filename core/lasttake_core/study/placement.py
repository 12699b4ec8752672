"""A test that finds what a learner knows already. It passes a skill only by asking it."""

from collections.abc import Iterator
from random import Random

from fsrs import Rating
from msgspec.structs import replace

from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import Verdict
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Kind, Skill
from lasttake_core.decks.curriculum import OUR_OWN
from lasttake_core.store.records import AnswerRecord, EventKind, Mode, Purpose
from lasttake_core.study.learner import Effect, Learner
from lasttake_core.study.sitting import Sitting
from lasttake_core.study.summary import Section, Summary, summarise
from lasttake_core.study.tickets import Ticket, review
from lasttake_core.wording import counted


def skills_to_place(learner: Learner) -> list[Skill]:
    """Those of the learner's courses that are not begun, and could have been learnt elsewhere."""
    unbegun = (skill for skill in learner.syllabus() if skill.id not in learner.schedules)
    return [s for s in unbegun if s not in OUR_OWN and s.kind is not Kind.FACT]


def cards_for(skill: Skill) -> int:
    """Three for a choice, which can be guessed, two for a quick whole task, and otherwise one."""
    if skill.kind is Kind.CHOICE:
        return 3
    return 2 if skill.whole_task and skill.seconds < 30 else 1


class Placement(Sitting):
    """A miss schedules nothing, and skips all that builds on it: that is taught in its turn."""

    purpose = Purpose.TEST_OUT
    can_pass_over = True

    def __init__(self, learner: Learner, rng: Random) -> None:
        request = Request(defining=True)
        reviews = (
            review(rng, skill, Mode.TEST_OUT, length=cards_for(skill), request=request)
            for skill in skills_to_place(learner)
        )
        super().__init__(learner, rng, (ticket for tickets in reviews for ticket in tickets))
        self._order = [ticket.review for ticket in self.waiting]

    def result(self) -> Summary:
        title = "Placement test complete" if self.is_complete else "Placement test ended early"
        summary = summarise(self._learner, self.answered, title)
        lines: tuple[str, ...] = ("Nothing is skipped. You will be taught each skill in its turn.",)
        if summary.learnt:
            known = f"You know {counted(len(summary.learnt), 'skill')} already."
            lines = (known, "Those come back only as reviews, and you will be taught the rest.")
        return replace(summary, sections=(Section("Where you start", lines),))

    def progress(self, place: int) -> tuple[str, float]:
        """The cards that are skipped count as done, so that it always moves."""
        ticket = (*(each.ticket for each in self.answered), *self.waiting)[place - 1]
        number = 1 + self._order.index(ticket.review) + self._answered_before(ticket, place)
        # The bar follows the counter, and so leaves out skips that are still ahead.
        done = number - (place > len(self.answered)) if self.waiting else len(self._order)
        return f"{number} of {len(self._order)}", done / len(self._order)

    def _answered_before(self, ticket: Ticket, place: int) -> int:
        return sum(each.ticket.review == ticket.review for each in self.answered[: place - 1])

    def _without(self, skill: Skill) -> list[Ticket]:
        return [ticket for ticket in self.waiting if skill not in ticket.skill.with_required]

    def _drop(self, skill_id: str) -> None:
        """A skill that is passed over, or gives no card, counts as not known."""
        self.waiting = tuple(self._without(self._learner.catalogue.skills[skill_id]))
        super()._drop(skill_id)

    def _still_to_ask(
        self, ticket: Ticket, card: Card, verdict: Verdict, record: AnswerRecord
    ) -> list[Ticket]:
        return list(self.waiting[1:]) if verdict.right else self._without(ticket.skill)

    def _effects(
        self, ticket: Ticket, card: Card, verdict: Verdict, record: AnswerRecord
    ) -> Iterator[Effect]:
        if verdict.right and all(each.review != ticket.review for each in self.waiting[1:]):
            yield Effect(EventKind.TEST_OUT, ticket.skill.id, Rating.Easy)
