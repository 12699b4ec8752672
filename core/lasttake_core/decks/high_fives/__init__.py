"""Counting pips by Pierre Viau's High Fives, from one quadrant to the lead."""

from lasttake_core.cards.board_view import QuadrantMark
from lasttake_core.cards.card import Card
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.skill import Deck, Skill
from lasttake_core.cards.value import Player
from lasttake_core.decks.high_fives import counts
from lasttake_core.decks.shared.examples import card_made, card_where
from lasttake_core.formulas import high_fives
from lasttake_core.position import OPENING
from lasttake_core.text.numbers import signed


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


def _offsets() -> Table:
    rows = tuple(
        (f"{first}–{first + 5}", *(signed(high_fives.offset(first + step)) for step in range(6)))
        for first in (1, 7, 13, 19)
    )
    zeros = tuple((row, cells.index("0")) for row, cells in enumerate(rows))
    header = ("Points", "1st", "2nd", "3rd", "4th", "5th", "6th")
    return Table(header, rows, "Offset of each point in its quadrant", zeros)


DECK = Deck(
    id="high-fives",
    title="High Fives",
    summary="An exact pip count of any position, with no number harder than a multiple of five.",
    skills=(
        Skill("high-fives.weighted-sum", "The weighted sum", counts.weighted_sum, 9),
        Skill(
            "high-fives.rough-count",
            "The rough count",
            counts.rough_count,
            11,
            requires=("high-fives.weighted-sum",),
        ),
        Skill(
            "high-fives.quadrant",
            "One quadrant's adjustment",
            counts.one_quadrant,
            7,
            requires=("high-fives.rough-count",),
        ),
        Skill(
            "high-fives.cancel-inside",
            "Cancelling inside a quadrant",
            counts.cancel_inside,
            6,
            requires=("high-fives.quadrant",),
        ),
        Skill(
            "high-fives.cancel-across",
            "Cancelling across the outfields",
            counts.cancel_across,
            9,
            requires=("high-fives.cancel-inside",),
        ),
        Skill(
            "high-fives.count",
            "The full count",
            counts.own_count,
            22,
            requires=("high-fives.cancel-across",),
            whole_task=True,
        ),
        Skill(
            "high-fives.either-side",
            "Either colour, either direction",
            counts.either_side,
            24,
            requires=("high-fives.count",),
            whole_task=True,
        ),
        Skill(
            "high-fives.lead",
            "Both sides and the lead",
            counts.lead,
            48,
            requires=("high-fives.either-side",),
            whole_task=True,
        ),
    ),
    figures={"offsets": _offsets},
    examples={
        "weighted-sum": card_where(_is_spread_out),
        "rough-count": card_where(_is_spread_out),
        "quadrant": card_where(_has_both_signs),
        "cancel-inside": card_where(_cancels_twice),
        "cancel-across": card_where(_cancels_twice),
        "count": card_made(lambda _: counts.count_card(OPENING, Player.ROLLER)),
        "either-side": card_where(lambda card: card.view.numbered_for is Player.OPPONENT),
    },
)
