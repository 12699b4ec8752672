"""A table of races with their true figures, as races.py writes it."""

from functools import cached_property

import numpy as np

from lasttake_core.formulas.verdict import Doubling
from lasttake_core.position import BAR, Position

_SIDES = slice(1, 1 + 2 * BAR)
# How readily a verdict doubles. An optional double is taken half of the time.
_DOUBLES = {Doubling.NO: 0, Doubling.OPTIONAL: 0.5, Doubling.YES: 1}


class Races:
    def __init__(self, rows):
        self.rows = rows
        self.games = rows[:, 0].astype(int)
        self.sides = rows[:, _SIDES].astype(np.int32).reshape(-1, 2, BAR).swapaxes(0, 1)
        self.win, centred, owned, taken = rows[:, _SIDES.stop :].T
        doubled = np.minimum(taken, 1)
        # What each of doubling, redoubling and taking gains. The first two are averaged.
        self.gains = np.array([(doubled - centred) / 2, (doubled - owned) / 2, 1 - taken])
        self.at_stake = np.maximum(self.gains, 0).sum(0)

    @classmethod
    def load(cls, path):
        return cls(np.load(path))

    def __len__(self):
        return len(self.rows)

    def __getitem__(self, chosen):
        return Races(self.rows[chosen])

    @cached_property
    def positions(self):
        return [Position(*map(tuple, pair)) for pair in self.sides.swapaxes(0, 1).tolist()]

    def losses(self, verdict):
        """For each race, the doubler's loss plus the taker's."""

        def actions(race):
            centred, owned = verdict(race), verdict(race, redouble=True)
            return _DOUBLES[centred.doubling], _DOUBLES[owned.doubling], centred.take

        return self.at_stake - (self.gains * np.transpose([*map(actions, self.positions)])).sum(0)
