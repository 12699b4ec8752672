"""Holding games with their equities: FOLDER/fit.npy and FOLDER/test.npy.

Those to fit on come from cubeless games that Open Sage plays against itself, and are judged by it.
Those to test on come from GNU Backgammon's games, and are judged by both. All dice are seeded.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import numpy as np

from lasttake_core.backgammon.contact import is_holding_game
from lasttake_core.backgammon.moves import Roll
from lasttake_core.engine import sage
from lasttake_core.notation import write_xgid
from lasttake_core.position import OPENING, Owner, Position, Situation

sys.path += [str(Path(__file__).parents[1]), str(Path(__file__).parents[3] / "tests")]
from game_positions import play_batch

from support.three_ply import three_ply

TO_FIT = 21_000
TEST_BATCHES = range(100, 124)
# The roller's chance, where the cube is in question.
CHANCES = (0.62, 0.86)
# A quick look passes over any position further than this outside that range.
SLACK = 0.02
# Positions of one game are much alike.
MOST_OF_A_GAME = 3
# One in this many is also judged with the cube owned, which sets the redoubling point.
OWNED_EVERY = 7


def self_play(seed):
    """The positions of one game, each before the dice are thrown."""
    rng, position = Random(seed), OPENING
    roll = Roll.of(*rng.sample(range(1, 7), 2))
    while position.has_contact:
        yield position
        mover, opponent = sage.best_play(position, roll)
        if not any(mover):
            return
        position, roll = Position(opponent, mover), Roll.of(rng.randint(1, 6), rng.randint(1, 6))


def in_question(game, seed):
    """A few of a game's holding positions, each with the engine's verdict."""
    low, high = CHANCES
    held = (each for each in dict.fromkeys(game) if is_holding_game(each))
    near = [each for each in held if low - SLACK < sage.glance(Situation(each)).win < high + SLACK]
    for position in Random(seed).sample(near, min(len(near), MOST_OF_A_GAME)):
        truth = sage.evaluate(Situation(position))
        if low <= truth.win <= high:
            yield position, truth


def row(game, position, truth, *, owned):
    """The game, the checkers, the chance, no double, no redouble, and double and take."""
    kept = sage.evaluate(Situation(position, 2, Owner.ROLLER)).no_double if owned else np.nan
    sides = *position.roller, *position.opponent
    return [game, *sides, truth.win, truth.no_double, kept, truth.double_take]


def to_fit():
    rows, seed = [], 0
    while len(rows) < TO_FIT:
        for found in in_question(self_play(seed), seed):
            rows.append(row(seed, *found, owned=len(rows) % OWNED_EVERY == 0))
        seed += 1
    return rows


def to_test():
    """Each row ends with GNU Backgammon's no double, and its double and take."""
    with ThreadPoolExecutor(len(TEST_BATCHES)) as pool:
        games = [game for batch in pool.map(play_batch, TEST_BATCHES) for game in batch]
    found = [(n, *each) for n, game in enumerate(games) for each in in_question(game, n)]
    second = three_ply([write_xgid(Situation(each[1])) for each in found], chances=False)
    return [
        [*row(*each, owned=True), verdict["no_double"], verdict["double_take"]]
        for each, verdict in zip(found, second, strict=True)
    ]


if __name__ == "__main__":
    folder, *names = sys.argv[1:]
    for name in names or ("fit", "test"):
        np.save(Path(folder, name), np.array({"fit": to_fit, "test": to_test}[name](), np.float32))
