"""The exact one-sided solution of every home board."""

from itertools import combinations_with_replacement

import numpy as np

from lasttake_core.backgammon.moves import HOME, ROLLS
from lasttake_core.position import AVERAGE_ROLL, CHECKERS
from lasttake_core.solver.plays import ROLL_CHANCES, WIDTH, best_plays
from lasttake_core.solver.tables import HOME_POSITIONS, home_index

# How far apart, in rolls, the means and the spreads of the boards in one lump may be.
NARROW = 0.1
WIDE = 0.3


def all_home_boards():
    """In the order of the tables."""
    points = np.array(list(combinations_with_replacement(range(HOME + 1), CHECKERS)))
    boards = np.zeros((HOME_POSITIONS, WIDTH), np.uint8)
    np.add.at(boards, (np.arange(HOME_POSITIONS)[:, None], points), 1)
    return boards[np.argsort(home_index(boards))]


def home_table():
    boards = all_home_boards()
    pips = boards @ np.arange(WIDTH)
    mean, mean_square = np.zeros((2, HOME_POSITIONS))
    after = np.zeros((HOME_POSITIONS, len(ROLLS)), np.uint16)
    for count in range(1, pips.max() + 1):
        rows = np.flatnonzero(pips == count)
        # Rounding, and the index as a tie-break, give the same plays on every machine.
        cost = np.round(mean * 1e9) * HOME_POSITIONS + np.arange(HOME_POSITIONS)
        results, _ = best_plays(boards[rows], lambda plays, cost=cost: cost[home_index(plays)])
        after[rows] = home_index(results).reshape(len(rows), -1)
        mean[rows] = 1 + mean[after[rows]] @ ROLL_CHANCES
        mean_square[rows] = (1 + 2 * mean + mean_square)[after[rows]] @ ROLL_CHANCES
    spread = np.sqrt(np.maximum(mean_square - mean**2, 0))
    narrow, wide = (lumps(mean, spread, width) for width in (NARROW, WIDE))
    return {
        "effective_pips": (mean * AVERAGE_ROLL).astype(np.float32),
        "after": after,
        "lumps": np.column_stack([narrow, narrow.max() + 1 + wide]).astype(np.uint16),
    }


def lumps(mean, spread, width):
    cells = np.floor(np.round(np.column_stack([mean, spread]) / width, 4))
    return np.unique(cells, axis=0, return_inverse=True)[1].ravel()
