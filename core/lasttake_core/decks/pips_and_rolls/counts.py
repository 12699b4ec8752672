"""Cards on one side's count, and on its parts."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from lasttake_core.backgammon.moves import HOME
from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.card import Card, Given, Slip
from lasttake_core.cards.request import Reach, Request
from lasttake_core.cards.skill import skill
from lasttake_core.decks.pips_and_rolls.races import LENGTHS, CountSlip, marks_on, race_where
from lasttake_core.decks.shared.cases import (
    BY_PENALTY,
    by_size,
    by_test,
    defined_by,
    figure,
    has_slip,
)
from lasttake_core.decks.shared.examples import card_where, card_with
from lasttake_core.decks.shared.slips import CommonSlip
from lasttake_core.decks.trice.rule import as_taker
from lasttake_core.formulas import adjusted, pips_and_rolls
from lasttake_core.formulas.adjusted import PenaltyKind
from lasttake_core.formulas.working import Step
from lasttake_core.position import Player, Position, Side, Situation, pip_count, rearmost

_STACKS = PenaltyKind.ACE_POINT, PenaltyKind.TWO_POINT
_FREE = "One checker is free on the ace point and two on the 2 point. The rest cost 1 each."
_CLOSE_COUNTS = 2


def _stack_pips(side: Side) -> tuple[int, int]:
    ace, two = (pips_and_rolls.penalties_by_kind(side)[kind].pips for kind in _STACKS)
    return ace, two


def _stacks_step(side: Side) -> Step:
    ace, two = _stack_pips(side)
    return Step("Pips for stacks", ace + two, f"{ace} + {two}", id="pips-and-rolls.stacks")


def _gaps_step(side: Side) -> Step:
    gaps = pips_and_rolls.gaps(side)
    where = f"on the {', '.join(map(str, gaps))}" if gaps else ""
    return Step("Pips for gaps", len(gaps), where, id="pips-and-rolls.gaps")


@skill(
    "pips-and-rolls.stacks",
    seconds=5,
    requires=[as_taker],
    reach=Reach(LENGTHS),
    cases=defined_by(by_size(figure, "to-1", {"from-2": 2}), figure),
    steps=["pips-and-rolls.stacks"],
    slips=[CountSlip.FORGOT_STACKS],
    example=card_where(lambda card: all(step.value for step in card.steps)),
)
def stacks(rng: Random, request: Request) -> Card:
    """At a boundary, the 2 point has just as many as go free."""
    size = rng.randint(0, 2) if request.boundary else rng.randint(1, 4)

    def suits(race: Position) -> bool:
        is_at_edge = race.roller[1] == 2 or not request.boundary
        return is_at_edge and min(sum(_stack_pips(race.roller)), 4) == size

    race = race_where(rng, request, suits)
    (aces, twos, *_), (ace, two) = race.roller, _stack_pips(race.roller)
    return Card(
        question="In Pips and rolls, how many pips are added for your ace and 2 points?",
        quantity="penalty",
        answer=NumberAnswer(ace + two),
        steps=(
            Step("Beyond one on the ace point", ace, id="pips-and-rolls.aces"),
            Step("Beyond two on the 2 point", two, id="pips-and-rolls.twos"),
            _stacks_step(race.roller),
        ),
        slips=(
            Slip(CountSlip.TWO_ACES_FREE, max(aces - 2, 0) + two, _FREE),
            Slip(CountSlip.ONE_TWO_FREE, ace + max(twos - 1, 0), _FREE),
            Slip(CountSlip.TWO_PIPS_AN_ACE, 2 * ace + two, _FREE),
            Slip(CommonSlip.CHARGED_EVERY_CHECKER, aces + twos, _FREE),
        ),
        situation=Situation(race),
        marks=tuple(marks_on(Player.ROLLER, race.roller, *_STACKS)),
    )


@skill(
    "pips-and-rolls.gaps",
    seconds=4,
    requires=[as_taker],
    reach=Reach(LENGTHS),
    cases=BY_PENALTY,
    steps=["pips-and-rolls.gaps"],
    slips=[CountSlip.FORGOT_GAPS],
    example=card_where(lambda card: len(card.marks) == len(card.slips) == 2),
)
def gaps(rng: Random, request: Request) -> Card:
    """At a boundary, the ace point is empty."""
    size = rng.randint(0, 1) if request.boundary else rng.choice((0, 1, 1, 2, 2, 3))

    def suits(race: Position) -> bool:
        side = race.roller
        is_tempting = not side[0] if request.boundary else 0 in side[:HOME]
        return is_tempting and min(len(pips_and_rolls.gaps(side)), 3) == size

    race = race_where(rng, request, suits)
    side, found = race.roller, pips_and_rolls.gaps(race.roller)
    return Card(
        question="In Pips and rolls, how many pips are added for your gaps?",
        quantity="penalty",
        answer=NumberAnswer(len(found)),
        steps=(_gaps_step(side),),
        slips=(
            Slip(CountSlip.CHARGED_ACE_GAP, len(found) + (not side[0]), "That one is free."),
            Slip(
                CountSlip.CHARGED_CLEARED_POINT,
                len(found) + HOME - rearmost(side),
                "An empty point is a gap only with a checker behind it.",
            ),
            Slip(
                CountSlip.ONLY_HIGH_GAPS,
                sum(gap in adjusted.HIGH_POINTS for gap in found),
                "Here the 2 and 3 points count too.",
            ),
        ),
        situation=Situation(race),
        marks=tuple(marks_on(Player.ROLLER, side, PenaltyKind.GAPS)),
    )


@skill(
    "pips-and-rolls.by-pips",
    seconds=10,
    requires=[stacks, gaps],
    reach=Reach(LENGTHS),
    cases=by_test({"gaps": has_slip(CountSlip.FORGOT_GAPS)}, "no-gaps"),
    steps=[
        "pips-and-rolls.by-pips",
        "pips-and-rolls.rollers-pips",
        "pips-and-rolls.opponents-pips",
    ],
    slips=[CountSlip.ONE_PIP_A_CHECKER, CountSlip.FORGOT_CHECKERS],
    example=card_where(lambda card: len(card.steps) == 4),
)
def by_pips(rng: Random, request: Request) -> Card:
    """At a boundary, there are both stacks and gaps."""

    def suits(race: Position) -> bool:
        charged = any(_stack_pips(race.roller)), bool(pips_and_rolls.gaps(race.roller))
        return all(charged) if request.boundary else any(charged)

    race = race_where(rng, request, suits)
    side = race.roller
    total = pips_and_rolls.count_steps(side)[0]
    checkers = Step(
        "Pips for checkers", 2 * sum(side), f"2 × {sum(side)}", id="pips-and-rolls.checkers"
    )
    parts = [step for step in (checkers, _stacks_step(side), _gaps_step(side)) if step.value]
    working = " + ".join((str(pip_count(side)), *(step.result for step in parts)))
    return _side_card(
        "In Pips and rolls, what is your count by pips?",
        race,
        (*parts, replace(total, working=working)),
        *_pip_slips(side, int(total.value)),
    )


def _pip_slips(side: Side, right: int) -> Iterator[Slip]:
    stacked, gapped = _stacks_step(side), _gaps_step(side)
    each = f"Each of your {sum(side)} checkers adds 2."
    yield Slip(CountSlip.FORGOT_GAPS, right - int(gapped.value), f"They add {gapped.result}.")
    yield Slip(CountSlip.FORGOT_STACKS, right - int(stacked.value), f"They add {stacked.result}.")
    yield Slip(CountSlip.ONE_PIP_A_CHECKER, right - sum(side), each)
    yield Slip(CountSlip.FORGOT_CHECKERS, right - 2 * sum(side), each)


@skill(
    "pips-and-rolls.count",
    seconds=13,
    requires=[by_pips],
    reach=Reach(LENGTHS),
    cases=defined_by(
        by_test({"rolls": has_slip(CountSlip.FORGOT_ROLLS)}, "pips"),
        has_slip(CountSlip.FORGOT_ROLLS),
    ),
    steps=[
        "pips-and-rolls.by-rolls",
        "pips-and-rolls.count",
        "pips-and-rolls.rollers-rolls",
        "pips-and-rolls.opponents-rolls",
    ],
    slips=[CountSlip.FORGOT_ROLLS, CountSlip.TOOK_SMALLER, CountSlip.HALF_A_ROLL],
    example=card_with(CountSlip.FORGOT_ROLLS),
)
def whole_count(rng: Random, request: Request) -> Card:
    """Rolls decide half of these. At a boundary, the two counts are close."""
    rolls_decide = rng.random() < 0.5

    def suits(race: Position) -> bool:
        pips, rolls, _ = (int(step.value) for step in pips_and_rolls.count_steps(race.roller))
        is_close = abs(pips - rolls) <= _CLOSE_COUNTS
        return (
            pips != rolls and (rolls > pips) == rolls_decide and (is_close or not request.boundary)
        )

    race = race_where(rng, request, suits)
    side, steps = race.roller, pips_and_rolls.count_steps(race.roller)
    pips, rolls, _ = (int(step.value) for step in steps)
    larger = f"Take the larger: {pips} by pips, {rolls} by rolls."
    return _side_card(
        "In Pips and rolls, what is your count?",
        race,
        steps,
        Slip(CountSlip.FORGOT_ROLLS, pips, larger),
        Slip(CountSlip.TOOK_SMALLER, rolls, larger),
        Slip(
            CountSlip.HALF_A_ROLL,
            max(pips, pips_and_rolls.PIPS_A_ROLL * sum(side) // 2),
            "It takes a whole one.",
        ),
        *(() if rolls_decide else _pip_slips(side, pips)),
    )


def _side_card(question: str, race: Position, steps: tuple[Step, ...], *slips: Slip) -> Card:
    return Card(
        question=question,
        quantity="adjusted_count",
        answer=NumberAnswer(int(steps[-1].value)),
        steps=steps,
        slips=slips,
        situation=Situation(race),
        givens=(Given("Your pips", str(race.pips[0])),),
        marks=tuple(marks_on(Player.ROLLER, race.roller)),
    )
