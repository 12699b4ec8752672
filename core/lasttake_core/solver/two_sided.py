"""The turns of a short bear-off, where the best play can depend on the other side.

Nothing is lumped, and where plays compete the choice is left open until the equities are known.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from lasttake_core.backgammon.moves import HOME, ROLLS
from lasttake_core.position import Side, rearmost
from lasttake_core.solver.plays import Floats, Indices, boards_of, totals
from lasttake_core.solver.tables import (
    TWO_SIDED_CHECKERS,
    TWO_SIDED_POSITIONS,
    home_index,
    home_table,
    rival_plays,
)
from lasttake_core.solver.turns import Turn

# A side with more checkers than can be solved exactly still gains from the choices at the end
# of its bear-off. They are left open up to this many checkers, and boards in any one turn.
_MOST_CHECKERS = 10
_MOST_BOARDS = 400

_WAYS = np.array([roll.weight for roll in ROLLS], np.uint8)


class OpenTurn(Turn, frozen=True):
    """A turn whose player may do better than the usual play. Chances are in 36ths, as bytes."""

    # From each state, how often it finishes (column 0), reaches each next state with no choice of
    # play, or faces each choice.
    ways: NDArray[np.uint8]
    # The columns that each choice offers. Those with the most rivals come first.
    offers: tuple[Indices, ...]

    def before_roll(self, equities: Floats) -> Floats:
        cubes, reached, others = equities.shape
        # Single precision halves the largest arrays of any race, and is good to a millionth.
        values = np.empty((self.ways.shape[1], cubes, others), np.float32)
        values[:reached] = equities.swapaxes(0, 1)
        values[reached:] = values.take(self.offers[0], axis=0)
        for rivals in self.offers[1:]:
            best = values[reached:][: len(rivals)]
            np.maximum(best, values.take(rivals, axis=0), out=best)
        before: Floats = self.ways.astype(np.float32) @ values.reshape(len(values), -1)
        before /= 36
        return before.reshape(-1, cubes, others).swapaxes(0, 1)


def has_every_choice(side: Side) -> bool:
    """Whether the side's open turns hold every play that could be best."""
    return rearmost(side) <= HOME and sum(side) <= TWO_SIDED_CHECKERS


def is_worth_opening(sides: Sequence[Side]) -> bool:
    is_short = all(rearmost(side) <= HOME and sum(side) <= _MOST_CHECKERS for side in sides)
    return is_short and all(len(plays) <= _MOST_BOARDS for plays, _ in _layers(sides))


def open_turns(sides: Sequence[Side]) -> Iterator[Turn]:
    mass: Floats = np.full(len(sides), 1 / len(sides))
    for plays, reached in _layers(sides):
        columns = np.searchsorted(reached, plays)
        usual, contested = columns[:, :, 0], plays[:, :, 0] != plays[:, :, 1]
        following = totals(usual.ravel(), np.outer(mass, _WAYS).ravel(), len(reached)) / 36

        offered = columns[contested]
        padding = np.count_nonzero(offered[:, 1:] == offered[:, :1], axis=1)
        choices, faced = np.unique(np.c_[padding, offered], axis=0, return_inverse=True)
        most = offered.shape[1]
        offers = tuple(choices[choices[:, 0] < most - nth, 1 + nth] for nth in range(most))
        usual[contested] = len(reached) + faced.ravel()
        ways = np.zeros((len(plays), len(reached) + len(choices)), np.uint8)
        np.add.at(ways, (np.arange(len(plays))[:, None], usual), _WAYS)
        yield OpenTurn(mass, np.zeros(len(mass)), following, ways, offers)
        mass = following[1:]


def _layers(sides: Sequence[Side]) -> Iterator[tuple[Indices, Indices]]:
    """For each turn, the plays by board and roll, and the boards they reach, from "finished" up."""
    boards = home_index(boards_of(sides))
    rivals = rival_plays()
    while len(boards):
        plays = home_table().after[boards, :, None].repeat(rivals.shape[2], axis=2).astype(np.intp)
        few = boards < TWO_SIDED_POSITIONS
        plays[few] = rivals[boards[few]]
        boards = 1 + np.flatnonzero(np.bincount(plays.ravel())[1:])
        yield plays, np.append(0, boards)
