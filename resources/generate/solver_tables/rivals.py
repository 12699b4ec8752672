"""The plays of a short bear-off that are ever best, from full two-sided solutions.

Every pair of sides is solved with every legal play: cubeless, for money, and at match scores.
The solver then needs to weigh only the few plays that won somewhere.
"""

from itertools import product

import numba
import numpy as np
from home_boards import all_home_boards

from lasttake_core.backgammon.moves import ROLLS
from lasttake_core.backgammon.payoffs import payoffs_of
from lasttake_core.position import OPENING, Score, Situation
from lasttake_core.solver.plays import ROLL_CHANCES, all_plays
from lasttake_core.solver.tables import TWO_SIDED_POSITIONS, home_index

# Each solution serves both players, so a score also stands for its reverse.
SCORES = [
    Score(away) for away in product((1, 2, 3, 4, 5, 7, 9, 15), repeat=2) if away[0] <= away[1]
]
# A play must gain more than this to be kept.
NOISE = 1e-6


def rival_plays(usual, scores=SCORES):
    """`usual` is the home table's play for each position and roll."""
    usual = usual[:TWO_SIDED_POSITIONS].ravel()
    results, throws = all_plays(all_home_boards()[:TWO_SIDED_POSITIONS])
    throws, targets = np.unique([throws, home_index(results)], axis=1)
    starts = np.searchsorted(throws, np.arange(len(usual) + 1))
    kept = targets == usual[throws]
    for score in (None, *scores):
        _keep_best_plays(starts, targets, kept, *cube_arrays(Situation(OPENING, score=score)))

    rivals = np.flatnonzero(kept & (targets != usual[throws]))
    column = 1 + np.arange(len(rivals)) - np.searchsorted(throws[rivals], throws[rivals])
    after = np.repeat(usual[:, None], column.max() + 1, axis=1)
    after[throws[rivals], column] = targets[rivals]
    return {"after": after.reshape(TWO_SIDED_POSITIONS, len(ROLLS), -1)}


def cube_arrays(situation):
    """What a single game wins, by player and state; and rows of (player, state, taken, factor)."""
    stakes = payoffs_of(situation)
    doubles = [
        (player, double.state, double.taken, double.factor)
        for player in (0, 1)
        for double in stakes.doubles[player]
    ]
    return np.array(stakes.wins, float)[:, :, 0].copy(), np.array(doubles, int).reshape(-1, 4)


@numba.njit
def _keep_best_plays(starts, targets, kept, wins, doubles):
    size, states = TWO_SIDED_POSITIONS, wins.shape[1]
    # The equity of a player who has just moved to `own`, by player, other side, own and state.
    moved = np.zeros((2, size, size, states))
    for player in range(2):
        moved[player, :, 0] = wins[player]
    # Every play lowers the index, so pairs are taken in order of their sum.
    for total in range(2, 2 * size - 1):
        for own in range(max(1, total - size + 1), min(total, size)):
            for player in range(2):
                equity = _roll(starts, targets, kept, own, moved[player, total - own])
                for doubler, state, taken, factor in doubles:
                    if doubler == player:
                        doubled = min(factor * equity[taken], wins[player, state])
                        equity[state] = max(equity[state], doubled)
                moved[1 - player, own, total - own] = -equity


@numba.njit
def _roll(starts, targets, kept, own, after):
    """The equities before the roll. Marks as kept any play that beats all those kept so far."""
    equity = np.zeros(after.shape[1])
    for roll, chance in enumerate(ROLL_CHANCES):
        throw = own * len(ROLL_CHANCES) + roll
        for state in range(len(equity)):
            best, best_kept, winner = -np.inf, -np.inf, 0
            for play in range(starts[throw], starts[throw + 1]):
                value = after[targets[play], state]
                if value > best:
                    best, winner = value, play
                if kept[play]:
                    best_kept = max(best_kept, value)
            if best > best_kept + NOISE:
                kept[winner] = True
            equity[state] += chance * best
    return equity
