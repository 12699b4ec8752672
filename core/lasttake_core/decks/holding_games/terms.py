"""Cards on the parts of the holding rule, and on its figure."""

from collections.abc import Callable, Iterator
from random import Random

from msgspec.structs import replace

from lasttake_core.backgammon.cube import WHOLE_ACTION
from lasttake_core.backgammon.moves import HOME
from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.board_view import CheckerMark, Mark, PointMark, Tone
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import skill
from lasttake_core.decks.holding_games.boards import (
    NONE_FOUND,
    anchor_mark,
    cube_group,
    reach,
    variations,
)
from lasttake_core.decks.holding_games.plan import plan
from lasttake_core.decks.holding_games.slips import HoldingSlip
from lasttake_core.decks.shared.cases import (
    by_size,
    by_test,
    defined_by,
    figure,
    has_step,
)
from lasttake_core.decks.shared.examples import card_where, card_with
from lasttake_core.decks.shared.races import counts_given
from lasttake_core.decks.trice.rule import last_take
from lasttake_core.formulas import holding, trice
from lasttake_core.formulas.working import Step, Steps
from lasttake_core.position import Player, Position, Situation
from lasttake_core.sampling import SamplingError
from lasttake_core.wording import summed

_QUARTER = "The first 5 pips past the last take count in full, and only a quarter of the rest."
_A_POINT = "Each point from the 10 up adds 8."
_BURIED = "Each checker on the leader's ace or 2 point adds 2."


def is_plain(position: Position) -> bool:
    """Its last take needs none of the Trice rule's exceptions."""
    return trice.is_long(count := position.pips[0]) and count % 10 != 9


def _board(rng: Random, request: Request, suits: Callable[[Position], object]) -> Position:
    group = cube_group(rng.choice(WHOLE_ACTION), redouble=False)
    for position, _, _ in variations(rng, request, group, lambda p: is_plain(p) and suits(p)):
        return position
    raise SamplingError(NONE_FOUND)


def leader_marks(position: Position) -> Iterator[Mark]:
    for point in holding.points_to_clear(position.roller):
        yield PointMark(Player.ROLLER, point, f"+{holding.FOR_A_POINT}", Tone.PENALTY)
    for point, count in holding.buried(position.roller).items():
        yield CheckerMark(
            Player.ROLLER, point, count, f"+{holding.FOR_A_BURIED_CHECKER}", Tone.PENALTY
        )


def rule_marks(position: Position) -> tuple[Mark, ...]:
    spares = (
        CheckerMark(Player.OPPONENT, point, count, f"−{holding.FOR_A_WASTED_SPARE}")
        for point, count in holding.wasted_spares(position.opponent).items()
    )
    weak = PointMark(Player.OPPONENT, holding.WEAK_ANCHOR, f"−{holding.FOR_THE_WEAK_ANCHOR}")
    return *leader_marks(position), *spares, *[weak] * bool(holding.terms(position).anchor)


def wrong_shortfalls(position: Position) -> Iterator[Slip]:
    found, past = holding.terms(position), holding.past_last_take(position)
    right = found.shortfall
    yield Slip(HoldingSlip.COUNTED_WHOLE_LEAD, right + found.lead - past, _QUARTER)
    yield Slip(HoldingSlip.FORGOT_POINTS, right - found.to_clear, _A_POINT)
    yield Slip(
        HoldingSlip.FORGOT_BOARD,
        right + found.broken_board,
        "Each checker beyond two on the holder's ace or 2 point takes off 5.",
    )
    yield Slip(HoldingSlip.FORGOT_BURIED, right - found.buried, _BURIED)
    yield Slip(HoldingSlip.FORGOT_ANCHOR, right + found.anchor, "It takes off 3.")


def _card(question: str, quantity: str, position: Position, steps: Steps, *slips: Slip) -> Card:
    return Card(
        question=question,
        quantity=quantity,
        answer=NumberAnswer(int(steps[-1].value)),
        steps=steps,
        slips=slips,
        situation=Situation(position),
        givens=counts_given(*position.pips),
    )


