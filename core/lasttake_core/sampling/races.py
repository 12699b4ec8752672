"""Races made to order from real ones."""

from random import Random

from lasttake_core.backgammon.moves import HOME
from lasttake_core.errors import LastTakeError
from lasttake_core.position import BAR, CHECKERS, Position, Side, points_of, rearmost
from lasttake_core.sampling.corpus import draw_smooth_side
from lasttake_core.sampling.shapes import (
    brought_within,
    nudged_to,
    with_random_move,
    with_smooth_move,
)

_ATTEMPTS = 200
# The two rearmost checkers have passed each other when their points add up to no more than this.
_ROOM = BAR - 1
_FURTHEST_STRAGGLER = 18


class SamplingError(LastTakeError):
    """No position of the kind asked for turned up."""


def race_with_counts(rng: Random, roller_pips: int, opponent_pips: int) -> Position:
    """A low-wastage race with exactly these counts.

    Games seldom break contact with both counts over 120, so longer races look staged.
    """
    for _ in range(_ATTEMPTS):
        roller_first = rng.random() < 0.5
        counts = (roller_pips, opponent_pips) if roller_first else (opponent_pips, roller_pips)
        first = _side(rng, counts[0], _ROOM - _room_needed(counts[1]))
        second = first and _side(rng, counts[1], _ROOM - rearmost(first))
        if first and second and _belong_together(first, second, *counts):
            return Position(first, second) if roller_first else Position(second, first)
    raise SamplingError(f"No low-wastage race of {roller_pips} against {opponent_pips} pips.")


def _room_needed(pips: int) -> int:
    """The lowest point on which a side of this count can keep its last checker and look natural."""
    return min(max(HOME, (pips - 5) // 10), _ROOM // 2)


def _side(rng: Random, pips: int, limit: int) -> Side | None:
    limit = min(limit, _FURTHEST_STRAGGLER)
    return nudged_to(rng, brought_within(rng, draw_smooth_side(rng, pips), limit), pips, limit)


def _belong_together(first: Side, second: Side, first_pips: int, second_pips: int) -> bool:
    """Checkers off are in step with the counts, and neither side risks a needless gammon."""
    expected = _usual_checkers(first_pips) - _usual_checkers(second_pips)
    return (
        abs(sum(first) - sum(second) - expected) <= 1.5
        and _pips_to_home(first) <= max(second_pips / 2, first_pips - 70)
        and _pips_to_home(second) <= max(first_pips / 2, second_pips - 70)
    )


def _usual_checkers(pips: int) -> float:
    return min(pips / 4.2, CHECKERS)


def _pips_to_home(side: Side) -> int:
    return sum(point - HOME for point in points_of(side) if point > HOME)


def near_variation(rng: Random, position: Position) -> Position:
    """A different race, with a checker or two shifted by a pip or two."""
    if position.has_contact:
        raise SamplingError("Only a race can be varied, and this position has contact.")
    for _ in range(_ATTEMPTS):
        sides = [position.roller, position.opponent]
        for _ in range(rng.randint(1, 2)):
            mover = rng.randrange(2)
            sides[mover] = with_random_move(rng, sides[mover], _ROOM - rearmost(sides[1 - mover]))
        if (variation := Position(*sides)) != position:
            return variation
    raise SamplingError("This race has no near variation.")


def with_more_lead(rng: Random, position: Position, pips: int) -> Position:
    """The race with this many pips more of a lead for the roller, as far as there is room.

    Checkers of both sides move a pip at a time, none is borne off, and a smooth side stays so.
    """
    sides = [position.roller, position.opponent]
    for _ in range(abs(pips)):
        for mover in rng.sample((0, 1), 2):
            step = -1 if (mover == 0) == (pips > 0) else 1
            if moved := with_smooth_move(
                rng, sides[mover], step, _ROOM - rearmost(sides[1 - mover])
            ):
                sides[mover] = moved
                break
    return Position(*sides)
