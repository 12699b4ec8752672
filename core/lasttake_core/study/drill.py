"""Practice off the schedule: of some skills, to order, or like recent misses."""

import operator
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import timedelta
from math import ceil
from random import Random

from msgspec.structs import replace

from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import Verdict
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Kind, NoCardError, Skill
from lasttake_core.decks import my_positions
from lasttake_core.decks.fitting import Fit, fits
from lasttake_core.errors import CancelledError, StorageError
from lasttake_core.store.records import AnswerRecord, Mode, Purpose, Scope
from lasttake_core.study import dealing
from lasttake_core.study.drill_order import DrillOrder
from lasttake_core.study.learner import Learner
from lasttake_core.study.sitting import MOST_FAILURES, RETRY_AFTER, Sitting, Training
from lasttake_core.study.summary import Summary, summarise
from lasttake_core.study.tickets import Ticket, new_seed
from lasttake_core.work import Call, Cancelled, never

RECENT_DAYS, MOST_MISSES = 14, 40
NOTHING_FOUND = "No such card turned up. Allow more lengths or scores, or choose other skills."
# More than anyone answers in a minute.
_CARDS_A_MINUTE = 30


def fitting(learner: Learner, order: DrillOrder) -> list[Fit]:
    """Raises NoCardError, with the cause, for a drill that cannot be met."""
    share = dealing.match_share(learner)
    requests = [replace(request, match_share=share) for request in order.requests()]
    if not order.misses:
        return fits(_skills_to_deal(learner, _chosen(learner, order)), requests)
    missed = _recent_misses(learner)
    found = fits(list(dict.fromkeys(skill for skill, _ in missed)), requests)
    return [
        _like_logged(learner, fit, miss)
        for skill, miss in missed
        for fit in found
        if fit.skill is skill
    ]


def tickets(learner: Learner, rng: Random, order: DrillOrder) -> list[Ticket]:
    count = order.length * (_CARDS_A_MINUTE if order.timed else 1)
    main = None if order.misses else _lone_fact(_chosen(learner, order))
    return dealing.practice(rng, fitting(learner, order), count, main)


def _chosen(learner: Learner, order: DrillOrder) -> list[Skill]:
    skills = list(filter(None, map(learner.catalogue.skills.get, order.skills)))
    if not skills:
        raise NoCardError("Choose at least one deck or skill.")
    return skills


def _lone_fact(skills: Sequence[Skill]) -> Skill | None:
    return skills[0] if len(skills) == 1 and skills[0].kind is Kind.FACT else None


def _skills_to_deal(learner: Learner, skills: Sequence[Skill]) -> list[Skill]:
    """One fact gets its neighbours. Skills without a board come only when they are all there is."""
    if fact := _lone_fact(skills):
        return [fact, *dealing.neighbours(learner, fact)]
    return [skill for skill in skills if skill.reach.pips] or list(skills)


def _recent_misses(learner: Learner) -> list[tuple[Skill, AnswerRecord]]:
    recent = Scope(learner.today - timedelta(days=RECENT_DAYS))
    answers = learner.store.log.latest_answers(MOST_MISSES, recent, misses=True)
    skills = learner.catalogue.skills
    if missed := [(skills[each.skill], each) for each in answers if each.skill in skills]:
        return missed
    raise NoCardError(f"You have missed nothing in the last {RECENT_DAYS} days.")


def like_miss(fit: Fit, missed: Card) -> Fit:
    """Of the same case. Unless the request says otherwise, at the same score, cube and side too."""
    skill, reach, situation = fit.skill, fit.skill.reach, missed.situation
    request = replace(fit.request, case=missed.case if missed.skill == skill.id else "")
    # A mere count is the same at any score.
    if request.is_open and situation and (reach.sides or reach.owned):
        side = missed.view.you if reach.sides else None
        same = replace(request, scores=(situation.score,), cube=situation.cube, side=side)
        with suppress(NoCardError):
            return fits([skill], [same])[0]
    return Fit(skill, request)


def _like_logged(learner: Learner, fit: Fit, miss: AnswerRecord) -> Fit:
    with suppress(StorageError):
        return like_miss(fit, learner.store.log.card(miss.id)[0])
    return Fit(fit.skill, replace(fit.request, case=miss.case_id or ""))


class Practice(Training):
    """It is recorded, but leaves every schedule alone."""

    purpose = Purpose.PRACTICE

    def __init__(self, learner: Learner, rng: Random, tickets: Sequence[Ticket]) -> None:
        super().__init__(learner, rng, tickets)
        self._skills = list(dict.fromkeys(ticket.skill for ticket in tickets))

    @property
    def is_under_way(self) -> bool:
        """Practice can be left at any time."""
        return False

    @property
    def why_empty(self) -> str:
        return "" if self.answered or self.waiting else super().why_empty or NOTHING_FOUND

    def result(self) -> Summary:
        title = "Practice complete" if self.is_complete else "Practice ended early"
        misses = tuple(each for each in self.answered if not each.verdict.right)
        summary = summarise(self._learner, self.answered, title)
        return replace(summary, misses=misses, again=self._again)

    def _again(self) -> Sitting:
        return free_practice(self._learner, self._rng, self._skills)


