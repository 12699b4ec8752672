"""A run of cards, and what every kind of run shares: marking, storing and leaving."""

import logging
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from random import Random
from typing import ClassVar

from fsrs import Rating
from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.cards.answers import Response
from lasttake_core.cards.card import Card
from lasttake_core.cards.lesson import Lesson
from lasttake_core.cards.marking import Verdict, mark
from lasttake_core.cards.request import ANY, Request
from lasttake_core.cards.skill import Skill
from lasttake_core.store.records import (
    AnswerRecord,
    EventKind,
    Mode,
    Purpose,
    SettingRecord,
    SittingRecord,
)
from lasttake_core.study.drill_order import DrillOrder
from lasttake_core.study.form import is_in_time
from lasttake_core.study.learner import Effect, Learner
from lasttake_core.study.tickets import Ticket, new_seed

RETRY_AFTER = 3
MOST_RETRIES = 2
# A skill that gives no card this many times in a row is dropped from the sitting.
MOST_FAILURES = 3

log = logging.getLogger(__name__)


class Answered(Struct, frozen=True):
    ticket: Ticket
    card: Card
    verdict: Verdict
    record: AnswerRecord
    effects: tuple[Effect, ...]

    @property
    def is_in_time(self) -> bool:
        return is_in_time(self.record, self.ticket.skill)

    @property
    def rating(self) -> Rating | None:
        """Of its review, if this answer completed it or was a miss in it."""
        own = (each.rating for each in self.effects if each.skill == self.ticket.skill.id)
        return next(own, None)


class Sitting(ABC):
    """Each kind is a subclass, which states its rules and its result.

    The defaults are those of a test: no help, no second try at a miss, and no undo.
    """

    # How the log names the kind.
    purpose: ClassVar[Purpose]
    is_test = True
    stops_for_feedback = True
    can_pass_over = False
    # The page that it opens with, if any.
    briefing: Lesson | None = None
    # Where the player is asked before leaving early: what that costs, and the words that confirm.
    leaving_warning: tuple[str, str] | None = None
    # What the player asked for, if it was made to order.
    order: DrillOrder | None = None

    def __init__(
        self,
        learner: Learner,
        rng: Random,
        tickets: Iterable[Ticket],
        planned_for: date | None = None,
        variant: str = "",
    ) -> None:
        self.waiting = tuple(tickets)
        self.answered: list[Answered] = []
        # 0 until the first answer: a sitting without one leaves no record.
        self.id = 0
        self._learner, self._rng = learner, rng
        self._record = SittingRecord(self.purpose, planned_for or learner.today, variant=variant)
        self._waiting_before: tuple[Ticket, ...] | None = None
        self._failures: Counter[str] = Counter()
        self._was_left = False
        self._why_no_engine = ""

    @abstractmethod
    def result(self) -> object:
        """How it went, as a value of the kind's own."""

    @property
    def is_timed(self) -> bool:
        return self._learner.settings.timing

    @property
    def ms_left(self) -> int | None:
        """Where one clock runs down over all the cards."""
        return None

    @property
    def verdict_line(self) -> str:
        """All that is said of the last answer, in a kind that does not stop for feedback."""
        return ""

    @property
    def why_empty(self) -> str:
        """Set where it has ended with nothing to show a result for."""
        return "" if self.answered or self.waiting else self._why_no_engine

    @property
    def is_complete(self) -> bool:
        return not self.waiting

    @property
    def is_under_way(self) -> bool:
        """Whether leaving now would cut something short."""
        return bool(self.answered)

    @property
    def length(self) -> int:
        """In cards, as far as can be told."""
        return len(self.answered) + len(self.waiting)

    def progress(self, place: int) -> tuple[str, float]:
        """In words, for the card in this place, and as the share that is done."""
        return f"{place} of {self.length}", len(self.answered) / max(self.length, 1)

    def heading(self, ticket: Ticket) -> str:
        return self._learner.catalogue.decks[ticket.skill.deck].title

    @property
    def can_undo(self) -> bool:
        return self._waiting_before is not None and not self.is_test

    def answer(
        self, card: Card, responses: Sequence[Response], ms: int | None, *, hinted: bool = False
    ) -> Answered:
        """Answer the first waiting ticket, with a response for each part of its card.

        On return the answer is on disk. If this raises, nothing has changed.
        """
        self._learner.refresh()
        ticket = self.waiting[0]
        verdict = mark(card, responses)
        record = self._record_of(ticket, card, verdict, ms if self.is_timed else None, hinted)
        effects = tuple(self._effects(ticket, card, verdict, record))
        rest = self._still_to_ask(ticket, card, verdict, record)
        record = self._learner.record(
            self._record,
            record,
            card,
            responses,
            effects=effects,
            outcome=None if rest else self._outcome(record),
            notes=self._notes(rest, record),
        )
        self.id, self._was_left = record.sitting, False
        self._waiting_before, self.waiting = self.waiting, tuple(rest)
        self._failures[ticket.skill.id] = 0
        self.answered.append(Answered(ticket, card, verdict, record, effects))
        return self.answered[-1]

    def undo(self) -> Answered:
        """Take back the last answer. Its ticket waits first in line again."""
        assert self.can_undo
        assert self._waiting_before is not None
        self._learner.undo(self.answered[-1].record)
        self.waiting, self._waiting_before = self._waiting_before, None
        self._was_left = False
        return self.answered.pop()

    def trace_miss(self, skill_id: str) -> None:  # noqa: B027
        """Working the last card through has shown that this step was what went wrong."""

    def pass_over(self) -> None:
        """Goes on without the skill that is being asked."""
        self._drop(self.waiting[0].skill.id)

    def run_out(self) -> None:
        """Its time is up."""
        if self.waiting:
            self._end(EventKind.COMPLETED)
            self.waiting = ()

    def redraw_repeat(self, card: Card) -> bool:
        """Draws the first waiting ticket again if its card is too like the last. Says if it did."""
        return False

    def replace_card(self, cause: BaseException) -> None:
        """The first waiting ticket gave no card, so it is drawn again."""
        skill = self.waiting[0].skill.id
        log.error("No card for %s", skill, exc_info=cause)
        self._failures[skill] += 1
        if self._failures[skill] < MOST_FAILURES:
            self._redraw()
        else:
            self._drop(skill)

    def go_on_without_engine(self, why: str) -> None:
        """The skills that need it are left for another day, and none counts as missed."""
        self._why_no_engine = why
        for skill in {each.skill for each in self.waiting if each.skill.needs_engine}:
            self._drop(skill.id)

    def _redraw(self) -> None:
        first, *rest = self.waiting
        self.waiting = (replace(first, seed=new_seed(self._rng)), *rest)

    def _drop(self, skill_id: str) -> None:
        self.waiting = tuple(ticket for ticket in self.waiting if ticket.skill.id != skill_id)
        if self.is_complete:
            self._end(EventKind.COMPLETED)

    def leave(self) -> None:
        """Every miss has been rated already, so this only records the outcome."""
        if not (self.is_complete or self._was_left):
            self._end(EventKind.LEFT)
            self._was_left = True

    def _end(self, outcome: EventKind) -> None:
        if self.answered:
            self._learner.refresh()
            self._learner.end_sitting(self.answered[-1].record, outcome)

    def _still_to_ask(
        self, ticket: Ticket, card: Card, verdict: Verdict, record: AnswerRecord
    ) -> list[Ticket]:
        return list(self.waiting[1:])

    def _outcome(self, last: AnswerRecord) -> EventKind:
        return EventKind.COMPLETED

    def _notes(self, rest: Sequence[Ticket], record: AnswerRecord) -> Sequence[SettingRecord]:
        """What is stored with this answer, beside the log."""
        return ()

    def _effects(
        self, ticket: Ticket, card: Card, verdict: Verdict, record: AnswerRecord
    ) -> Iterator[Effect]:
        """What this answer does to the schedules."""
        return iter(())

    def _record_of(
        self, ticket: Ticket, card: Card, verdict: Verdict, ms: int | None, hinted: bool
    ) -> AnswerRecord:
        # Only estimates of a race are compared with the truth.
        is_estimate = verdict.roller_chance is not None and card.truth and not card.truth.by_engine
        truth = card.truth if is_estimate else None
        return AnswerRecord(
            at=self._learner.clock().replace(microsecond=0),
            day=self._learner.today,
            review=ticket.review,
            mode=ticket.mode,
            skill=ticket.skill.id,
            given=verdict.main.given,
            expected=str(card.answer),
            correct=verdict.right,
            hinted=hinted,
            ms=ms,
            slip=verdict.slip.id if verdict.slip else None,
            equity_lost=verdict.equity_lost,
            estimate=verdict.roller_chance if truth else None,
            true_chance=round(100 * truth.win, 3) if truth else None,
            roller_pips=card.pips[0] if card.pips else None,
            case_id=card.case or None,
            sitting=self.id,
        )


