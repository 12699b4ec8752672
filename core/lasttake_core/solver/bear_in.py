"""Follows one side, turn by turn, for as long as it may have checkers outside its home board.

The boards that it can reach soon run to tens of thousands, so each turn keeps a few dozen as
stand-ins. Every other board is shared between the two stand-ins nearest to it in effective pips,
in the proportion that keeps the mean.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, repeat

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from lasttake_core.backgammon.moves import ROLLS
from lasttake_core.position import AVERAGE_ROLL, Side, pip_count
from lasttake_core.solver.plays import (
    ROLL_CHANCES,
    Boards,
    Floats,
    Indices,
    best_plays,
    boards_of,
    is_home,
    totals,
)
from lasttake_core.solver.tables import chance_in_time, home_index, home_table, network

STAND_INS = 40
# To tell several starts apart by what follows them, the first turns keep more.
_FINELY = (800, 400, 200)
# The unluckiest boards, up to this chance in all, are played as if they were slightly better.
_NEGLIGIBLE = 1e-6


class BearInState(Struct, frozen=True):
    """One turn of the stand-ins, which are reached with the chances in `mass`."""

    mass: Floats
    # From each stand-in, the chance of each stand-in of the next turn.
    onward: Floats
    # For each throw that reaches the goal: its stand-in, the roll's chance, and the result.
    sources: Indices
    chances: Floats
    arrivals: Boards


class BearIn(Struct, frozen=True):
    # The boards that the side may start from, each as likely. Any that are home come first.
    start: Boards
    # Empty if they all are.
    stages: tuple[BearInState, ...]

    @property
    def at_home(self) -> Indices:
        return home_index(self.start[is_home(self.start)])

    @property
    def effective_pips(self) -> Floats:
        """Of each start."""
        from_home = home_table().effective_pips
        return self._mean(lambda boards, rolls: from_home[boards] + AVERAGE_ROLL * rolls)

    def chance_in_time(self, alive: Floats) -> Floats:
        """Of each start, given the chance of getting each roll. No home boards are lumped."""
        return self._mean(lambda boards, rolls: chance_in_time(boards, alive[rolls:]))

    def _mean(self, value: Callable[[Indices, int], Floats]) -> Floats:
        """For each start, of a value of the first home board and the rolls that it took."""
        outside: Floats = np.zeros(0)
        for rolls, stage in reversed(list(enumerate(self.stages, 1))):
            arriving = stage.chances * value(home_index(stage.arrivals), rolls)
            outside = totals(stage.sources, arriving, len(stage.mass)) + stage.onward @ outside
        return np.concatenate([value(self.at_home, 0), outside])


def bear_in(*sides: Side, finely: bool = False) -> BearIn:
    """The way home of a side that plays to bear off in the fewest rolls."""
    start = boards_of(sides)
    return BearIn(start, tuple(stages(start, pips_to_bear_off, is_home, _FINELY if finely else ())))


def stages(
    boards: Boards,
    cost: Callable[[Boards], Floats],
    has_arrived: Callable[[Boards], NDArray[np.bool_]],
    first_stand_ins: Sequence[int] = (),
) -> Iterator[BearInState]:
    """The turns from any of these boards to a goal, each roll played to the least `cost`."""
    each, boards = 1 / len(boards), boards[~has_arrived(boards)]
    mass: Floats = np.full(len(boards), each)
    rooms = chain(first_stand_ins, repeat(STAND_INS))
    while len(boards):
        results, costs = best_plays(boards, cost)
        sources, rolls = np.divmod(np.arange(len(results)), len(ROLLS))
        chances = ROLL_CHANCES[rolls]
        arrived = has_arrived(results)
        out = np.flatnonzero(~arrived)
        kept = out[_stand_ins(costs[out], mass[sources[out]] * chances[out], next(rooms))]
        onward = np.zeros((len(boards), len(kept)))
        if len(kept):
            place = np.interp(costs[out], costs[kept], np.arange(len(kept)))
            below, share = place.astype(np.intp), place % 1
            np.add.at(onward, (sources[out], below), chances[out] * (1 - share))
            np.add.at(onward, (sources[out], below + (share > 0)), chances[out] * share)
        yield BearInState(mass, onward, sources[arrived], chances[arrived], results[arrived])
        boards, mass = results[kept], mass @ onward


def _stand_ins(costs: Floats, mass: Floats, most: int) -> Indices:
    """The boards to keep, in order of cost: close together where the mass is, and fewer in all
    when little of it is left."""
    _, boards, same = np.unique(costs.round(3), return_index=True, return_inverse=True)
    mass = totals(same, mass)
    worse = np.cumsum(mass[::-1])[::-1]
    boards = boards[: max(np.count_nonzero(worse > _NEGLIGIBLE), 1)]
    room = 2 + int(most * mass.sum() ** (1 / 3))
    if len(boards) <= room:
        return boards
    scale = np.cumsum(np.sqrt(mass[: len(boards)]))
    return boards[np.unique(np.searchsorted(scale, np.linspace(scale[0], scale[-1], room)))]


def pips_to_bear_off(boards: Boards) -> Floats:
    """Effective pips: exact for a home board, estimated for any other."""
    home = is_home(boards)
    inside, outside = np.flatnonzero(home), np.flatnonzero(~home)
    pips = np.empty(len(boards), np.float32)
    pips[inside] = home_table().effective_pips[home_index(boards.take(inside, axis=0))]
    pips[outside] = network("bearing_off")(boards.take(outside, axis=0))
    return pips


def estimated_wastage(sides: Sequence[Side]) -> list[float]:
    """Each side's effective pips less its count, without following it home."""
    effective = pips_to_bear_off(boards_of(sides))
    return [float(pips) - pip_count(side) for pips, side in zip(effective, sides, strict=True)]
