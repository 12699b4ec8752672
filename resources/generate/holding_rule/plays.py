"""What the rules for running and for paying lose, by the engine, on games that no card comes from.

python plays.py
"""

from itertools import count, islice
from random import Random
from statistics import fmean

from games import self_play

from lasttake_core.backgammon.moves import ROLLS
from lasttake_core.cards.request import ANY
from lasttake_core.decks.holding_games import forks
from lasttake_core.decks.holding_games.boards import as_in_a_game

FIRST_SEED, ROLLS_JUDGED, TRIES_A_GAME = 2_000_000, 400, 60
# For each kind of fork, whether each way of choosing leaves the last point.
WAYS = {
    forks.ways_to_run: {
        "Always stay": lambda fork: False,
        "Run when ahead after the roll": lambda fork: fork.lead_after >= 0,
        "Stay unless that breaks the board": lambda fork: fork.breaks_board,
        "Ours": lambda fork: forks.run_or_stay(fork) == forks.RUN,
    },
    forks.ways_to_pay: {
        "Always pay now": lambda fork: True,
        "Always pay later": lambda fork: False,
        "Ours": lambda fork: forks.now_or_later(fork) == forks.NOW,
    },
}


def sample(ways_of):
    """At most one from a game."""
    for seed in count(FIRST_SEED):
        rng, game = Random(seed), list(self_play(seed))
        tries = ((rng.choice(game), rng.choice(ROLLS)) for _ in range(TRIES_A_GAME))
        for position, roll in tries:
            if ways := ways_of(position, roll):
                yield forks.fork_of(as_in_a_game(position, ANY), roll, ways, deeply=True)
                break


if __name__ == "__main__":
    for ways_of, choosers in WAYS.items():
        judged = list(islice(sample(ways_of), ROLLS_JUDGED))
        for name, leaves in choosers.items():
            loss = fmean(max(fork.gain, 0) - fork.gain * leaves(fork) for fork in judged)
            print(f"| {name} | {loss:.3f} |", flush=True)
