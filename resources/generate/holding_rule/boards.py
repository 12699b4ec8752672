"""Writes the boards that the deck of holding games varies: tables/holding_games/*.bin.

    python boards.py FOLDER [plays|cubes]

The boards for the cube are those of games.py, in FOLDER. The others come from further games of
Open Sage's. Each group holds boards on which the rule gives its answer and the engine agrees.
"""

import sys
from collections import defaultdict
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
OF_EACH = 600
# Those that both of its tables have.
COLUMNS = 55
FORKS = (
    (forks.ways_to_run, forks.run_or_stay, (forks.RUN, forks.STAY)),
    (forks.ways_to_pay, forks.now_or_later, (forks.NOW, forks.LATER)),
)
# Rolls of a game that the engine looks at, for each kind of fork.
LOOKS = 4
# In equity: so that a board is still clear once a spare has moved.
ROOM_TO_VARY = 0.015


def plans(game):
    for position in game:
        is_held = anchor_of(position.opponent) or is_holding_game(position.swapped())
        if is_held and anchor_of(position.roller):
            yield plan.clear_plan(position, sage.glance(Situation(position)).win), position


def plays():
    """No game gives more than one board to a group."""
    groups = defaultdict(list)

    def lacks(name):
        return len(groups[name]) < OF_EACH

    seed = FIRST_SEED - 1
    while not groups or any(map(lacks, groups)):
        seed += 1
        rng, game = Random(seed), list(dict.fromkeys(self_play(seed)))
        rng.shuffle(game)
        found = {}
        if lacks(plan.RACE) or lacks(plan.HOLD):
            found |= {name: record_of(position) for name, position in plans(game) if name}
        for ways_of, by_rule, names in FORKS:
            if not any(map(lacks, names)):
                continue
            only_now = not lacks(forks.LATER) and forks.NOW in names
            held = [p for p in game if is_holding_game(p) or is_holding_game(p.swapped())]
            tries = [
                (p, r) for p in held if forks.is_out_of_range(p) or not only_now for r in ROLLS
            ]
            rng.shuffle(tries)
            forked = ((p, r, ways) for p, r in tries[: 8 * LOOKS] if (ways := ways_of(p, r)))
            for _, (position, roll, ways) in zip(range(LOOKS), forked, strict=False):
                fork = forks.fork_of(as_in_a_game(position, ANY), roll, ways, deeply=False)
                name = names[fork.gain < 0]
                if lacks(name) and forks.is_clear(fork, name) and by_rule(fork) == name:
                    found[name] = record_of(position, roll)
        for name in filter(lacks, found):
            groups[name].append(found[name])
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
