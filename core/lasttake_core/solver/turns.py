"""One side's whole race as a chain of turns, each between a few dozen states.

Every home board that the side can reach is followed with its own chance, so the number of rolls
is as good as exact. Only the cube sees less: to it, boards that are alike form one lump.
"""

from collections.abc import Iterator
from itertools import chain, repeat

import numpy as np
from msgspec import Struct

from lasttake_core.solver.bear_in import BearIn, BearInState
from lasttake_core.solver.plays import ROLL_CHANCES, WIDTH, Floats, Indices, totals
from lasttake_core.solver.tables import FIRST_FULL_BOARD, home_index, home_table

# So few boards need no lumping.
_FEW = 32
# A narrow lump needs this chance to stand apart from its wide one.
_HEAVY = 0.005
# A board less likely than this leaves its chance to the likelier boards of its lump.
_RARE = 1e-5
# A side less likely than this to be still playing is taken to have finished.
_NEGLIGIBLE = 1e-10

_NO_STAGE = BearInState(
    np.zeros(0), np.zeros((0, 0)), np.zeros(0, np.intp), np.zeros(0), np.zeros((0, WIDTH), np.uint8)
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
    columns: Indices


def lumped_turns(way_in: BearIn) -> Iterator[Turn]:
    """The states of each turn are its lumps of home boards, then its stand-ins from outside."""
    start, starts = way_in.at_home, len(way_in.start)
    home = _gather(start, np.full(len(start), 1 / starts), few=starts)
    for stage in chain(way_in.stages, repeat(_NO_STAGE)):
        turn, home = _take_turn(home, stage)
        if turn.following[1:].sum() < _NEGLIGIBLE:
            finish = np.ones((len(turn.mass), 1))
            yield LumpedTurn(turn.mass, turn.none_off, turn.mass @ finish, finish)
            return
        yield turn


def _take_turn(home: _AtHome, stage: BearInState) -> tuple[Turn, _AtHome]:
    mass = np.concatenate([home.lump_mass, stage.mass])
    first_outside = len(home.lump_mass)
    # Every throw that ends at home: the state it leaves, the board it reaches, and its chance.
    sources = np.concatenate([home.lumps.repeat(len(ROLL_CHANCES)), first_outside + stage.sources])
    after = home_table().after.take(home.boards, axis=0)
    targets = np.concatenate([after.ravel(), home_index(stage.arrivals)])
    flows = np.concatenate(
        [np.outer(home.mass, ROLL_CHANCES).ravel(), stage.mass[stage.sources] * stage.chances]
    )
    next_home = _gather(targets, flows)

    width = 1 + len(next_home.lump_mass) + stage.onward.shape[1]
    cells = sources * width + next_home.columns[targets]
    onward = totals(cells, flows, len(mass) * width).reshape(-1, width) / mass[:, None]
    onward[first_outside:, 1 + len(next_home.lump_mass) :] = stage.onward

    full = totals(home.lumps, home.mass * (home.boards >= FIRST_FULL_BOARD))
    none_off = np.concatenate([full, stage.mass]) / mass
    return LumpedTurn(mass, none_off, mass @ onward, onward), next_home


def _lumps(boards: Indices, mass: Floats, few: int) -> Indices:
    """Number the lumps from 0: narrow ones where the chance is high, and wide ones elsewhere."""
    if len(boards) <= few:
        return np.arange(len(boards))
    narrow, wide = home_table().lumps.take(boards, axis=0).T
    kinds = np.where(totals(narrow, mass)[narrow] > _HEAVY, narrow, wide)
    lumps: Indices = np.cumsum(np.bincount(kinds) > 0)[kinds] - 1
    return lumps


def _gather(targets: Indices, flows: Floats, few: int = _FEW) -> _AtHome:
    """Add up the ways to each board, and sort the boards into lumps."""
    reached = totals(targets, flows)
    boards = 1 + np.flatnonzero(reached[1:] > 0)
    mass = reached[boards]
    lumps = _lumps(boards, mass, few)
    lump_mass = totals(lumps, mass)
    columns = np.zeros(len(reached), np.intp)
    columns[boards] = 1 + lumps

    # No lump is left empty: some board of it has at least the average chance.
    average = lump_mass / np.bincount(lumps)
    kept = np.flatnonzero(mass >= np.minimum(0.99 * average, _RARE)[lumps])
    boards, mass, lumps = boards[kept], mass[kept], lumps[kept]
    mass = mass * (lump_mass / totals(lumps, mass))[lumps]
    return _AtHome(boards, mass, lumps, lump_mass, columns)
