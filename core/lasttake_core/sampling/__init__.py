"""Positions that look as if they came from real games. All chance comes from the `Random` given."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from lasttake_core.position import BAR, IllegalPositionError, Position
from lasttake_core.sampling.contact import with_spares_moved
from lasttake_core.sampling.corpus import ANY_LENGTH, CONTACT, RACES, Length, draw_position
from lasttake_core.sampling.races import (
    SamplingError,
    near_variation,
    race_with_counts,
    with_more_lead,
)
from lasttake_core.sampling.shapes import with_random_move

__all__ = [
    "ANY_LENGTH",
    "Length",
    "SamplingError",
    "game_position",
    "game_race",
    "near_variation",
    "position_where",
    "race_with_counts",
    "with_more_lead",
    "with_spares_moved",
]

_ATTEMPTS = 20_000


def game_race(rng: Random, length: Length = ANY_LENGTH) -> Position:
    """Any race that games produce: wastage, bear-offs, stragglers and gammons included."""
    race = draw_position(rng, RACES, length)
    # Varying half of them keeps even a narrow kind of race from repeating.
    return near_variation(rng, race) if rng.random() < 0.5 else race


def game_position(rng: Random, length: Length = ANY_LENGTH) -> Position:
    """A position from any phase of a game; three in four have contact."""
    if rng.random() < 0.25:
        return game_race(rng, length)
    position = draw_position(rng, CONTACT, length)
    if rng.random() < 0.5:
        with suppress(IllegalPositionError):  # The checker landed on one of the opponent's points.
            return Position(with_random_move(rng, position.roller, BAR - 1), position.opponent)
    return position


def position_where(
    rng: Random,
    source: Callable[[Random], Position],
    suits: Callable[[Position], object],
    attempts: int = _ATTEMPTS,
) -> Position:
    """The first position from `source` that suits."""
    for _ in range(attempts):
        if suits(position := source(rng)):
            return position
    raise SamplingError("No position of the kind that this card needs turned up.")
