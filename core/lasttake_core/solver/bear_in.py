"""Follows one side, turn by turn, for as long as it may have checkers outside its home board.

The boards that it can reach soon run to tens of thousands, so each turn keeps a few dozen as
stand-ins. Every other board is shared between the two stand-ins nearest to it in effective pips,
in the proportion that keeps the mean.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from lasttake_core.moves import ROLLS
from lasttake_core.position import AVERAGE_ROLL, Side, pip_count
from lasttake_core.solver.plays import (
    ROLL_CHANCES,
    Boards,
    Floats,
    Indices,
    best_plays,
    board_of,
    is_home,
    totals,
)
from lasttake_core.solver.tables import home_index, home_table, network

STAND_INS = 40
# The unluckiest boards, up to this chance in all, are played as if they were slightly better.
_NEGLIGIBLE = 1e-6


class Stage(Struct, frozen=True):
    """One turn of the stand-ins, which are reached with the chances in `mass`."""

    mass: Floats
    # From each stand-in, the chance of each stand-in of the next turn.
    onward: Floats
    # For each throw that reaches the goal: its stand-in, the roll's chance, and the result.
    sources: Indices
    chances: Floats
    arrivals: Boards


class BearIn(Struct, frozen=True):
    start: Boards
    # Empty for a side that is already home.
    stages: tuple[Stage, ...]

    @property
    def effective_pips(self) -> float:
        from_home = home_table().effective_pips
        if not self.stages:
            return float(from_home[home_index(self.start)[0]])
        return sum(
            AVERAGE_ROLL * float(stage.mass.sum())
            + float(
                (stage.mass[stage.sources] * stage.chances) @ from_home[home_index(stage.arrivals)]
            )
            for stage in self.stages
        )


def bear_in(side: Side) -> BearIn:
    """The way home of a side that plays to bear off in the fewest rolls."""
    start = board_of(side)
    return BearIn(start, tuple(stages(start, pips_to_bear_off, is_home)))


def stages(
    boards: Boards,
    cost: Callable[[Boards], Floats],
    has_arrived: Callable[[Boards], NDArray[np.bool_]],
) -> Iterator[Stage]:
    """The turns from one board to a goal, each roll played to the least `cost`."""
    boards = boards[~has_arrived(boards)]
    mass: Floats = np.ones(len(boards))
    while len(boards):
        results, costs = best_plays(boards, cost)
        sources, rolls = np.divmod(np.arange(len(results)), len(ROLLS))
        chances = ROLL_CHANCES[rolls]
        arrived = has_arrived(results)
        out = np.flatnonzero(~arrived)
        kept = out[_stand_ins(costs[out], mass[sources[out]] * chances[out])]
        onward = np.zeros((len(boards), len(kept)))
        if len(kept):
            place = np.interp(costs[out], costs[kept], np.arange(len(kept)))
            below, share = place.astype(np.intp), place % 1
            np.add.at(onward, (sources[out], below), chances[out] * (1 - share))
            np.add.at(onward, (sources[out], below + (share > 0)), chances[out] * share)
        yield Stage(mass, onward, sources[arrived], chances[arrived], results[arrived])
        boards, mass = results[kept], mass @ onward


def _stand_ins(costs: Floats, mass: Floats) -> Indices:
    """The boards to keep, in order of cost: close together where the mass is, and fewer in all
    when little of it is left."""
    _, boards, same = np.unique(costs.round(3), return_index=True, return_inverse=True)
    mass = totals(same, mass)
    worse = np.cumsum(mass[::-1])[::-1]
    boards = boards[: max(np.count_nonzero(worse > _NEGLIGIBLE), 1)]
    room = 2 + int(STAND_INS * mass.sum() ** (1 / 3))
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
    effective = pips_to_bear_off(np.concatenate([board_of(side) for side in sides]))
    return [float(pips) - pip_count(side) for pips, side in zip(effective, sides, strict=True)]
