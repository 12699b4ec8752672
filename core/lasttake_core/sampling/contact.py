"""Small changes to a position with contact, which leave it the same kind of position."""

from collections.abc import Iterator
from random import Random

from lasttake_core.backgammon.contact import MIDPOINT
from lasttake_core.backgammon.moves import HOME
from lasttake_core.position import BAR, CHECKERS, Position, Side, rearmost
from lasttake_core.sampling.races import SamplingError
from lasttake_core.sampling.shapes import shifted

_TALLEST_STACK = 5
# A checker below this point is out of play, so none goes there or comes back.
_LOWEST_IN_PLAY = 3


def spare_moves(
    side: Side, other: Side, step: int, furthest: int = MIDPOINT, kept: int = MIDPOINT
) -> Iterator[Side]:
    """The side with a blot or a spare moved back by `step` pips, or forward if it is negative.

    No point is broken up to the one that is `kept`, and nothing moves behind `furthest`.
    """
    if sum(side) < CHECKERS and rearmost(side) <= HOME:
        furthest = rearmost(side)
    in_play = range(_LOWEST_IN_PLAY, furthest + 1)
    for start in in_play:
        end = start + step
        is_open = end in in_play and not other[BAR - 1 - end] and side[end - 1] < _TALLEST_STACK
        if is_open and side[start - 1] and (side[start - 1] != 2 or start > kept):
            yield shifted(side, start, end)


def with_spares_moved(rng: Random, position: Position) -> Position:
    """A different position, with a spare checker or two shifted by a pip or two."""
    sides = [position.roller, position.opponent]
    for _ in range(rng.randint(1, 2)):
        moves = [
            (mover, moved)
            for mover, start in enumerate((position.roller, position.opponent))
            for step in (-2, -1, 1, 2)
            for moved in spare_moves(sides[mover], sides[1 - mover], step)
            if moved != start
        ]
        if moves:
            mover, moved = rng.choice(moves)
            sides[mover] = moved
    variation = Position(*sides)
    if variation == position or not variation.has_contact:
        raise SamplingError("This position has no near variation.")
    return variation
