"""A table of holding games with their equities, as games.py writes it."""

from functools import cached_property

import numpy as np

from lasttake_core.formulas.verdict import Doubling
from lasttake_core.position import BAR, Position

_SIDES = slice(1, 1 + 2 * BAR)
# How readily a verdict doubles. An optional double is taken half of the time.
_DOUBLES = {Doubling.NO: 0, Doubling.OPTIONAL: 0.5, Doubling.YES: 1}


class Judged:
    def __init__(self, rows):
        self.rows = rows
        self.games = rows[:, 0].astype(int)
        self.roller, self.holder = rows[:, _SIDES].astype(int).reshape(-1, 2, BAR).swapaxes(0, 1)
        self.win, self.centred, self.owned, self.taken, *self.second = rows[:, _SIDES.stop :].T

    @classmethod
    def load(cls, path):
        return cls(np.load(path))

    def __len__(self):
        return len(self.rows)

    def __getitem__(self, chosen):
        return Judged(self.rows[chosen])

    @cached_property
    def positions(self):
        pairs = zip(self.roller.tolist(), self.holder.tolist(), strict=True)
        return [Position(tuple(roller), tuple(holder)) for roller, holder in pairs]

    def gains(self, *, redouble=False, by_gnubg=False):
        """What doubling gains, and what taking gains."""
        held, taken = self.second if by_gnubg else (self.centred, self.taken)
        return np.array([np.minimum(taken, 1) - (self.owned if redouble else held), 1 - taken])

    def losses(self, verdict, **judge):
        """For each position, the doubler's loss plus the taker's."""
        verdicts = map(verdict, self.positions)
        actions = np.transpose([(_DOUBLES[each.doubling], each.take) for each in verdicts])
        gains = self.gains(**judge)
        return (np.maximum(gains, 0) - gains * actions).sum(0)
