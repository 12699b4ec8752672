"""Positions from GNU Backgammon's games against itself, kept packed until one is drawn."""

from bisect import bisect_left, bisect_right
from functools import cache
from random import Random

from lasttake_core.position import BAR, CHECKERS, Position, Side, pip_count
from lasttake_resources import resource

# Each is sorted by pip count, the roller's where there are two.
CONTACT = "contact.bin"
RACES = "races.bin"
SMOOTH_SIDES = "smooth_sides.bin"

SIDE_BYTES = 5

# The lowest and the highest count for the roller.
Length = tuple[int, int]
ANY_LENGTH = (1, CHECKERS * BAR)


def pack(side: Side) -> bytes:
    """For each point from the ace up, a one for every checker and then a zero: 40 bits at most."""
    bits = "".join("1" * count + "0" for count in side)
    return int(bits.ljust(8 * SIDE_BYTES, "0"), 2).to_bytes(SIDE_BYTES)


def unpack(packed: bytes) -> Side:
    bits = f"{int.from_bytes(packed):0{8 * SIDE_BYTES}b}"
    return tuple(map(len, bits.split("0")[:BAR]))


@cache
def _table(name: str) -> bytes:
    return resource("tables", name).read_bytes()


def _side_count(name: str) -> int:
    return len(_table(name)) // SIDE_BYTES


def _side(name: str, index: int) -> Side:
    return unpack(_table(name)[index * SIDE_BYTES : (index + 1) * SIDE_BYTES])


def draw_position(rng: Random, name: str, length: Length = ANY_LENGTH) -> Position:
    """Of this length, or else as near to it as games come."""
    index = rng.choice(_near(name, 2, *length))
    return Position(_side(name, index), _side(name, index + 1))


def draw_smooth_side(rng: Random, pips: int) -> Side:
    """A low-wastage side of about this count."""
    return _side(SMOOTH_SIDES, rng.choice(_near(SMOOTH_SIDES, 1, pips - 2, pips + 2)))


@cache
def _near(name: str, stride: int, low: int, high: int) -> range:
    """The sides of these counts, and their neighbours, so that a rare count has a choice too."""
    indexes = range(0, _side_count(name), stride)

    def count(index: int) -> int:
        return pip_count(_side(name, index))

    start, stop = bisect_left(indexes, low, key=count), bisect_right(indexes, high, key=count)
    return indexes[max(start - 30, 0) : stop + 30]
