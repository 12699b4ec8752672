"""Cards on each step of the High Fives count, and on the whole of it."""

import dataclasses
from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from lasttake_core.backgammon.moves import HOME
from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.board_view import BoardView, QuadrantMark
from lasttake_core.cards.card import Card, Part, Slip
from lasttake_core.cards.request import ANY, Reach, Request
from lasttake_core.cards.skill import skill
from lasttake_core.decks.high_fives import marks, slips
from lasttake_core.decks.high_fives.slips import HighFivesSlip
from lasttake_core.decks.shared.cases import (
    board,
    by_size,
    by_test,
    defined_by,
    figure,
    roller_side,
)
from lasttake_core.decks.shared.examples import card_made, card_where
from lasttake_core.decks.shared.races import position_for
from lasttake_core.decks.shared.slips import CommonSlip
from lasttake_core.formulas import direct_count, high_fives
from lasttake_core.formulas.high_fives import OUTFIELDS, Quadrants
from lasttake_core.formulas.working import Step, Steps
from lasttake_core.position import (
    BAR,
    CHECKERS,
    OPENING,
    Player,
    Position,
    Side,
    Situation,
    rearmost,
)
from lasttake_core.sampling import game_position

_UNCOUNTED = BoardView(may_show_pips=False)
_YOUR_PLACES = {
    (1,): "your home board",
    (2,): "your outfield",
    (3,): "your opponent's outfield",
    (4,): "your opponent's home board",
    OUTFIELDS: "the two outfields together",
}


def _is_spread_out(card: Card) -> bool:
    """A checker in every quadrant, and one on the bar."""
    assert card.situation
    side = card.situation.position.roller
    return all(high_fives.checkers_in(side, quadrant) for quadrant in high_fives.PLACES)


def _has_both_signs(card: Card) -> bool:
    return len({float(step.value) > 0 for step in card.steps[:-1]}) == 2


def _cancels_twice(card: Card) -> bool:
    """Two pairs cancel, and one point is left to add."""
    assert card.situation
    asked = tuple(mark.quadrant for mark in card.view.marks if isinstance(mark, QuadrantMark))
    cancelling = high_fives.cancel(card.situation.position.roller, asked)
    return sum(cancelling.pairs.values()) == 2 and len(cancelling.left) == 1


def _is_opponents(card: Card) -> bool:
    return card.view.numbered_for is Player.OPPONENT


def _is_outside(card: Card) -> bool:
    counted = board(card).opponent if _is_opponents(card) else roller_side(card)
    return rearmost(counted) > HOME


_SIGN = by_size(figure, "minus", {"plus-or-none": 0})
_SPREAD = defined_by(
    by_test(
        {
            "on-the-bar": lambda card: roller_side(card)[-1],
            "contact": lambda card: board(card).has_contact,
        },
        "race",
    ),
    _is_outside,
)


@skill(
    "high-fives.weighted-sum",
    seconds=9,
    reach=Reach((58, 190)),
    cases=_SPREAD,
    steps=["high-fives.weighted-sum"],
    slips=[
        CommonSlip.COUNTED_CHECKERS_BORNE_OFF,
        HighFivesSlip.WRONG_WEIGHT,
        HighFivesSlip.FORGOT_BAR,
    ],
    example=card_where(_is_spread_out),
)
def weighted_sum(rng: Random, request: Request) -> Card:
    position = _position(rng, request)
    side, right = position.roller, high_fives.weighted_sum(position.roller)
    other = high_fives.weighted_sum(position.opponent)
    return Card(
        question="By High Fives, what is the weighted sum of your checkers?",
        quantity="weighted_sum",
        answer=NumberAnswer(right),
        steps=(high_fives.weighted_sum_step(side),),
        slips=(
            *slips.in_weights(side, right, 1),
            Slip(HighFivesSlip.WRONG_SIDE, other, "That is the sum for the other colour."),
            Slip(HighFivesSlip.GAVE_ROUGH_COUNT, 5 * right, "Stop before multiplying by 5."),
        ),
        situation=Situation(position),
        view=_UNCOUNTED,
        marks=tuple(marks.weights(Player.ROLLER, side)),
    )


