"""The same holding game with more or fewer pips. Only spare checkers move."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from lasttake_core import engine
from lasttake_core.backgammon.contact import MIDPOINT, anchor_of
from lasttake_core.backgammon.moves import HOME
from lasttake_core.backgammon.truth import Truth
from lasttake_core.position import Position, Side, Situation, pip_count, rearmost, side_of
from lasttake_core.sampling.contact import spare_moves

# Both sides may use their points up to this one, and never meet.
_OWN_OUTFIELD = MIDPOINT - 2


def holding_with_counts(start: Position, counts: tuple[int, int]) -> Position | None:
    """None where there is no room."""
    roller, opponent = _with_count(start, counts[0]), _with_count(start.swapped(), counts[1])
    stepped = Position(roller, opponent) if roller and opponent else None
    return stepped if stepped and stepped.has_contact else None


def _with_count(start: Position, pips: int) -> Side | None:
    return sides_near(start.roller, start.opponent, abs(pips - start.pips[0])).get(pips)


def sides_near(side: Side, other: Side, reach: int) -> dict[int, Side]:
    """By count, up to `reach` pips either way."""
    stepped = (each for step in (-1, 1) for each in islice(_steps(side, other, step), reach))
    return {pip_count(each): each for each in (side, *stepped)}


def _steps(side: Side, other: Side, step: int) -> Iterator[Side]:
    start, furthest = side, max(_OWN_OUTFIELD, rearmost(side_of(*side[:MIDPOINT])))
    # The holder's points in the outfield block nothing, so those checkers count as spares.
    kept = HOME if anchor_of(side) else MIDPOINT
    while moved := list(spare_moves(side, other, step, furthest, kept)):
        yield (side := min(moved, key=lambda each: _unlikeness(each, start)))


def _unlikeness(side: Side, start: Side) -> tuple[int, ...]:
    """The same points count most, then the same blots, and then the same checkers at home."""
    pairs = list(zip(side, start, strict=True))
    return (
        sum((now > 1) != (was > 1) for now, was in pairs),
        abs(side.count(1) - start.count(1)),
        sum(abs(now - was) for now, was in pairs[:HOME]),
        sum((now - was) ** 2 for now, was in pairs),
    )


class NearbyHoldings:
    """One holding game, with the holder on any count near the present one."""

    def __init__(self, position: Position, start: Position, reach: int) -> None:
        """`start` is the board that it was stepped from, so that all its steps agree."""
        present, self._roller = position.pips[1], position.roller
        self._sides = sides_near(start.opponent, start.roller, abs(present - start.pips[1]) + reach)
        self.counts = range(
            max(min(self._sides), present - reach), min(max(self._sides), present + reach) + 1
        )

    def truth(self, count: int, stakes: Situation) -> Truth:
        return engine.evaluate(replace(stakes, position=Position(self._roller, self._sides[count])))
