"""One side's whole race as a chain of turns, each between a few dozen states.

Every likely home board is followed with its own chance, and each unlikely one as a board that is
very like it, so the number of rolls is as good as exact. Only the cube sees less: to it, boards
that are alike form one lump.
"""

from collections.abc import Iterator
from itertools import chain, repeat

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from lasttake_core.position import AVERAGE_ROLL
from lasttake_core.solver.bear_in import BearIn, BearInState
from lasttake_core.solver.plays import ROLL_CHANCES, Floats, Indices, totals
from lasttake_core.solver.tables import FIRST_FULL_BOARD, MOST_ROLLS, home_likeness, home_table

# So few boards need no lumping.
_FEW = 32
# A narrow lump needs this chance to stand apart from its wide one.
_HEAVY = 0.008
# Wide lumps less likely than this are joined, by the whole rolls that they need.
_LIGHT = 0.001
# Unlikely boards of one narrow lump are followed as one, up to this chance in all.
_RARE = 0.0025
# So that no two boards have the same place on the line of `_groups`.
_LEAST_ROOM = 1e-9

_NO_STAGE = BearInState(
    np.zeros(0), np.zeros((0, 0)), np.zeros(0, np.intp), np.zeros(0), np.zeros(0, np.intp)
)


class Turn(Struct, frozen=True):
    """A side's states before one of its rolls, and where the roll takes them."""

    # The chance of being in each state.
    mass: Floats
    # For each state, the chance that no checker is off yet.
    none_off: Floats
    # The chance of finishing with this roll, then of being in each state of the next turn.
    following: Floats

    @property
    def is_last(self) -> bool:
        return len(self.following) == 1

    @property
    def going_on(self) -> float:
        return float(self.following[1:].sum())

    def before_roll(self, equities: Floats) -> Floats:
        """Equities by state of the cube, own state and the other side's, from those that follow."""
        raise NotImplementedError


class LumpedTurn(Turn, frozen=True):
    # From each state, the chance of each state that follows.
    onward: Floats

    def before_roll(self, equities: Floats) -> Floats:
        return self.onward.astype(equities.dtype, copy=False) @ equities


class _AtHome(Struct, frozen=True):
    """The home boards of one turn, with the chance and the lump of each."""

    boards: Indices
    mass: Floats
    lumps: Indices
    lump_mass: Floats
    # For every home board, its column in the turn that leads here: 0 if finished, or 1 + lump.
    columns: NDArray[np.uint16]


def lumped_turns(way_in: BearIn) -> Iterator[Turn]:
    """The states of each turn are its lumps of home boards, then its stand-ins from outside."""
    start, starts = way_in.at_home, len(way_in.start)
    home = _gather(start, np.full(len(start), 1 / starts), few=starts)
    for stage in chain(way_in.stages, repeat(_NO_STAGE)):
        turn, home = _take_turn(home, stage)
        yield turn
        if turn.is_last:
            return


def _take_turn(home: _AtHome, stage: BearInState) -> tuple[Turn, _AtHome]:
    mass = np.concatenate([home.lump_mass, stage.mass])
    first_outside = len(home.lump_mass)
    # Every throw that ends at home: the state it leaves, the board it reaches, and its chance.
    sources = np.concatenate([*[home.lumps] * len(ROLL_CHANCES), first_outside + stage.sources])
    after = home_table().after.take(home.boards, axis=0)
    targets = np.concatenate([after.T.ravel(), stage.arrivals])
    flows = np.concatenate(
        [(ROLL_CHANCES[:, None] * home.mass).ravel(), stage.mass[stage.sources] * stage.chances]
    )
    next_home = _gather(targets, flows)

    width = 1 + len(next_home.lump_mass) + stage.onward.shape[1]
    cells = sources * width + next_home.columns.take(targets)
    onward = totals(cells, flows, len(mass) * width).reshape(-1, width) / mass[:, None]
    onward[first_outside:, 1 + len(next_home.lump_mass) :] = stage.onward

    full = totals(home.lumps, home.mass * (home.boards >= FIRST_FULL_BOARD))
    none_off = np.concatenate([full, stage.mass]) / mass
    return LumpedTurn(mass, none_off, mass @ onward, onward), next_home


def _gather(targets: Indices, flows: Floats, few: int = _FEW) -> _AtHome:
    """Add up the ways to each board, and sort the boards into lumps."""
    reached = totals(targets, flows)
    boards = 1 + (reached[1:] > 0).nonzero()[0]
    columns = np.zeros(len(reached), np.uint16)
    if len(boards) <= few:
        lumps, mass = np.arange(len(boards)), reached[boards]
        columns[boards] = 1 + lumps
        return _AtHome(boards, mass, lumps, mass, columns)
    likeness = home_likeness().take(boards)
    order = likeness.argsort()
    boards = boards.take(order)
    mass = reached.take(boards)
    groups, middles = _groups(likeness.take(order).astype(np.intp), mass)
    kept, mass = boards.take(middles), totals(groups, mass)
    lumps = _lumps(kept, mass)
    columns[boards] = (1 + lumps).take(groups)
    return _AtHome(kept, mass, lumps, totals(lumps, mass), columns)


def _groups(narrow: Indices, mass: Floats) -> tuple[Indices, Indices]:
    """For boards in order of likeness: the group of each, and the middle board of each group.

    Each board takes room on a line by its chance, and a group is a stretch of that line. The board
    at its middle is as often above the group's mean as below, which the likeliest is not.
    """
    room = np.minimum(mass / _RARE, 2) + _LEAST_ROOM
    ends = room.cumsum()
    stretches = (ends - room / 2).astype(np.intp) + narrow
    groups = np.zeros(len(mass), np.intp)
    (stretches[1:] > stretches[:-1]).cumsum(out=groups[1:])
    rooms = totals(groups, room)
    return groups, ends.searchsorted(rooms.cumsum() - rooms / 2)


def _lumps(boards: Indices, mass: Floats) -> Indices:
    """Number the lumps from 0: narrow ones where the chance is high, and wider ones elsewhere."""
    table = home_table()
    narrow, wide = table.lumps.take(boards, axis=0).T.astype(np.intp)
    kinds = np.where(totals(narrow, mass)[narrow] > _HEAVY, narrow, wide)
    rolls = (table.effective_pips.take(boards) / AVERAGE_ROLL).astype(np.intp)
    kinds = np.where(totals(kinds, mass)[kinds] > _LIGHT, kinds + MOST_ROLLS, rolls)
    lumps: Indices = (np.bincount(kinds) > 0).cumsum()[kinds] - 1
    return lumps
