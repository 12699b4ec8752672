"""A run of cards: marks each answer, stores it, rates each review, and brings misses back."""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from random import Random

from fsrs import Rating
from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import Verdict, mark
from lasttake_core.cards.response import Response
from lasttake_core.cards.skill import Skill
from lasttake_core.store.records import AnswerRecord, EventKind, Mode, Purpose, SittingRecord
from lasttake_core.study.learner import Learner
from lasttake_core.study.rating import rate, rate_test
from lasttake_core.study.tickets import Ticket

RETRY_AFTER = 3
MOST_RETRIES = 2
# A skill that gives no card this many times in a row is dropped from the sitting.
MOST_FAILURES = 3
_RATED = (Mode.NEW, Mode.REVIEW, Mode.TEST_OUT)

log = logging.getLogger(__name__)


class Answered(Struct, frozen=True):
    ticket: Ticket
    card: Card
    verdict: Verdict
    record: AnswerRecord
    # Of its review, if this answer completed it or was a miss in it.
    rating: Rating | None


class Sitting:
    def __init__(
        self,
        learner: Learner,
        rng: Random,
        purpose: Purpose,
        tickets: Iterable[Ticket],
        planned_for: date | None = None,
    ) -> None:
        self.purpose = purpose
        self.waiting = tuple(tickets)
        self.skills: tuple[Skill, ...] = tuple({t.skill.id: t.skill for t in self.waiting}.values())
        self.answered: list[Answered] = []
        # 0 until the first answer: a sitting without one leaves no record.
        self.id = 0
        self._learner, self._rng = learner, rng
        self._record = SittingRecord(purpose, planned_for or learner.today)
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
        return self.purpose in (Purpose.EXAM, Purpose.TEST_OUT)

    @property
    def is_timed(self) -> bool:
        return self.is_exam or self._learner.settings.timing

    @property
    def is_complete(self) -> bool:
        """An exam needs every one of its cards, or it could not be compared with another."""
        return not self.waiting and not (self.is_exam and self._is_short_of_cards)

    @property
    def is_under_way(self) -> bool:
        """Whether leaving now would cut something short. Practice has no end to reach."""
        return bool(self.answered) and self.purpose is not Purpose.PRACTICE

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
        ticket, *rest = self.waiting
        verdict = mark(card, responses)
        record = self._record_of(ticket, card, verdict, ms if self.is_timed else None, hinted)
        rating = self._rating(ticket, record, rest) if ticket.mode in _RATED else None
        if not verdict.right and self._may_retry(ticket):
            rest.insert(RETRY_AFTER, self._retry(ticket))
        record = self._learner.record(
            self._record, record, card, responses, rating=rating, completes=not rest
        )
        self.id, self._was_left = record.sitting, False
        self._waiting_before, self.waiting = self.waiting, tuple(rest)
        self._failures[ticket.skill.id] = 0
        self.answered.append(Answered(ticket, card, verdict, record, rating))
        return self.answered[-1]

    def undo(self) -> Answered:
        """Take back the last answer. Its ticket waits first in line again."""
        assert self.can_undo
        assert self._waiting_before is not None
        self._learner.undo(self.answered[-1].record)
        self.waiting, self._waiting_before = self._waiting_before, None
        self._was_left = False
        return self.answered.pop()

    def replace_card(self, cause: BaseException) -> None:
        """The first waiting ticket gave no card, so it is drawn again."""
        failed, *rest = self.waiting
        skill = failed.skill.id
        log.error("No card for %s", skill, exc_info=cause)
        self._failures[skill] += 1
        if self._failures[skill] < MOST_FAILURES:
            self.waiting = (replace(failed, seed=self._rng.getrandbits(52)), *rest)
            return
        self.waiting = tuple(ticket for ticket in rest if ticket.skill.id != skill)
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

    def _retry(self, missed: Ticket) -> Ticket:
        review, seed = self._rng.getrandbits(52), self._rng.getrandbits(52)
        return Ticket(missed.skill, Mode.RETRY, review, seed, missed.request)

    def _may_retry(self, ticket: Ticket) -> bool:
        every = (*self.waiting, *(done.ticket for done in self.answered))
        retries = sum(t.mode is Mode.RETRY and t.skill.id == ticket.skill.id for t in every)
        return retries < MOST_RETRIES and not self.is_test

    def _rating(self, ticket: Ticket, last: AnswerRecord, rest: Sequence[Ticket]) -> Rating | None:
        """A miss fails its review there and then, until the review's last card gives the real
        rating. So no way of leaving, a crash included, is kinder than finishing."""
        if any(other.review == ticket.review for other in rest):
            return None if last.correct else Rating.Again
        earlier = (done.record for done in self.answered if done.ticket.review == ticket.review)
        answers = (*earlier, last)
        return rate_test(answers) if ticket.mode is Mode.TEST_OUT else rate(ticket.skill, answers)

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
