"""The turns of a short bear-off, where the best play can depend on the other side.

Nothing is lumped, and where plays compete the choice is left open until the equities are known.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from lasttake_core.backgammon.moves import HOME, ROLLS
from lasttake_core.position import Side, rearmost
from lasttake_core.solver.plays import Floats, Indices, boards_of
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

    # From each state, how often the usual play finishes (column 0) or reaches each next state.
    ways: NDArray[np.uint8]
    # Each choice that can arise, as the columns that it offers, the usual play's first.
    choices: Indices
    # From each state, how often each choice arises.
    choice_ways: NDArray[np.uint8]

    def before_roll(self, equities: Floats) -> Floats:
        # Single precision halves the largest arrays of any race, and is good to a millionth.
        equities = equities.astype(np.float32, order="C")
        usual = self.choices[:, 0]
        gains = equities[:, usual]
        for rivals in self.choices.T[1:]:
            rows = np.flatnonzero(rivals != usual)
            gains[:, rows] = np.maximum(gains[:, rows], equities[:, rivals[rows]])
        gains -= equities[:, usual]
        before: Floats = self.ways.astype(np.float32) @ equities
        before += self.choice_ways.astype(np.float32) @ gains
        before /= 36
        return before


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
        rows, rolls = np.mgrid[: len(plays), : len(ROLLS)]
        ways = np.zeros((len(plays), len(reached)), np.uint8)
        np.add.at(ways, (rows, columns[:, :, 0]), _WAYS[rolls])

        contested = plays[:, :, 0] != plays[:, :, 1]
        choices, faced = np.unique(columns[contested], axis=0, return_inverse=True)
        choice_ways = np.zeros((len(plays), len(choices)), np.uint8)
        np.add.at(choice_ways, (rows[contested], faced.ravel()), _WAYS[rolls[contested]])

        following = mass @ ways / 36
        yield OpenTurn(mass, np.zeros(len(mass)), following, ways, choices, choice_ways)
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
