"""Self-play races with a chance of 60% to 85%, solved, for fitting and testing a method.

    python resources/generate/own_method/races.py FOLDER

GNU Backgammon plays the games. The races to fit on come from one set of games, each finished
several times over with fresh dice. Those to test on are from other games, just as it played them.
"""

import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache
from pathlib import Path
from random import Random

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1]))

from game_positions import play_batch

from lasttake_core.backgammon.moves import ROLLS
from lasttake_core.formulas import kleinman
from lasttake_core.position import BAR, Owner, Position, Situation
from lasttake_core.solver.bear_in import estimated_wastage, pips_to_bear_off
from lasttake_core.solver.plays import ROLL_CHANCES, best_plays, boards_of
from lasttake_core.solver.race import follow

# Seeds of batches of 200 games. The app's own positions come from seeds 0 to 15.
FITTING, TESTING = range(100, 130), range(200, 250)
REPLAYS = 12
CHANCES = (0.60, 0.85)
# By Kleinman's formula on effective pips. It only spares the solver the one-sided races.
_WORTH_SOLVING, _ALWAYS_SOLVED = (52, 90), 20


def games(seeds):
    """The races of each game."""
    with ThreadPoolExecutor(len(seeds)) as pool:
        played = (game for batch in pool.map(play_batch, seeds) for game in batch)
        races = ([each for each in game if not each.has_contact] for game in played)
        return [game for game in races if game]


def replayed(first, rng):
    """The race finished with fresh dice, each roll played for the fewest rolls."""
    roller, opponent = first.roller, first.opponent
    while True:
        boards, _ = best_plays(boards_of([roller]), pips_to_bear_off)
        (roll,) = rng.choices(range(len(ROLLS)), ROLL_CHANCES)
        roller, opponent = opponent, tuple(map(int, boards[roll, 1 : BAR + 1]))
        if not any(opponent):
            return
        yield Position(roller, opponent)


@cache
def solved(race):
    """The chance, and the equities held (centred, then owned) and taken. None outside the range."""
    if race.pips[0] > _ALWAYS_SOLVED:
        wasted = estimated_wastage([race.roller, race.opponent])
        chance = kleinman.roller_chance(
            *(round(p + w) for p, w in zip(race.pips, wasted, strict=True))
        )
        if not _WORTH_SOLVING[0] <= chance <= _WORTH_SOLVING[1]:
            return None
    followed = follow(Situation(race))
    centred = followed.truth(Situation(race))
    if not CHANCES[0] <= centred.win <= CHANCES[1]:
        return None
    owned = followed.truth(Situation(race, 2, Owner.ROLLER))
    return centred.win, centred.no_double, owned.no_double, centred.double_take


def rows_of(numbered, replays=0):
    """For each race: its game's number, the two sides, and what `solved` gives."""
    number, races = numbered
    rng = Random(number)
    # A rout gives no close race, however often it is replayed.
    if max(races[0].pips) < 2 * min(races[0].pips):
        races = [*races, *(race for _ in range(replays) for race in replayed(races[0], rng))]
    return [
        (number, *race.roller, *race.opponent, *found) for race in races if (found := solved(race))
    ]


def table(numbered_games, replays):
    with ProcessPoolExecutor() as pool:
        rows = pool.map(rows_of, numbered_games, [replays] * len(numbered_games), chunksize=20)
        return np.array([row for game in rows for row in game])


def main(folder):
    folder.mkdir(exist_ok=True)
    for name, seeds, replays in (("test", TESTING, 0), ("fit", FITTING, REPLAYS)):
        races = table(list(enumerate(games(seeds))), replays)
        np.save(folder / f"{name}.npy", races)
        print(f"{name}: {len(races):,} races from {len(set(races[:, 0])):,} games", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
