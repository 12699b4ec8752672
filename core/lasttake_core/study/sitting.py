"""A run of cards: marks each answer, stores it, rates each review, and brings misses back."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from random import Random

from fsrs import Rating
from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import Verdict, mark
from lasttake_core.cards.request import ANY, Request
from lasttake_core.cards.response import Response
from lasttake_core.cards.skill import Skill
from lasttake_core.store.records import AnswerRecord, EventKind, Mode, Purpose, SittingRecord
from lasttake_core.study import credit
from lasttake_core.study.learner import Effect, Learner
from lasttake_core.study.rating import rate
from lasttake_core.study.tickets import Ticket, new_seed

RETRY_AFTER = 3
MOST_RETRIES = 2
# A skill that gives no card this many times in a row is dropped from the sitting.
MOST_FAILURES = 3
_RATED = (Mode.NEW, Mode.REVIEW)
_SCHEDULED = (Purpose.STUDY, Purpose.LEARN)

log = logging.getLogger(__name__)


class Answered(Struct, frozen=True):
    ticket: Ticket
    card: Card
    verdict: Verdict
    record: AnswerRecord
    effects: tuple[Effect, ...]

    @property
    def rating(self) -> Rating | None:
        """Of its review, if this answer completed it or was a miss in it."""
        own = (each.rating for each in self.effects if each.skill == self.ticket.skill.id)
        return next(own, None)


class Sitting:
    def __init__(
        self,
        learner: Learner,
        rng: Random,
        purpose: Purpose,
        tickets: Iterable[Ticket],
        planned_for: date | None = None,
        variant: str = "",
    ) -> None:
        self.purpose = purpose
        self.waiting = tuple(tickets)
        self.skills: tuple[Skill, ...] = tuple({t.skill.id: t.skill for t in self.waiting}.values())
        self.answered: list[Answered] = []
        # 0 until the first answer: a sitting without one leaves no record.
        self.id = 0
        self._learner, self._rng = learner, rng
        self._record = SittingRecord(purpose, planned_for or learner.today, variant=variant)
        self._waiting_before: tuple[Ticket, ...] | None = None
        self._failures: Counter[str] = Counter()
        self._is_short_of_cards = self._was_left = False

    @property
    def is_exam(self) -> bool:
        """An exam is always timed, and gives its verdicts at the end."""
        return self.purpose is Purpose.EXAM

    @property
    def is_test(self) -> bool:
        """A test has no help, no second try at a miss, and no undo."""
        return self.purpose in (Purpose.EXAM, Purpose.TEST_OUT, Purpose.SPRINT)

    @property
    def is_timed(self) -> bool:
        return self.purpose in (Purpose.EXAM, Purpose.SPRINT) or self._learner.settings.timing

    @property
    def is_complete(self) -> bool:
        """An exam needs every one of its cards, or it could not be compared with another."""
        return not self.waiting and not (self.is_exam and self._is_short_of_cards)

    @property
    def is_under_way(self) -> bool:
        """Whether leaving now would cut something short. Practice has no end to reach."""
        return bool(self.answered) and self.purpose is not Purpose.PRACTICE

    @property
    def length(self) -> int:
        """In cards, as far as can be told."""
        return len(self.answered) + len(self.waiting)

    def progress(self, place: int) -> tuple[str, float]:
        """In words, for the card in this place, and as the share that is done."""
        return f"{place} / {self.length}", len(self.answered) / max(self.length, 1)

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
        rest = self._still_to_ask(ticket, card, verdict)
        record = self._learner.record(
            self._record, record, card, responses, effects=effects, completes=not rest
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

    def trace_miss(self, skill_id: str) -> None:
        """Working the last card through has shown that this step was what went wrong."""
        last = self.answered[-1]
        for recall in credit.recalls(self._learner, last.card, skill_id):
            if self.purpose in _SCHEDULED and recall not in last.effects:
                self._learner.add_effect(last.record, recall)
                self.answered[-1] = replace(last, effects=(*last.effects, recall))
        if self.is_test or not credit.is_known_step(self._learner, last.card, skill_id):
            return
        # After the sitting's last card it waits for tomorrow.
        if self.waiting and all(ticket.skill.id != skill_id for ticket in self.waiting):
            step = self._learner.catalogue.skills[skill_id]
            self.waiting = tuple(self._with_retry(self.waiting, step))

    def replace_card(self, cause: BaseException) -> None:
        """The first waiting ticket gave no card, so it is drawn again."""
        failed, *rest = self.waiting
        skill = failed.skill.id
        log.error("No card for %s", skill, exc_info=cause)
        self._failures[skill] += 1
        if self._failures[skill] < MOST_FAILURES:
            self.waiting = (replace(failed, seed=new_seed(self._rng)), *rest)
        else:
            self._drop(skill)

    def _drop(self, skill_id: str) -> None:
        self.waiting = tuple(ticket for ticket in self.waiting if ticket.skill.id != skill_id)
        self._is_short_of_cards = True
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

    def _still_to_ask(self, ticket: Ticket, card: Card, verdict: Verdict) -> list[Ticket]:
        rest = list(self.waiting[1:])
        if verdict.right or self.is_test:
            return rest
        rest = self._with_retry(rest, ticket.skill, replace(ticket.request, case=card.case))
        # The step comes back first, and then the task that it tripped.
        if step := self._step_at_fault(card, verdict):
            rest = self._with_retry(rest, self._learner.catalogue.skills[step], place=1)
        return rest

    def _with_retry(
        self, rest: Sequence[Ticket], skill: Skill, request: Request = ANY, place: int = RETRY_AFTER
    ) -> list[Ticket]:
        every = (*self.waiting, *(done.ticket for done in self.answered))
        if sum(t.mode is Mode.RETRY and t.skill.id == skill.id for t in every) >= MOST_RETRIES:
            return list(rest)
        review, seed = new_seed(self._rng), new_seed(self._rng)
        return [*rest[:place], Ticket(skill, Mode.RETRY, review, seed, request), *rest[place:]]

    def _step_at_fault(self, card: Card, verdict: Verdict) -> str:
        step = verdict.slip.skill if verdict.slip else ""
        return step if step and credit.is_known_step(self._learner, card, step) else ""

    def _effects(
        self, ticket: Ticket, card: Card, verdict: Verdict, record: AnswerRecord
    ) -> Iterator[Effect]:
        if self.purpose not in _SCHEDULED:
            return
        skill = ticket.skill
        if verdict.slip:
            yield from credit.recalls(self._learner, card, verdict.slip.skill)
        if any(other.review == ticket.review for other in self.waiting[1:]):
            # A miss fails its review there and then, until the last card gives the real rating.
            # So no way of leaving, a crash included, is kinder than finishing.
            if ticket.mode in _RATED and not verdict.right:
                yield Effect(EventKind.RATING, skill.id, Rating.Again)
            return
        earlier = [done for done in self.answered if done.ticket.review == ticket.review]
        rating = rate(skill, (*(done.record for done in earlier), record))
        if ticket.mode in _RATED:
            yield Effect(EventKind.RATING, skill.id, rating)
        if skill.whole_task and rating >= Rating.Good and ticket.mode is not Mode.RETRY:
            yield from credit.credits(self._learner, (*(done.card for done in earlier), card))

    def _record_of(
        self, ticket: Ticket, card: Card, verdict: Verdict, ms: int | None, hinted: bool
    ) -> AnswerRecord:
        truth = card.truth if verdict.roller_chance is not None else None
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
