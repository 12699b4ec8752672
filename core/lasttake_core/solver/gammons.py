"""What a side stands to lose if the other finishes before its next roll.

A side in danger gives up the fastest bear-off and plays to get one checker off, or to get out
of the other's home board. By then it has next to no winning chance to lose, so each of those
races is solved by itself, and the side's chain of turns is scaled to agree with them.
"""

from collections.abc import Sequence
from itertools import accumulate, islice, pairwise

import numpy as np
from numpy.typing import NDArray

from lasttake_core.position import Side, side_of
from lasttake_core.solver.bear_in import bear_in, stages
from lasttake_core.solver.plays import Boards, Floats, boards_of
from lasttake_core.solver.tables import network
from lasttake_core.solver.turns import Turn, lumped_turns

# Below this chance of a gammon, playing to save it changes too little to be worth solving.
_WORTH_SAVING = 1e-3
_STAND_INS = 40
_LAST_OUTFIELD_POINT = 18


class Peril:
    """One side's chance, from each of its starts, of being caught before each of its turns.

    `beaten` has, for each turn, the chance that the other side finishes just before it.
    """

    def __init__(
        self, sides: Sequence[Side], turns: Sequence[Turn], beaten: Sequence[float]
    ) -> None:
        self._turns, self._beaten = turns, np.array(beaten)
        self._racing = np.array([turn.mass @ turn.none_off for turn in turns])
        # By turn and start: the chance of no checker off, and of one still in the other's board.
        self._unsaved = np.tile(self._racing[:, None], len(sides))
        self._trapped = np.zeros_like(self._unsaved)
        self.is_grave = bool(self._racing @ self._beaten > _WORTH_SAVING)
        if self.is_grave:
            self._unsaved = _unsaved(boards_of(sides), len(turns))
        backs = [side_of(*side[_LAST_OUTFIELD_POINT:]) for side in sides]
        for back in filter(any, set(backs)) if self._racing.any() else ():
            # Leaving the other's home board is a bear-off of the checkers that stand there.
            going = [turn.mass.sum() for turn in islice(lumped_turns(bear_in(back)), len(turns))]
            self._trapped[: len(going), [each == back for each in backs]] = np.c_[going]

    def shares(self) -> list[Floats]:
        """For each turn and state, the chances that a loss is single, a gammon or a backgammon."""
        sizes = [len(turn.mass) for turn in self._turns]
        unsaved = self._unsaved.mean(axis=1)
        saving = _ratio(unsaved, self._racing)
        leaving = _ratio(self._trapped.mean(axis=1), np.minimum(unsaved, self._racing))
        gammon = np.concatenate([turn.none_off for turn in self._turns]) * saving.repeat(sizes)
        backgammon = gammon * leaving.repeat(sizes)
        shares = np.column_stack([1 - gammon, gammon - backgammon, backgammon])
        return [shares[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]

    def by_start(self) -> tuple[Floats, Floats]:
        """The chances of a gammon, backgammons included, and of a backgammon."""
        return self._beaten @ self._unsaved, self._beaten @ np.minimum(self._trapped, self._unsaved)


def _unsaved(boards: Boards, turns: int) -> Floats:
    chances = np.zeros((turns, len(boards)))
    reached: Floats = np.eye(len(boards))[:, ~_is_saved(boards)]
    way = stages(boards, _pips_to_save, _is_saved, _STAND_INS)
    for turn, stage in enumerate(islice(way, turns)):
        chances[turn], reached = reached.sum(axis=1), reached @ stage.onward
    return chances


def _ratio(part: Floats, whole: Floats) -> Floats:
    ratio: Floats = np.divide(np.minimum(part, whole), whole, np.zeros_like(whole), where=whole > 0)
    return ratio


def _is_saved(boards: Boards) -> NDArray[np.bool_]:
    return boards[:, 0] > 0


def _pips_to_save(boards: Boards) -> Floats:
    return np.where(_is_saved(boards), 0, network("saving_gammon")(boards))
