"""Dealing the tickets of a review, and of free practice."""

import math
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Kind, Skill
from lasttake_core.decks import curriculum
from lasttake_core.decks.evenly import in_rounds, spread
from lasttake_core.decks.fitting import Fit
from lasttake_core.store.records import AnswerRecord, Mode, Scope
from lasttake_core.study.form import median_seconds
from lasttake_core.study.learner import Learner
from lasttake_core.study.tickets import Ticket, new_seed, review

PRACTICE_CARDS = 10
_AT_A_BOUNDARY = 0.3
_NEIGHBOURS = 4
_MAIN_EVERY = 3
ANSWERS_WEIGHED = 40
# An answer this many times as long as the learner's usual one counts as half a miss.
SLOW_FOR_A_CASE = 1.5
# A case is weak when its trouble an answer is this far above the other cases'.
WEAK_MARGIN = 0.2
# Not more, or the answer could be guessed.
WEAK_CASE_SHARE = 0.5


def match_share(learner: Learner) -> float:
    """The share of over-the-board races that this learner gets at a score."""
    return curriculum.match_share(learner.settings.goal, learner.schedules)


def own_review(
    learner: Learner, rng: Random, skill: Skill, mode: Mode, *, lesson_first: bool = False
) -> list[Ticket]:
    """A review to suit this learner: within what has been taught, with more of what is weak."""
    lengths = curriculum.lengths_taught(skill, learner.has_passed)
    request = Request(match_share=match_share(learner), pips=lengths)
    tickets = review(rng, skill, mode, lesson_first=lesson_first, request=request)
    if skill.kind is Kind.FACT or skill.id not in learner.schedules:
        return tickets
    recent = learner.store.log.latest_answers(ANSWERS_WEIGHED, Scope(skill=skill.id))
    return _toward_weak_cases(rng, tickets, weak_cases(recent))


def practice(
    rng: Random, fits: Sequence[Fit], count: int = PRACTICE_CARDS, main: Skill | None = None
) -> list[Ticket]:
    """Recorded, but leaves every schedule alone. Every third card is of `main`, if there is one."""
    own = [fit for fit in fits if fit.skill is main]
    others = in_rounds(rng, [fit for fit in fits if fit.skill is not main] or own)
    answers = {fit: in_rounds(rng, _answers(fit.skill)) for fit in fits}
    requests = {fit: spread(rng, fit.skill, fit.request) for fit in fits}
    review_id = new_seed(rng)

    def ticket(place: int) -> Ticket:
        fit = rng.choice(own) if own and place % _MAIN_EVERY == 0 else next(others)
        # A boundary may lie outside what was asked for.
        boundary = fit.request.is_open and rng.random() < _AT_A_BOUNDARY
        # The first card asks for no particular answer or length, so that it is quick to make.
        case = fit.request.case or (next(answers[fit]) if place else "")
        is_free = place and not (boundary or fit.request.case)
        wanted = next(requests[fit]) if is_free else fit.request
        request = replace(wanted, boundary=boundary, case=case)
        return Ticket(fit.skill, Mode.PRACTICE, review_id, new_seed(rng), request)

    return list(map(ticket, range(count)))


def _answers(skill: Skill) -> list[str]:
    """The cases that a choice is spread over. A race is seldom too good, and never on demand."""
    cases = skill.cases.ids if skill.kind is Kind.CHOICE else ()
    return [case for case in cases if case != CubeAction.TOO_GOOD] or [""]


def neighbours(learner: Learner, fact: Skill) -> list[Skill]:
    """The facts that lie nearest to this one in its table."""
    table = (
        skill
        for skill in learner.catalogue.decks[fact.deck].skills
        if skill.place and skill.lesson == fact.lesson and skill is not fact
    )
    return sorted(table, key=lambda skill: math.dist(skill.place, fact.place))[:_NEIGHBOURS]


def weak_cases(recent: Sequence[AnswerRecord]) -> dict[str, float]:
    """Each with how much worse it goes than the rest."""
    usual = median_seconds(answer.ms for answer in recent)

    def trouble(answer: AnswerRecord) -> float:
        slow = usual and answer.ms and answer.ms > 1000 * SLOW_FOR_A_CASE * usual
        return 1 if not answer.correct else 0.5 if slow else 0

    weak = {}
    for case in sorted({answer.case_id for answer in recent if answer.case_id}):
        own = [trouble(answer) for answer in recent if answer.case_id == case]
        rest = [trouble(answer) for answer in recent if answer.case_id != case]
        # One imagined good answer keeps a single miss from deciding it.
        excess = sum(own) / (len(own) + 1) - sum(rest) / max(len(rest), 1)
        if rest and excess >= WEAK_MARGIN:
            weak[case] = excess
    return weak


def _toward_weak_cases(
    rng: Random, tickets: Sequence[Ticket], weak: dict[str, float]
) -> list[Ticket]:
    def with_weak_case(ticket: Ticket) -> Ticket:
        if not weak or ticket.request.boundary or rng.random() >= WEAK_CASE_SHARE:
            return ticket
        (case,) = rng.choices(list(weak), list(weak.values()))
        return replace(ticket, request=replace(ticket.request, case=case))

    return list(map(with_weak_case, tickets))
