"""The exam: fresh races in a mix that is fixed for each goal, so that results compare."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import cycle, islice
from random import Random

from msgspec.structs import replace

from lasttake_core.cards.marking import Verdict
from lasttake_core.cards.request import Request
from lasttake_core.cards.value import Player
from lasttake_core.decks.path import Stakes
from lasttake_core.position import Score
from lasttake_core.store.records import Mode, Purpose
from lasttake_core.study.learner import Learner, SkillState
from lasttake_core.study.sitting import Answered, Sitting
from lasttake_core.study.tickets import Ticket, new_seed

_SHORT, _MEDIUM, _LONG = (25, 50), (51, 80), (81, 120)
_CARDS_A_MISS, _LONGEST_DRILL = 2, 10


class Mix(StrEnum):
    """The values are stored."""

    MONEY = "money"
    GENERAL = "general"
    MATCH = "match"


_MIX_FOR = {Stakes.MONEY: Mix.MONEY, None: Mix.GENERAL, Stakes.MATCH: Mix.MATCH}
# Changing a mix ends comparison with earlier exams, so it needs a new `records.RULES`.
# Each problem's length, side and cube, and its score in each mix, with the doubler's first.
_PROBLEMS: tuple[tuple[tuple[int, int], Player, int, dict[Mix, tuple[int, int]]], ...] = (
    (_SHORT, Player.ROLLER, 1, {}),
    (_SHORT, Player.OPPONENT, 2, {Mix.MATCH: (5, 4)}),
    (_MEDIUM, Player.ROLLER, 2, {Mix.MATCH: (4, 6)}),
    (_MEDIUM, Player.ROLLER, 1, {Mix.GENERAL: (5, 5), Mix.MATCH: (2, 4)}),
    (_MEDIUM, Player.OPPONENT, 1, {Mix.MATCH: (2, 1)}),
    (_LONG, Player.ROLLER, 1, {Mix.MATCH: (7, 5)}),
    (_LONG, Player.OPPONENT, 1, {}),
    (_LONG, Player.OPPONENT, 1, {Mix.GENERAL: (3, 3), Mix.MATCH: (5, 2)}),
)
MIXES = {
    mix: tuple(
        Request(
            scores=(Score(away[mix]) if mix in away else None,), cube=cube, pips=pips, side=side
        )
        for pips, side, cube, away in _PROBLEMS
    )
    for mix in Mix
}


def mix_for(learner: Learner) -> Mix:
    return _MIX_FOR[learner.settings.goal]


def sitting(learner: Learner, rng: Random) -> Sitting:
    catalogue, mix = learner.catalogue, mix_for(learner)
    (skill_id,) = (deck.exam_skill for deck in catalogue.decks.values() if deck.exam_skill)
    review = new_seed(rng)
    tickets = [
        Ticket(catalogue.skills[skill_id], Mode.EXAM, review, new_seed(rng), request)
        for request in rng.sample(MIXES[mix], len(MIXES[mix]))
    ]
    return Sitting(learner, rng, Purpose.EXAM, tickets, variant=mix)


class Stage(StrEnum):
    """The parts of an exam's problem, in order."""

    COUNTING = "counting"
    ESTIMATING = "estimating"
    DECIDING = "deciding"


def stages_right(verdict: Verdict) -> dict[Stage, bool]:
    *counts, estimate = verdict.lead_in
    return {
        Stage.COUNTING: all(count.right for count in counts),
        Stage.ESTIMATING: estimate.right,
        Stage.DECIDING: verdict.main.right,
    }


def stage_at_fault(verdict: Verdict) -> Stage:
    """The first that was wrong. But a miscount that left the estimate right cost nothing."""
    right = stages_right(verdict)
    if not right[Stage.ESTIMATING]:
        return Stage.ESTIMATING if right[Stage.COUNTING] else Stage.COUNTING
    return Stage.DECIDING if right[Stage.COUNTING] or verdict.equity_lost else Stage.COUNTING


def drill(learner: Learner, rng: Random, answered: Sequence[Answered]) -> list[Ticket]:
    """Fresh practice cards like those missed, the costliest first."""
    missed = [each for each in answered if not each.verdict.right]
    missed.sort(key=lambda each: -(each.record.equity_lost or 0))
    review = new_seed(rng)
    return [
        replace(_like(learner, each), mode=Mode.PRACTICE, review=review, seed=new_seed(rng))
        for each in islice(cycle(missed), min(_CARDS_A_MISS * len(missed), _LONGEST_DRILL))
    ]


def _like(learner: Learner, missed: Answered) -> Ticket:
    """On the skill at fault if the learner has met it, and otherwise as the exam asked."""
    asked = missed.ticket.request
    decision = "take" if asked.side is Player.OPPONENT else "cube-action"
    name, request = {
        Stage.COUNTING: ("count", Request(pips=asked.pips)),
        Stage.ESTIMATING: ("chance", replace(asked, side=None)),
        Stage.DECIDING: (decision, asked),
    }[stage_at_fault(missed.verdict)]
    skill = learner.catalogue.skills[f"{missed.ticket.skill.deck}.{name}"]
    if learner.state(skill) is SkillState.NEW:
        return missed.ticket
    return replace(missed.ticket, skill=skill, request=request)
