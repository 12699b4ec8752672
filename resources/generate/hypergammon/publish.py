"""Write the shipped hypergammon tables, solving first if WORK_DIR holds no solution.

python resources/generate/hypergammon/publish.py WORK_DIR
"""

import json
import random

import numpy as np
import sweeps
from board import EMPTY, WEIGHTS
from solve import arguments, solve

from lasttake_core.backgammon.moves import ROLLS
from lasttake_core.position import points_of
from lasttake_core.wastage import tables
from lasttake_core.wastage.figures import CHART_FILE
from lasttake_resources import resource

SAMPLE_SIZE = 6000
KEPT_SHARE = 0.05  # about one position a game, so that the sample is not a few long games
SEED = 2018
OPENING_ROLLS = [column for column, roll in enumerate(ROLLS) if roll.high != roll.low]
PARTS = ("bearoff", "block", "hit")


def places(solution):
    """Where each state stands in the sweep order, or -1."""
    place = np.full(solution.keys.shape[1], -1, np.int32)
    place[solution.order] = np.arange(len(solution.order))
    return place


def start_state(board):
    side = board.points.tolist().index(list(points_of(tables.HYPERGAMMON_START.roller)))
    return side * len(board.pips) + side


def after_opening(solution):
    """The state that each of the 15 opening rolls hands over."""
    return solution.policy[places(solution)[start_state(solution.board)], OPENING_ROLLS]


def chart_rows(solution):
    """Bear-off, block and hit wastage: of the opening roll's winner, then of the other player.

    Nothing is blocked, hit or borne off on the opening roll itself.
    """
    other, opener = solution.totals[after_opening(solution)].mean(axis=0).reshape(2, 3)
    return opener, other


def figures(solution, states):
    """Immediate hit wastage and the three totals, a row each. Zero where no game is on."""
    place = places(solution)
    sent_back = np.zeros(len(place))
    lost = sweeps.next_roll_wastage(solution.board, solution.order, solution.policy)
    sent_back[solution.order] = lost[:, 2]
    immediate = sent_back[solution.policy[place[states]]] @ WEIGHTS
    rows = np.stack([immediate, *np.moveaxis(solution.totals[states, :3], -1, 0)])
    return np.where(place[states] >= 0, rows, 0).astype(np.float32)


def two_checker_states(board):
    sides = np.zeros(tables.TWO_CHECKER_SIDES, np.int64)
    for side, (lowest, low, high) in enumerate(board.points.tolist()):
        if not lowest:
            sides[tables.two_checker_number(low, high)] = side
    return sides[:, None] * len(board.pips) + sides[None, :]


def played_states(solution):
    """The start, what each opening roll leaves, and positions met in games under best play."""
    rng, place, board = random.Random(SEED), places(solution), solution.board
    openings = after_opening(solution).tolist()
    found = {start_state(board), *openings}
    while len(found) < SAMPLE_SIZE:
        state = rng.choice(openings)
        while state % len(board.pips) != EMPTY and len(found) < SAMPLE_SIZE:
            has_three = board.points[list(divmod(state, len(board.pips))), 0].any()
            if has_three and rng.random() < KEPT_SHARE:
                found.add(state)
            state = int(rng.choices(solution.policy[place[state]], WEIGHTS)[0])
    return np.array(sorted(found))


def publish(solution):
    board = solution.board
    states = two_checker_states(board)
    np.savez_compressed(
        resource("tables", tables.TWO_CHECKER_FILE),
        figures=figures(solution, states),
        keys=solution.keys[:, states],
    )
    states = played_states(solution)
    np.savez_compressed(
        resource("tables", tables.SAMPLE_FILE),
        points=np.hstack([board.points[sides] for sides in divmod(states, len(board.pips))]),
        figures=figures(solution, states),
    )
    rows = {
        player: dict(zip(PARTS, row.round(7).tolist(), strict=True))
        for player, row in zip(("opener", "other"), chart_rows(solution), strict=True)
    }
    text = json.dumps(rows, indent=2) + "\n"
    resource("tables", CHART_FILE).write_text(text, encoding="utf-8", newline="\n")
    print(text, "Equity of the opening roll:", -solution.keys[0, after_opening(solution)].mean())


if __name__ == "__main__":
    publish(solve(arguments(__doc__).parse_args().work))
