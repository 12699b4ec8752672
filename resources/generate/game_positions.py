"""Writes the positions that cards are drawn from: tables/{contact,races,smooth_sides}.bin.

They come from cubeless games that GNU Backgammon plays against itself at 0-ply, with seeded
dice. Needs `gnubg`, built with Python, on the PATH. Takes a few minutes.
"""

import json
import os
import random
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lasttake_core.position import Position, pip_count
from lasttake_core.sampling.corpus import CONTACT, RACES, SMOOTH_SIDES, pack
from lasttake_core.sampling.shapes import is_smooth
from lasttake_resources import resource

BATCHES = 16
GAMES_A_BATCH = 200
CONTACT_POSITIONS_A_GAME = 4
OPENING_TURNS = 4  # These repeat from game to game.


def play_batch(seed: int) -> list[list[Position]]:
    script = Path(__file__).with_name("gnubg_self_play.py")
    with tempfile.TemporaryDirectory() as home:
        settings = {"HOME": home, "SELF_PLAY_SEED": seed, "SELF_PLAY_GAMES": GAMES_A_BATCH}
        output = subprocess.run(
            ["gnubg", "--tty", "--quiet", "--no-rc", "--python", script],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {name: str(value) for name, value in settings.items()},
            check=True,
        ).stdout
    games = [json.loads(line[5:]) for line in output.splitlines() if line.startswith("GAME ")]
    if len(games) != GAMES_A_BATCH:
        raise SystemExit(f"GNU Backgammon stopped after {len(games)} games:\n{output[-500:]}")
    return [[Position(*map(tuple, sides)) for sides in game] for game in games]


def packed(positions: list[Position]) -> list[bytes]:
    in_order = sorted(dict.fromkeys(positions), key=lambda each: each.pips[0])
    return [pack(each.roller) + pack(each.opponent) for each in in_order]


def main() -> None:
    rng = random.Random(0)
    contact, races = [], []
    # GNU Backgammon sleeps for most of each move, so the batches overlap well on one core.
    with ThreadPoolExecutor(BATCHES) as pool:
        for batch in pool.map(play_batch, range(BATCHES)):
            for game in batch:
                fighting = [position for position in game[OPENING_TURNS:] if position.has_contact]
                contact += rng.sample(fighting, min(len(fighting), CONTACT_POSITIONS_A_GAME))
                races += [position for position in game if not position.has_contact]
    sides = {side for race in races for side in (race.roller, race.opponent) if is_smooth(side)}
    tables = {
        CONTACT: packed(contact),
        RACES: packed(races),
        SMOOTH_SIDES: [pack(side) for side in sorted(sides, key=lambda s: (pip_count(s), s))],
    }
    for name, records in tables.items():
        resource("tables", name).write_bytes(b"".join(records))
        print(f"{name}: {len(records)} records")


if __name__ == "__main__":
    main()