@skill(
    "high-fives.rough-count",
    seconds=11,
    requires=[weighted_sum],
    reach=Reach((58, 190)),
    cases=_SPREAD,
    steps=["high-fives.rough-count"],
    example=card_where(_is_spread_out),
)
def rough_count(rng: Random, request: Request) -> Card:
    position = _position(rng, request)
    side, right = position.roller, high_fives.rough_count(position.roller)
    other = high_fives.rough_count(position.opponent)
    return Card(
        question="By High Fives, what is your rough count, before any adjustment?",
        quantity="rough_count",
        answer=NumberAnswer(right),
        steps=high_fives.rough_steps(side),
        slips=(
            *slips.in_weights(side, right, 5),
            Slip(HighFivesSlip.WRONG_SIDE, other, "That is the rough count of the other colour."),
            Slip(HighFivesSlip.STOPPED_AT_WEIGHTED_SUM, right // 5, "Now multiply it by 5."),
            Slip(
                HighFivesSlip.FORGOT_TO_HALVE,
                2 * right,
                "Ten times the sum is twice the rough count.",
            ),
        ),
        situation=Situation(position),
        view=_UNCOUNTED,
        marks=(
            *marks.weights(Player.ROLLER, side),
            *marks.reference_points(Player.ROLLER, (1, 2, 3, 4)),
        ),
    )


@skill(
    "high-fives.quadrant",
    seconds=7,
    requires=[rough_count],
    reach=Reach((58, 190)),
    cases=_SIGN,
    steps=["high-fives.offsets", "high-fives.adjustment"],
    slips=[
        HighFivesSlip.WRONG_SIGN,
        HighFivesSlip.COUNTED_STACK_ONCE,
        HighFivesSlip.MEASURED_FROM_WRONG_POINT,
    ],
    example=card_where(_has_both_signs),
)
def one_quadrant(rng: Random, request: Request) -> Card:
    """At a boundary, a far quadrant, where the signs are easiest to mistake.

    Nothing cancels, as that is the next skill.
    """
    quadrants = (rng.choice((3, 4)) if request.boundary else rng.randint(1, 4),)
    return _adjustment_card(
        rng, request, quadrants, lambda found: len(found.left) >= 2 and not found.pairs
    )


@skill(
    "high-fives.cancel-inside",
    seconds=6,
    requires=[one_quadrant],
    reach=Reach((58, 190)),
    cases=_SIGN,
    steps=["high-fives.cancel-inside"],
    example=card_where(_cancels_twice),
)
def cancel_inside(rng: Random, request: Request) -> Card:
    """At a boundary, everything cancels."""
    quadrants = (rng.choice((1, 1, 2, 2, 3, 4)),)
    return _adjustment_card(
        rng, request, quadrants, lambda found: found.pairs and request.boundary != bool(found.left)
    )


@skill(
    "high-fives.cancel-across",
    seconds=9,
    requires=[cancel_inside],
    reach=Reach((58, 190)),
    cases=_SIGN,
    steps=["high-fives.cancel-across"],
    example=card_where(_cancels_twice),
)
def cancel_across(rng: Random, request: Request) -> Card:
    """At a boundary, more than one pair cancels."""

    def suits(found: high_fives.Cancelling) -> bool:
        across = any(high_fives.weight(low) != high_fives.weight(high) for low, high in found.pairs)
        return across and sum(found.pairs.values()) > request.boundary

    return _adjustment_card(rng, request, OUTFIELDS, suits)


@skill(
    "high-fives.count",
    seconds=22,
    whole_task=True,
    requires=[cancel_across],
    reach=Reach((58, 190)),
    cases=_SPREAD,
    steps=["high-fives.count"],
    example=card_made(lambda _: count_card(OPENING, Player.ROLLER)),
)
def own_count(rng: Random, request: Request) -> Card:
    return count_card(_position(rng, request), Player.ROLLER, request)


@skill(
    "high-fives.either-side",
    seconds=24,
    whole_task=True,
    requires=[own_count],
    reach=Reach((58, 190)),
    cases=defined_by(
        by_test({"opponents": _is_opponents}, "yours"),
        lambda card: _is_opponents(card) and _is_outside(card),
    ),
    steps=["high-fives.opponents-count"],
    example=card_where(lambda card: card.view.numbered_for is Player.OPPONENT),
)
def either_side(rng: Random, request: Request) -> Card:
    player, position = rng.choice(tuple(Player)), _position(rng, request)
    card = count_card(position if player is Player.ROLLER else position.swapped(), player, request)
    view = replace(card.view, mirrored=rng.random() < 0.5, swap_colours=rng.random() < 0.5)
    return replace(card, view=view)


@skill(
    "high-fives.lead",
    seconds=48,
    whole_task=True,
    requires=[either_side],
    reach=Reach((58, 190)),
    cases=defined_by(_SIGN, _is_outside),
    steps=["high-fives.lead"],
    slips=[HighFivesSlip.LEAD_TO_WRONG_SIDE],
)
def lead(rng: Random, request: Request) -> Card:
    position = _position(rng, request)
    return lead_card(position if rng.random() < 0.5 else position.swapped())


def count_parts(position: Position, you: Player = Player.ROLLER) -> tuple[Part, Part]:
    yours, theirs = position.pips if you is Player.ROLLER else position.swapped().pips
    return (
        Part("What is your pip count?", NumberAnswer(yours)),
        Part("What is your opponent's pip count?", NumberAnswer(theirs)),
    )


def _as_opponents(steps: Steps) -> Steps:
    """Counting the other colour is a skill of its own, so the total is a step of its own."""
    return *steps[:-1], dataclasses.replace(steps[-1], id="high-fives.opponents-count")


def side_steps(side: Side, *, yours: bool) -> Steps:
    """One side's count in brief: by High Fives, or late in the game point by point."""
    whose = "Your" if yours else "Opponent's"
    if direct_count.is_quicker(side):
        return (direct_count.count_step(side, f"{whose} count"),)
    steps = high_fives.brief_steps(side, whose)
    return steps if yours else _as_opponents(steps)


def lead_card(position: Position) -> Card:
    yours, theirs = position.pips
    right = theirs - yours
    on_bar = f"A checker on the bar is {BAR} pips."
    return Card(
        question="What is your lead in pips? If you are behind, use a minus.",
        quantity="lead",
        answer=NumberAnswer(right),
        steps=(
            *side_steps(position.roller, yours=True),
            *side_steps(position.opponent, yours=False),
            Step("Your lead", right, f"{theirs} − {yours}", id="high-fives.lead"),
        ),
        slips=(
            Slip(HighFivesSlip.LEAD_TO_WRONG_SIDE, -right, "The lower count leads."),
            Slip(HighFivesSlip.FORGOT_BAR, right + BAR * position.roller[-1], on_bar),
            Slip(HighFivesSlip.FORGOT_BAR, right - BAR * position.opponent[-1], on_bar),
        ),
        situation=Situation(position),
        view=_UNCOUNTED,
        lead_in=count_parts(position),
        marks=tuple(
            mark
            for player, side in zip(Player, (position.roller, position.opponent), strict=True)
            if not direct_count.is_quicker(side)
            for mark in marks.all_offsets(player, side)
        ),
    )


def _position(rng: Random, request: Request) -> Position:
    """At a boundary, the roller has a checker on the bar or some borne off."""
    on_bar = rng.random() < 0.7
    # A side that is all home teaches little about the weights.
    may_be_home = request.boundary or rng.random() < 0.25

    def suits(position: Position) -> bool:
        side = position.roller
        if rearmost(side) <= HOME and not may_be_home:
            return False
        unusual = side[-1] > 0 if on_bar else sum(side) < CHECKERS
        is_late = any(map(direct_count.is_quicker, (side, position.opponent)))
        return not is_late and (unusual or not request.boundary)

    return position_for(rng, request, game_position, suits)


def _adjustment_card(
    rng: Random,
    request: Request,
    quadrants: Quadrants,
    suits: Callable[[high_fives.Cancelling], object],
) -> Card:
    def fits(drawn: Position) -> object:
        is_late = direct_count.is_quicker(drawn.roller)
        return not is_late and suits(high_fives.cancel(drawn.roller, quadrants))

    position = position_for(rng, request, game_position, fits)
    side, step = position.roller, high_fives.adjustment_step(position.roller, quadrants)
    place = _YOUR_PLACES[quadrants]
    outlines = tuple(QuadrantMark(Player.ROLLER, quadrant) for quadrant in quadrants)
    return Card(
        question=f"By High Fives, what is the adjustment for your checkers in {place}?",
        quantity="adjustment",
        answer=NumberAnswer(
            float(step.value), form="Give the exact figure, with a minus if it lowers the count."
        ),
        steps=(*high_fives.stack_steps(side, quadrants), step),
        slips=tuple(slips.in_offsets(side, quadrants)),
        situation=Situation(position),
        view=replace(_UNCOUNTED, marks=outlines),
        marks=(
            *marks.reference_points(Player.ROLLER, quadrants),
            *marks.offsets(Player.ROLLER, side, quadrants),
        ),
    )


def count_card(position: Position, player: Player, request: Request = ANY) -> Card:
    yours = player is Player.ROLLER
    whose = "your" if yours else "your opponent's"
    counted = position if yours else position.swapped()
    steps = high_fives.count_steps(counted.roller)
    return Card(
        question=f"What is {whose} pip count?"
        if request.any_method
        else f"By High Fives, what is {whose} pip count?",
        quantity="pip_count" if yours else "opponent_pip_count",
        answer=NumberAnswer(counted.pips[0]),
        steps=steps if yours else _as_opponents(steps),
        # The method's own slips would blame a step that the player may never have taken.
        slips=() if request.any_method else tuple(slips.in_count(counted.roller, counted.opponent)),
        situation=Situation(position),
        view=replace(_UNCOUNTED, numbered_for=player),
        marks=marks.whole_method(player, counted.roller),
    )
