"""Writes the boards that the deck of holding games varies: tables/holding_games/*.bin.

    python boards.py FOLDER [plays|cubes]

The boards for the cube are those of games.py, in FOLDER. The others come from further games of
Open Sage's. Each group holds boards on which the rule gives its answer and the engine agrees.
"""

import sys
from collections import defaultdict
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
from games import self_play
from judged import Judged

from lasttake_core.backgammon.contact import anchor_of, is_holding_game
from lasttake_core.backgammon.cube import WHOLE_ACTION
from lasttake_core.backgammon.moves import ROLLS
from lasttake_core.backgammon.truth import Truth
from lasttake_core.cards.request import ANY
from lasttake_core.decks.holding_games import forks, plan
from lasttake_core.decks.holding_games.boards import CLEAR, as_in_a_game, clear_answer, cube_group
from lasttake_core.engine import sage
from lasttake_core.formulas import holding
from lasttake_core.formulas.verdict import follows
from lasttake_core.position import Owner, Situation
from lasttake_core.sampling.holding_games import FOLDER, record_of
from lasttake_resources import resource

FIRST_SEED = 1_000_000
# Those that both of the tables of games.py have.
COLUMNS = 55
# Rolls of a game that the engine looks at, for each kind of fork.
LOOKS = 4
# In equity: so that a board is still clear once a spare has moved.
ROOM_TO_VARY = 0.015
# In pips after the roll. Beyond it, nobody needs to count.
A_ROUT = 35


def kind_of_roll(position, roll):
    lead = position.pips[1] - position.pips[0] + roll.pips
    is_in_doubt = abs(lead) <= A_ROUT and roll.pips >= forks.SMALLEST_BIG_ROLL
    return is_in_doubt and ("double" if roll.is_double else "plain")


def kind_of_shot(position, _roll):
    return "indirect" if forks.is_out_of_range(position) else "direct"


FORKS = (
    (forks.ways_to_run, forks.run_or_stay, (forks.RUN, forks.STAY), kind_of_roll),
    (forks.ways_to_pay, forks.now_or_later, (forks.NOW, forks.LATER), kind_of_shot),
)
# The boards wanted of each answer and kind.
SHELVES = {
    (plan.RACE, None): 600,
    (plan.HOLD, None): 600,
    (forks.RUN, "double"): 220,
    (forks.RUN, "plain"): 140,
    (forks.STAY, "double"): 140,
    (forks.STAY, "plain"): 220,
    (forks.NOW, "indirect"): 400,
    (forks.LATER, "indirect"): 280,
    (forks.LATER, "direct"): 120,
}


def plans(game):
    for position in game:
        is_held = anchor_of(position.opponent) or is_holding_game(position.swapped())
        if is_held and anchor_of(position.roller):
            yield plan.clear_plan(position, sage.glance(Situation(position)).win), position


def forked(rng, game, lacks):
    held = [each for each in game if is_holding_game(each) or is_holding_game(each.swapped())]
    for ways_of, by_rule, names, kind_of in FORKS:
        every = ((position, roll, kind_of(position, roll)) for position in held for roll in ROLLS)
        tries = [each for each in every if any(lacks((name, each[2])) for name in names)]
        rng.shuffle(tries)
        found = ((*each, ways) for each in tries[: 8 * LOOKS] if (ways := ways_of(*each[:2])))
        for position, roll, kind, ways in islice(found, LOOKS):
            fork = forks.fork_of(as_in_a_game(position, ANY), roll, ways, deeply=False)
            name = names[fork.gain < 0]
            is_clear = abs(fork.gain) >= CLEAR + ROOM_TO_VARY and forks.is_clear(fork, name)
            if lacks((name, kind)) and is_clear and by_rule(fork) == name:
                yield (name, kind), record_of(position, roll)


def plays():
    """A game gives one board to a shelf. The shelves keep a kind from giving the answer away."""
    shelves = {shelf: [] for shelf in SHELVES}

    def lacks(shelf):
        return shelf in shelves and len(shelves[shelf]) < SHELVES[shelf]

    seed = FIRST_SEED
    while any(map(lacks, shelves)):
        rng, game = Random(seed), list(dict.fromkeys(self_play(seed)))
        rng.shuffle(game)
        found = dict(forked(rng, game, lacks))
        if lacks((plan.RACE, None)) or lacks((plan.HOLD, None)):
            found |= {(name, None): record_of(position) for name, position in plans(game)}
        for shelf in filter(lacks, found):
            shelves[shelf].append(found[shelf])
        seed += 1
    groups = defaultdict(list)
    for (name, _), records in shelves.items():
        groups[name] += records
    return groups


def cubes(folder):
    games = Judged(np.vstack([np.load(folder / f"{n}.npy")[:, :COLUMNS] for n in ("fit", "test")]))
    groups = defaultdict(list)
    for place, position in enumerate(games.positions):
        win, taken = games.win[place], games.taken[place]
        centred, owned = games.centred[place], games.owned[place]
        # A clear redouble that is also a clear take is rare, so none is passed over.
        if np.isnan(owned) and centred + CLEAR < taken < 1 - CLEAR:
            owned = sage.evaluate(Situation(position, 2, Owner.ROLLER)).no_double
        for held, redouble in ((centred, False), (owned, True)):
            if np.isnan(held):
                continue
            # Its gammons were not kept. With 15 checkers a side there are always some.
            truth = Truth(win, 0.01, 0, 0, 0, None, False, held, taken)
            action = clear_answer(WHOLE_ACTION, truth, by=CLEAR + ROOM_TO_VARY)
            if action and follows(action, holding.verdict(position, redouble=redouble)):
                groups[cube_group(action, redouble=redouble)].append(record_of(position))
    return groups


if __name__ == "__main__":
    folder, *kinds = sys.argv[1:]
    resource("tables", FOLDER).mkdir(exist_ok=True)
    for kind in kinds or ("plays", "cubes"):
        for name, records in (plays() if kind == "plays" else cubes(Path(folder))).items():
            resource("tables", FOLDER, f"{name}.bin").write_bytes(b"".join(records))
            print(f"{name}: {len(records)} boards")
