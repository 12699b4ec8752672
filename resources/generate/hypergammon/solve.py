"""Solve cubeless hypergammon: best play with Tom Keith's tie-breaks, then the wastage.

    python resources/generate/hypergammon/solve.py WORK_DIR [--checkers 2]

Three checkers take about 3 GB of memory and 1 GB in WORK_DIR. Run it again to resume.
"""

import argparse
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
import sweeps
from board import EMPTY, NO_BLOCK, WEIGHTS, Board, build_board, sweep_order

from lasttake_core.backgammon.moves import HOME
from lasttake_core.position import AVERAGE_ROLL, BAR
from lasttake_core.wastage.ranking import TIE

# What ranks a play, in order: name, what a turn adds, and the sign as the turn passes.
KEYS = (("equity", 0.0, -1.0), ("rolls", 1.0, 1.0), ("epc", AVERAGE_ROLL, 1.0))
KEY_SETTLED = TIE / 100
WASTAGE_SETTLED = 1e-8
MOST_PASSES = 12  # between two choices of play


class Solution(NamedTuple):
    board: Board
    order: np.ndarray
    keys: np.ndarray  # [key, state]
    policy: np.ndarray  # [place in order, roll]: the state handed over
    totals: np.ndarray  # [state, part]


def say(text):
    print(time.strftime("%H:%M:%S"), text, flush=True)


def save(path, **arrays):
    """Write a checkpoint whole or not at all."""
    partial = path.with_suffix(".partial.npz")
    np.savez(partial, **arrays)
    partial.replace(path)


def load_board(work, checkers):
    path = work / "board.npz"
    if not path.exists():
        say("listing the legal plays")
        save(path, **build_board(checkers)._asdict())
    with np.load(path) as arrays:
        return Board(**arrays)


def epc_alone(board):
    """Each side's effective pip count on an empty board, playing for the fewest rolls."""
    epc = np.zeros(len(board.pips))
    for side in range(1, len(epc)):
        spans = zip(board.first[NO_BLOCK, side], board.count[NO_BLOCK, side], strict=True)
        best = [epc[board.result[first : first + count]].min() for first, count in spans]
        epc[side] = AVERAGE_ROLL + WEIGHTS @ best
    return epc


def finished_games(board):
    """The state of each side as the loser, the winner having just borne off."""
    return np.arange(len(board.pips)) * len(board.pips) + EMPTY


def final_keys(board):
    """The three keys of each finished game. The loser plays on alone for the EPC."""
    gammon = board.points[:, 0] > 0
    backgammon = gammon & (board.points[:, -1] >= BAR - HOME)
    return -1.0 - gammon - backgammon, 0.0, epc_alone(board)


def settle_key(board, order, keys, policy, level, path):
    """Choose plays and value them in turn, until a fresh choice no longer moves the values."""
    name, step, sign = KEYS[level]
    while True:
        # Equity is valued under the very best play; the tolerance is for passing ties on.
        changes = sweeps.choose(board, order, keys[: level + 1], TIE if level else 0.0, policy)
        moved = sweeps.evaluate(order, policy, keys[level], step, sign)
        say(f"{name}: {changes} plays changed, values moved {moved:.2e}")
        # Plays within TIE of each other may swap for ever, and move a value by that much.
        settled = moved < (TIE if level else KEY_SETTLED)
        if not settled:
            for _ in range(MOST_PASSES):
                if sweeps.evaluate(order, policy, keys[level], step, sign) < KEY_SETTLED:
                    break
        else:
            while sweeps.evaluate(order, policy, keys[level], step, sign) > KEY_SETTLED * 10:
                pass
        save(path, values=keys[level], settled=settled)
        if settled:
            return


def best_play(board, order, work):
    keys = np.zeros((len(KEYS), len(board.pips) ** 2))
    policy = np.zeros((len(order), len(WEIGHTS)), np.int32)
    for level, final in enumerate(final_keys(board)):
        path = work / f"{KEYS[level][0]}.npz"
        keys[level, finished_games(board)] = final
        settled = False
        if path.exists():
            with np.load(path) as checkpoint:
                keys[level], settled = checkpoint["values"], checkpoint["settled"]
        if not settled:
            settle_key(board, order, keys, policy, level, path)
    sweeps.choose(board, order, keys, TIE, policy)
    return keys, policy


def total_wastage(board, order, policy, loser_bearoff, path):
    """Total wastage under a policy, given what each side is charged when it has lost."""
    totals, moved = np.zeros((len(board.pips) ** 2, 6)), np.inf
    totals[finished_games(board), 0] = loser_bearoff
    if path.exists():
        with np.load(path) as checkpoint:
            totals, moved = checkpoint["values"], checkpoint["moved"]
    lost = sweeps.next_roll_wastage(board, order, policy)
    while moved > WASTAGE_SETTLED:
        for _ in range(MOST_PASSES):
            moved = sweeps.accumulate(order, policy, lost, totals)
        say(f"wastage: values moved {moved:.2e}")
        save(path, values=totals, moved=moved)
    return totals


def solve(work, checkers=3):
    work = work / f"{checkers}-checkers"
    work.mkdir(parents=True, exist_ok=True)
    board = load_board(work, checkers)
    order = sweep_order(board)
    say(f"{len(order)} positions")
    keys, policy = best_play(board, order, work)
    alone = epc_alone(board) - board.pips
    totals = total_wastage(board, order, policy, alone, work / "wastage.npz")
    return Solution(board, order, keys, policy, totals)


def arguments(description):
    parser = argparse.ArgumentParser(description=description.split("\n")[0])
    parser.add_argument("work", type=Path, help="a folder for checkpoints, outside the repository")
    return parser


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--checkers", type=int, choices=(1, 2, 3), default=3)
    options = parser.parse_args()
    solve(options.work, options.checkers)