def free_practice(learner: Learner, rng: Random, skills: Sequence[Skill]) -> Practice:
    request = Request(match_share=dealing.match_share(learner))
    found = [Fit(skill, request) for skill in _skills_to_deal(learner, skills)]
    return Practice(learner, rng, dealing.practice(rng, found, main=_lone_fact(skills)))


class Drill(Practice):
    """A miss comes back in place of a later card, so the drill stays what was ordered."""

    order: DrillOrder

    def __init__(self, learner: Learner, rng: Random, order: DrillOrder) -> None:
        super().__init__(learner, rng, tickets(learner, rng, order))
        self.order = order
        self._began = learner.clock()

    @property
    def seconds_left(self) -> float:
        spent = (self._learner.clock() - self._began).total_seconds()
        return 60 * self.order.length - max(spent, 0)

    def progress(self, place: int) -> tuple[str, float]:
        if not self.order.timed:
            return super().progress(place)
        left = max(self.seconds_left, 0) / 60
        return f"{place}  ·  {ceil(left)} min left", 1 - left / self.order.length

    def trace_miss(self, skill_id: str) -> None:
        """Does nothing: a drill asks only the skills that were ordered."""

    def _drop(self, skill_id: str) -> None:
        """The other skills take its places."""
        others = [ticket for ticket in self.waiting if ticket.skill.id != skill_id]
        for _ in range(len(self.waiting) - len(others) if others else 0):
            self.waiting += (self._redrawn(self._rng.choice(others)),)
        super()._drop(skill_id)

    def _still_to_ask(
        self, ticket: Ticket, card: Card, verdict: Verdict, record: AnswerRecord
    ) -> list[Ticket]:
        if self.order.timed and self.seconds_left <= 0:
            return []
        rest = list(self.waiting[1:])
        if not verdict.right and rest[RETRY_AFTER:] and ticket.mode is not Mode.RETRY:
            request = replace(ticket.request, case=card.case)
            rest[RETRY_AFTER] = replace(self._redrawn(ticket), mode=Mode.RETRY, request=request)
        return rest

    def _again(self) -> Sitting:
        return Drill(self._learner, self._rng, self.order)

    def _redrawn(self, ticket: Ticket) -> Ticket:
        return replace(ticket, seed=new_seed(self._rng))


class InOrder(Practice):
    """A problem set: each of its cards once, and no other."""

    def __init__(self, learner: Learner, rng: Random, tickets: Sequence[Ticket], name: str) -> None:
        super().__init__(learner, rng, tickets)
        self._tickets, self._name = tickets, name

    def heading(self, ticket: Ticket) -> str:
        return self._name

    def trace_miss(self, skill_id: str) -> None:
        """Does nothing, since no card is added."""

    def _still_to_ask(
        self, ticket: Ticket, card: Card, verdict: Verdict, record: AnswerRecord
    ) -> list[Ticket]:
        return list(self.waiting[1:])

    def _again(self) -> Sitting:
        tickets = as_they_were(self._rng, (ticket.skill for ticket in self._tickets))
        return InOrder(self._learner, self._rng, tickets, self._name)


def as_they_were(rng: Random, positions: Iterable[Skill]) -> list[Ticket]:
    review, request = new_seed(rng), Request(case=my_positions.AS_IT_WAS)
    return [Ticket(skill, Mode.PRACTICE, review, 0, request) for skill in positions]


def as_saved(tickets: Iterable[Ticket]) -> list[Ticket]:
    """For what leaves the app: each of the player's own positions once, and never varied."""
    kept: dict[object, Ticket] = {}
    for place, ticket in enumerate(tickets):
        if ticket.skill.deck == my_positions.ID:
            request = replace(ticket.request, case=my_positions.AS_IT_WAS)
            kept.setdefault(ticket.skill.id, replace(ticket, request=request))
        else:
            kept[place] = ticket
    return list(kept.values())


def cards_from(
    tickets: Iterable[Ticket], count: int, cancelled: Cancelled = never, call: Call = operator.call
) -> list[Card]:
    """From the first tickets that give one."""
    cards: list[Card] = []
    failed: Counter[str] = Counter()
    for ticket in tickets:
        if cancelled():
            raise CancelledError
        if len(cards) == count:
            break
        try:
            if failed[ticket.skill.id] < MOST_FAILURES:
                cards.append(call(ticket.prepare))
        except NoCardError:
            failed[ticket.skill.id] += 1
    if not cards:
        raise NoCardError(NOTHING_FOUND)
    return cards
