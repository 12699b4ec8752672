"""Follows one side, turn by turn, for as long as it may have checkers outside its home board.

The boards that it can reach soon run to tens of thousands, so each turn keeps a few dozen as
stand-ins. Every other board is shared between the two stand-ins nearest to it in effective pips,
in the proportion that keeps the mean. Where plays are to be told apart, both must also have its
pip count, which keeps the spread.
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
    WIDTH,
    Boards,
    Floats,
    Indices,
    best_plays,
    boards_of,
    is_home,
    totals,
)
from lasttake_core.solver.tables import chance_in_time, home_index, home_table, network

_STAND_INS = 28
# The stand-ins of the first turns where plays are to be told apart, beside two for each pip count.
_FINELY = (150, 40, 40)
# Further than any two boards lie apart in effective pips.
_APART = 1000.0
# The unluckiest boards, up to this chance in all, are played as if they were slightly better.
_NEGLIGIBLE = 3e-4


class BearInState(Struct, frozen=True):
    """One turn of the stand-ins, which are reached with the chances in `mass`."""

    mass: Floats
    # From each stand-in, the chance of each stand-in of the next turn.
    onward: Floats
    # For each throw that reaches the goal: its stand-in, the roll's chance, and the home board.
    sources: Indices
    chances: Floats
    arrivals: Indices


class BearIn(Struct, frozen=True):
    # The boards that the side may start from, each as likely. Any that are home come first.
    start: Boards
    at_home: Indices
    # Empty if they all are.
    stages: tuple[BearInState, ...]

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
            arriving = stage.chances * value(stage.arrivals, rolls)
            outside = totals(stage.sources, arriving, len(stage.mass)) + stage.onward @ outside
        return np.concatenate([value(self.at_home, 0), outside])


def bear_in(*sides: Side, finely: bool = False) -> BearIn:
    """The way home of a side that plays to bear off in the fewest rolls."""
    start, fine = boards_of(sides), _FINELY if finely else ()
    turns = stages(start, pips_to_bear_off, is_home, _STAND_INS, fine)
    return BearIn(start, home_index(start[is_home(start)]), tuple(turns))


def stages(
    boards: Boards,
    cost: Callable[[Boards], Floats],
    has_arrived: Callable[[Boards], NDArray[np.bool_]],
    stand_ins: int,
    fine_stand_ins: Sequence[int] = (),
) -> Iterator[BearInState]:
    """The turns from any of these boards to a goal, each roll played to the least `cost`."""
    each, boards = 1 / len(boards), boards[~has_arrived(boards)]
    mass: Floats = np.full(len(boards), each)
    rooms = chain(zip(fine_stand_ins, repeat(_APART)), repeat((stand_ins, 0.0)))
    while len(boards):
        results, costs = best_plays(boards, cost)
        sources, rolls = np.divmod(np.arange(len(results)), len(ROLLS))
        chances = ROLL_CHANCES[rolls]
        arrived = has_arrived(results)
        out = np.flatnonzero(~arrived)
        room, apart = next(rooms)
        if apart:
            costs = costs + apart * (results @ np.arange(WIDTH))
        kept = out[_stand_ins(costs[out], mass[sources[out]] * chances[out], room)]
        onward = np.zeros((len(boards), len(kept)))
        if len(kept):
            place = np.interp(costs[out], costs[kept], np.arange(len(kept)))
            below, share = place.astype(np.intp), place % 1
            np.add.at(onward, (sources[out], below), chances[out] * (1 - share))
            np.add.at(onward, (sources[out], below + (share > 0)), chances[out] * share)
        arrivals = home_index(results[arrived])
        yield BearInState(mass, onward, sources[arrived], chances[arrived], arrivals)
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
    is_kept = np.zeros(len(boards), np.bool_)
    is_kept[scale.searchsorted(np.linspace(scale[0], scale[-1], room))] = True
    # No board may be shared across a gap between pip counts.
    gaps = (np.diff(costs[boards]) > _APART / 2).nonzero()[0]
    is_kept[gaps] = is_kept[gaps + 1] = True
    return boards[is_kept]


def pips_to_bear_off(boards: Boards) -> Floats:
    """Effective pips: exact for a home board, estimated for any other."""
    home = is_home(boards)
    inside, outside = home.nonzero()[0], (~home).nonzero()[0]
    pips = np.empty(len(boards), np.float32)
    pips[inside] = home_table().effective_pips[home_index(boards.take(inside, axis=0))]
    pips[outside] = network("bearing_off")(boards.take(outside, axis=0))
    return pips


def estimated_wastage(sides: Sequence[Side]) -> list[float]:
    """Each side's effective pips less its count, without following it home."""
    effective = pips_to_bear_off(boards_of(sides))
    return [float(pips) - pip_count(side) for pips, side in zip(effective, sides, strict=True)]
