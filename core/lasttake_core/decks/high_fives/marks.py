"""The High Fives method, drawn on the board."""

from collections import Counter
from collections.abc import Iterator

from lasttake_core.cards.board_view import (
    CheckerMark,
    LinkMark,
    Mark,
    PointMark,
    QuadrantMark,
    Tone,
)
from lasttake_core.formulas import high_fives
from lasttake_core.formulas.high_fives import BAR_WEIGHT, Quadrants
from lasttake_core.position import Player, Side
from lasttake_core.wording import signed


def weights(player: Player, side: Side) -> Iterator[Mark]:
    for quadrant in high_fives.PLACES:
        if quadrant != BAR_WEIGHT or side[-1]:
            yield QuadrantMark(player, quadrant, f"×{quadrant}")


def reference_points(player: Player, quadrants: Quadrants) -> Iterator[Mark]:
    for point in map(high_fives.reference_point, quadrants):
        yield PointMark(player, point, str(point))


def offsets(player: Player, side: Side, quadrants: Quadrants) -> Iterator[Mark]:
    """Each checker's offset, with the pairs that cancel dimmed and joined."""
    cancelling = high_fives.cancel(side, quadrants)
    cancelled: Counter[int] = Counter()
    for (low, high), count in cancelling.pairs.items():
        cancelled.update({low: count, high: count})
        yield LinkMark(player, low, high)
    for stacks, tone in ((cancelled, Tone.CANCELLED), (cancelling.left, Tone.PLAIN)):
        for point, count in stacks.items():
            yield CheckerMark(player, point, count, signed(high_fives.offset(point)), tone)


def all_offsets(player: Player, side: Side) -> Iterator[Mark]:
    for group in high_fives.GROUPS:
        yield from offsets(player, side, group)


def whole_method(player: Player, side: Side) -> tuple[Mark, ...]:
    references = reference_points(player, (1, 2, 3, 4))
    return *weights(player, side), *references, *all_offsets(player, side)
