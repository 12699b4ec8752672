"""Dealing in rounds, so that a run of cards has each answer, length and cube as often."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, repeat
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from lasttake_core.cards.request import Reach, Request, is_usual
from lasttake_core.cards.skill import Skill
from lasttake_core.position import Score

T = TypeVar("T")

_FEW = 3
_BAND, _MOST_BANDS = 30, 4
_CUBES, _LONG_MATCH = (1, 2, 4), Score((7, 7))


def in_rounds(rng: Random, items: Sequence[T]) -> Iterator[T]:
    """Shuffled again and again. A short list is doubled first, so its last cannot be predicted."""
    pile = list(items) if len(items) > _FEW else [*items, *items]
    while True:
        yield from rng.sample(pile, len(pile))


def length_bands(lengths: tuple[int, int]) -> list[tuple[int, int]]:
    """Equal parts, of about 30 pips."""
    low, span = lengths[0], lengths[1] + 1 - lengths[0]
    parts = min(max(round(span / _BAND), 1), _MOST_BANDS)
    edges = (low + round(span * part / parts) for part in range(parts + 1))
    return [(start, end - 1) for start, end in pairwise(edges)]


def spread(rng: Random, skill: Skill, request: Request) -> Iterator[Request]:
    """The request again and again, hoping for each length and each cube that it allows in turn."""
    reach = skill.reach
    if reach.pips is None or reach.can_meet:
        return repeat(request)
    bands, cubes = length_bands(request.pips or reach.pips), _cubes(reach, request)
    return (
        replace(request, hoped_pips=band if bands[1:] else None, hoped_cube=cube)
        for band, cube in zip(in_rounds(rng, bands), in_rounds(rng, cubes), strict=True)
    )


def _cubes(reach: Reach, request: Request) -> Sequence[int | None]:
    def suits(cube: int) -> bool:
        if request.scores:
            return any(is_usual(s, cube) and reach.has_stakes(s, cube) for s in request.scores)
        return is_usual(None, cube) and reach.has_cube(cube)

    cubes = list(filter(suits, _CUBES))
    if request.match_share and not request.scores and reach.has_stakes(_LONG_MATCH, 4):
        # Only some of these cards are at a score, where alone a 4-cube differs from a 2-cube.
        cubes = [1, 1, 1, 2, 2, 4]
    return cubes if cubes[1:] and not request.cube else [None]
