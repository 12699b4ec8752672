"""Draws that keep to a request, so that few cards have to be drawn again."""

from collections.abc import Callable, Iterable
from random import Random

from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import NoCardError
from lasttake_core.cards.value import Player
from lasttake_core.position import Position
from lasttake_core.sampling import ANY_LENGTH, Length, position_where


def count_among(rng: Random, request: Request, counts: Iterable[int]) -> int:
    """One of these counts for the roller."""
    allowed = list(filter(request.allows_pips, counts))
    if not allowed:
        raise NoCardError("None of these counts is of the length asked for.")
    return rng.choice(allowed)


def cube_for(rng: Random, request: Request, owned_share: float) -> int:
    """The cube before the double. Unless one is asked for, this share of cards has a 2-cube."""
    return request.cube or (2 if rng.random() < owned_share else 1)


def require_side(request: Request, you: Player) -> None:
    """For a maker that solves: it is spared that work on a card that could never fit."""
    if request.side not in (None, you):
        raise NoCardError("The skill is not asked from that side.")


def position_for(
    rng: Random,
    request: Request,
    source: Callable[[Random, Length], Position],
    suits: Callable[[Position], object],
) -> Position:
    """The first position from `source` that is of the length asked for, and suits."""

    def fits(position: Position) -> object:
        return (request.pips is None or request.allows_pips(position.pips[0])) and suits(position)

    return position_where(rng, lambda rng: source(rng, request.pips or ANY_LENGTH), fits)