@skill(
    "holding-games.lead",
    seconds=10,
    requires=[plan, last_take],
    reach=reach(),
    cases=defined_by(by_test({"big": has_step("holding.lead")}, "small"), has_step("holding.lead")),
    steps=["holding.past", "holding.lead"],
    slips=[HoldingSlip.COUNTED_WHOLE_LEAD],
    example=card_where(lambda card: card.steps[1].value == 17),
)
def lead(rng: Random, request: Request) -> Card:
    """At a boundary, the lead is about where it stops counting in full."""
    is_big = rng.random() < 0.7

    def suits(position: Position) -> bool:
        excess = holding.past_last_take(position) - holding.IN_FULL
        return abs(excess) <= holding.PART if request.boundary else (excess > 0) == is_big

    position = _board(rng, request, suits)
    (roller, opponent), past = position.pips, holding.past_last_take(position)
    card = _card(
        "By the holding rule, how much of your lead counts?",
        "holding_lead",
        position,
        holding.lead_steps(position),
        Slip(HoldingSlip.COUNTED_WHOLE_LEAD, past, _QUARTER),
        Slip(
            HoldingSlip.FORGOT_LAST_TAKE,
            holding.lead_that_counts(opponent - roller),
            f"Only the pips past {trice.last_take(roller)} count.",
        ),
        Slip(HoldingSlip.QUARTERED_IT_ALL, past // holding.PART, _QUARTER),
    )
    return replace(card, marks=(anchor_mark(position, Player.OPPONENT),))


@skill(
    "holding-games.to-clear",
    seconds=6,
    requires=[plan],
    reach=reach(),
    cases=defined_by(by_size(figure, "under-8", {"8-to-15": 8, "from-16": 16}), figure),
    steps=["holding.to-clear", "holding.buried", "holding.costs"],
    slips=[HoldingSlip.FORGOT_POINTS, HoldingSlip.FORGOT_BURIED],
    example=card_where(lambda card: all(step.value for step in card.steps)),
)
def to_clear(rng: Random, request: Request) -> Card:
    """At a boundary, the leader holds the 9 or the 10 point."""
    position = _board(rng, request, lambda p: not request.boundary or max(p.roller[8:10]) > 1)
    found, steps = holding.terms(position), holding.cost_steps(position)
    total = found.to_clear + found.buried
    near = sum(count > 1 for count in position.roller[HOME : holding.FIRST_TO_CLEAR - 1])
    card = _card(
        "By the holding rule, how many pips do your points to clear and your buried checkers add?",
        "holding_costs",
        position,
        (*steps, Step("Together", total, summed(found.to_clear, found.buried), id="holding.costs")),
        Slip(HoldingSlip.FORGOT_BURIED, found.to_clear, _BURIED),
        Slip(HoldingSlip.FORGOT_POINTS, found.buried, _A_POINT),
        Slip(HoldingSlip.CHARGED_NEAR_POINTS, total + holding.FOR_A_POINT * near, _A_POINT),
    )
    return replace(card, givens=(), marks=tuple(leader_marks(position)))


@skill(
    "holding-games.shortfall",
    seconds=22,
    requires=[lead, to_clear],
    reach=reach(),
    cases=by_test(
        {"broken-board": has_step("holding.board"), "22-point": has_step("holding.anchor")}, "plain"
    ),
    steps=["holding.board", "holding.anchor", "holding.shortfall"],
    slips=[HoldingSlip.FORGOT_BOARD, HoldingSlip.FORGOT_ANCHOR],
    example=card_with(HoldingSlip.FORGOT_BOARD),
)
def shortfall(rng: Random, request: Request) -> Card:
    """At a boundary, the holder's board is broken."""
    is_broken = request.boundary or request.case == "broken-board" or rng.random() < 0.2
    position = _board(rng, request, lambda p: not is_broken or holding.terms(p).broken_board)
    card = _card(
        "By the holding rule, what is your shortfall?",
        "holding_shortfall",
        position,
        holding.shortfall_steps(position),
        *wrong_shortfalls(position),
    )
    return replace(card, marks=rule_marks(position))