class Training(Sitting):
    """A sitting with help and undo, in which a miss comes back."""

    is_test = False

    def trace_miss(self, skill_id: str) -> None:
        is_waiting = any(ticket.skill.id == skill_id for ticket in self.waiting)
        # After the sitting's last card it waits for tomorrow.
        if (
            self.waiting
            and not is_waiting
            and (step := self._known_step(self.answered[-1].card, skill_id))
        ):
            self.waiting = tuple(self._with_retry(self.waiting, step))

    def _still_to_ask(
        self, ticket: Ticket, card: Card, verdict: Verdict, record: AnswerRecord
    ) -> list[Ticket]:
        rest = list(self.waiting[1:])
        if verdict.right:
            return rest
        rest = self._with_retry(rest, ticket.skill, replace(ticket.request, case=card.case))
        # The step comes back first, and then the task that it tripped.
        if verdict.slip and (step := self._known_step(card, verdict.slip.skill)):
            rest = self._with_retry(rest, step, place=1)
        return rest

    def _with_retry(
        self, rest: Sequence[Ticket], skill: Skill, request: Request = ANY, place: int = RETRY_AFTER
    ) -> list[Ticket]:
        every = (*self.waiting, *(done.ticket for done in self.answered))
        if sum(t.mode is Mode.RETRY and t.skill.id == skill.id for t in every) >= MOST_RETRIES:
            return list(rest)
        # Nothing comes between the cards of the daily check, or a lesson's first ones.
        place = max(place, sum(ticket.mode is Mode.CHECK for ticket in rest))
        while 0 < place < len(rest) and rest[place - 1].lesson_first:
            place += 1
        review, seed = new_seed(self._rng), new_seed(self._rng)
        return [*rest[:place], Ticket(skill, Mode.RETRY, review, seed, request), *rest[place:]]

    def _known_step(self, card: Card, skill_id: str) -> Skill | None:
        is_known = skill_id != card.skill and skill_id in self._learner.skills_met()
        return self._learner.catalogue.skills[skill_id] if is_known else None
