"""Holding games from self-play, in groups by the answer that the engine finds clear."""

from functools import cache
from random import Random

from lasttake_core.backgammon.moves import ROLLS, Roll
from lasttake_core.position import Position
from lasttake_core.sampling.corpus import SIDE_BYTES, pack, unpack
from lasttake_resources import resource

FOLDER = "holding_games"
# Two sides, and the place of a roll among the 21.
_RECORD = 2 * SIDE_BYTES + 1


def record_of(position: Position, roll: Roll = ROLLS[0]) -> bytes:
    return pack(position.roller) + pack(position.opponent) + bytes([ROLLS.index(roll)])


def draw_holding_game(rng: Random, group: str) -> tuple[Position, Roll]:
    """The roll means something only in a group of checker plays."""
    table = _table(group)
    start = rng.randrange(0, len(table), _RECORD)
    *sides, roll = table[start : start + _RECORD]
    roller, opponent = bytes(sides[:SIDE_BYTES]), bytes(sides[SIDE_BYTES:])
    return Position(unpack(roller), unpack(opponent)), ROLLS[roll]


@cache
def _table(group: str) -> bytes:
    return resource("tables", FOLDER, f"{group}.bin").read_bytes()
