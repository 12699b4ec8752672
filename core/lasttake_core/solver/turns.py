"""One side's whole race as a chain of turns, each between a few dozen states."""

from collections.abc import Iterator

import numpy as np
from msgspec import Struct

from lasttake_core.solver.bear_in import BearIn, BearInState
from lasttake_core.solver.lumping import AtHome, each_apart, gather, line
from lasttake_core.solver.plays import ROLL_CHANCES, Floats, Indices, totals

_EACH_ROLL = ROLL_CHANCES[:, None]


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

    def finishing(self) -> "Turn":
        """As if every roll bore off the last checker."""
        finish = np.ones((len(self.mass), 1))
        return LumpedTurn(self.mass, self.none_off, self.mass @ finish, finish)

    def before_roll(self, equities: Floats) -> Floats:
        """Equities by state of the cube, own state and the other side's, from those that follow."""
        raise NotImplementedError


class LumpedTurn(Turn, frozen=True):
    # From each state, the chance of each state that follows.
    onward: Floats

    def before_roll(self, equities: Floats) -> Floats:
        return self.onward.astype(equities.dtype, copy=False) @ equities


def lumped_turns(way_in: BearIn) -> Iterator[Turn]:
    """The states of each turn are its lumps of home boards, then its stand-ins from outside."""
    start = line().places[way_in.at_home].astype(np.intp)
    home = each_apart(start, np.full(len(start), 1 / len(way_in.start)))
    is_full = not way_in.start[-1, 0]
    for stage in way_in.stages:
        turn, home = _turn_coming_in(home, stage, is_full=is_full)
        yield turn
    while len(home.places):
        turn, home = _turn_at_home(home)
        yield turn


def _throws(home: AtHome) -> tuple[Indices, Floats]:
    """By roll and board, the place that is reached and the chance of that."""
    after = line().after.take(home.places, axis=0)
    return after.T.astype(np.intp, order="C"), _EACH_ROLL * home.mass


def _turn_at_home(home: AtHome) -> tuple[Turn, AtHome]:
    targets, flows = _throws(home)
    onward, next_home = _onward(home.lump_mass, home.lumps, targets, flows)
    none_off = _none_off(home)
    return LumpedTurn(home.lump_mass, none_off, home.lump_mass @ onward, onward), next_home


def _turn_coming_in(home: AtHome, stage: BearInState, *, is_full: bool) -> tuple[Turn, AtHome]:
    mass, outside = np.concatenate([home.lump_mass, stage.mass]), len(home.lump_mass)
    targets, flows = _throws(home)
    coming_home, next_home = _onward(
        mass,
        np.concatenate([*[home.lumps] * len(targets), outside + stage.sources]),
        np.concatenate([targets.ravel(), line().places[stage.arrivals]]),
        np.concatenate([flows.ravel(), stage.mass[stage.sources] * stage.chances]),
    )
    staying_out = np.zeros((len(mass), stage.onward.shape[1]))
    staying_out[outside:] = stage.onward
    onward = np.concatenate([coming_home, staying_out], axis=1)
    none_off = np.concatenate([_none_off(home), np.full(len(stage.mass), is_full)])
    return LumpedTurn(mass, none_off, mass @ onward, onward), next_home


def _onward(
    mass: Floats, sources: Indices, targets: Indices, flows: Floats
) -> tuple[Floats, AtHome]:
    """From every throw that ends at home: the state it leaves, its place, and its chance."""
    home, columns = gather(totals(targets.ravel(), flows.ravel()))
    width = 1 + len(home.lump_mass)
    cells = sources * width + columns.take(targets)
    onward = totals(cells.ravel(), flows.ravel(), len(mass) * width).reshape(-1, width)
    return onward / mass[:, None], home


def _none_off(home: AtHome) -> Floats:
    return totals(home.lumps, home.mass * line().is_full.take(home.places)) / home.lump_mass
