"""The plays of a race, found for many boards and all 21 rolls at once.

A board is one side as a row of counts. The column is the point, and column 0 holds the checkers
borne off. Rows are 32 wide so that the occupied points pack into one 32-bit word.
"""

from collections.abc import Callable, Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from lasttake_core.backgammon.moves import HOME, ROLLS
from lasttake_core.position import BAR, CHECKERS, Side

Boards = NDArray[np.uint8]
Floats = NDArray[np.floating]
Indices = NDArray[np.intp]
# Sets of points, as bits.
Words = NDArray[np.uint32]

WIDTH = 32
ROLL_CHANCES = np.array([roll.weight for roll in ROLLS]) / 36

_WORD = np.dtype("<u4")
_HOME_POINTS = 0b1111110
_POINTS_3_TO_6 = 0b1111000
_POINTS_4_TO_6 = 0b1110000
_POINTS_5_AND_6 = 0b1100000
_CROWD = 5
# Odd numbers, by which the words of a board make a key that no other board will have.
_MIXERS = np.array([pow(0x9E3779B97F4A7C15, n + 1, 2**64) for n in range(WIDTH // 4)], np.uint64)
# Boards at a time. Each has hundreds of plays, and the memory that they take is not given back.
_BATCH = 96
# Each roll in each order of its dice, as rows of (roll, first die, second die).
_ORDERS = np.array(
    [
        (place, *order)
        for place, roll in enumerate(ROLLS)
        for order in sorted({(roll.high, roll.low), (roll.low, roll.high)})
    ]
)


def boards_of(sides: Sequence[Side]) -> Boards:
    boards = np.zeros((len(sides), WIDTH), np.uint8)
    boards[:, : BAR + 1] = [(CHECKERS - sum(side), *side) for side in sides]
    return boards


def totals(bins: NDArray[np.integer], weights: Floats, length: int = 0) -> Floats:
    """The sum of the weights in each bin."""
    return np.bincount(bins, weights, length).astype(np.float64, copy=False)


def is_home(boards: Boards) -> NDArray[np.bool_]:
    return _occupied(boards) < 2 << HOME


def all_plays(boards: Boards) -> tuple[Boards, Indices]:
    """The boards that can follow, and for each its throw: `21 × row of the board + roll`.

    A bear-off gets every legal play, and a bear-in those worth trying.
    """
    rows = np.arange(len(boards)).repeat(len(_ORDERS))
    rolls, first, second = np.tile(_ORDERS.T, len(boards))
    throws = rows * len(ROLLS) + rolls
    # A bear-in moves some checker that is still outside. Other plays gain next to nothing.
    leaving = np.where(is_home(boards), _UP_TO[HOME], ~_UP_TO[HOME])
    start = _Partial(boards.take(rows, axis=0), np.arange(len(rows)), leaving.take(rows))
    two = _play_die(_play_die(start, first), second)
    doubled = (first == second).take(two.origins)
    more = doubled.nonzero()[0]
    four = _Partial(two.boards.take(more, axis=0), two.origins[more], two.leaving[more])
    four = _play_die(_play_die(four, first), first)
    done = (~doubled).nonzero()[0]
    return (
        np.concatenate([two.boards.take(done, axis=0), four.boards]),
        throws[np.concatenate([two.origins[done], four.origins])],
    )


def best_plays(boards: Boards, cost: Callable[[Boards], Floats]) -> tuple[Boards, Floats]:
    """For each throw in order, the board that costs least, and that cost."""
    if len(boards) > _BATCH:
        batches = np.array_split(boards, len(boards) // _BATCH + 1)
        best, their_costs = zip(*(best_plays(batch, cost) for batch in batches), strict=True)
        return np.concatenate(best), np.concatenate(their_costs)
    results, throws = all_plays(boards)
    distinct, twins = _distinct(results)
    costs = cost(results.take(distinct, axis=0)).take(twins)
    least = np.full(len(boards) * len(ROLLS), np.inf, costs.dtype)
    np.minimum.at(least, throws, costs)
    winners = (costs == least.take(throws)).nonzero()[0]
    chosen = np.empty(len(least), np.intp)
    chosen[throws[winners]] = winners
    return results.take(chosen, axis=0), least


def _distinct(boards: Boards) -> tuple[Indices, Indices]:
    """Rows that stand for all, and the place among them of each board. Most plays transpose.

    One pass through a hash table is four times as quick as sorting, and leaves few repeats.
    """
    keys, rows = boards.view(_WORD) @ _MIXERS, np.arange(len(boards))
    bits = len(boards).bit_length() + 1
    slots = (keys >> 64 - bits).astype(np.intp)
    table = np.empty(1 << bits, np.intp)
    table[slots] = rows
    twins = table.take(slots)
    twins = np.where(keys.take(twins) == keys, twins, rows)
    is_distinct = twins == rows
    return is_distinct.nonzero()[0], (is_distinct.cumsum() - 1).take(twins)


class _Partial(Struct, frozen=True):
    """Plays under way: the board so far, the dice it came from, and the points to leave next."""

    boards: Boards
    origins: Indices
    leaving: Words


def _play_die(plays: _Partial, dice: Indices) -> _Partial:
    """Every way to play one more die.

    Any play can be made from the back forwards, so trying no other order loses nothing.
    """
    die = dice.take(plays.origins)
    movable = _movable(_occupied(plays.boards), die) & plays.leaving
    bits = np.unpackbits(movable.view(np.uint8), bitorder="little").view(np.bool_).nonzero()[0]
    rows, sources = bits // WIDTH, bits & WIDTH - 1
    boards = plays.boards.take(rows, axis=0)
    boards += _MOVES.take(die.take(rows) * WIDTH + sources, axis=0)
    return _Partial(boards, plays.origins.take(rows), _UP_TO.take(sources))


def _movable(occupied: Words, die: Indices) -> Words:
    """The points to try each die from. Point 0 counts as occupied, for a side that has finished."""
    rear = np.frexp(occupied)[1] - 1
    crowded = np.bitwise_count(occupied >> HOME + 1) >= _CROWD
    home = np.where(crowded, 0, occupied & _HOME_POINTS | 1)
    movable: Words = occupied & _WORTHWHILE.take((die * WIDTH + rear << HOME + 1) + home)
    return movable


def _worthwhile() -> Words:
    """By die, rearmost point, and the occupied points up to the 6, or none if crowded outside.

    Two kinds of bear-in move are left out, as they multiply the work to gain a few thousandths
    of a pip: within a home board that holds its 4, 5 and 6 points, those onto an occupied 1 or
    2 point; and, while many points outside are held, any but the last checker's and those that
    land on the 5 or 6 point.
    """
    die, rear, home = np.ogrid[:7, :WIDTH, : 2 << HOME]
    lowest = np.where(rear > HOME, HOME + 1, np.minimum(die, rear))
    gaps = ~home & _HOME_POINTS
    inside = np.where(gaps & _POINTS_4_TO_6, _HOME_POINTS, gaps | _POINTS_3_TO_6) << die
    uncrowded = (2 << rear) - (1 << lowest) | inside
    return np.where(home, uncrowded, 1 << rear | _POINTS_5_AND_6 << die).astype(_WORD)


def _occupied(boards: Boards) -> Words:
    """For each board, a word whose bit `p` is set when point `p` has a checker, and bit 0 too."""
    words: Words = np.packbits(boards.ravel(), bitorder="little").view(_WORD)
    words |= 1
    return words


def _moves() -> Boards:
    """What each move adds to a board, by `32 × die + source`. Bytes wrap, so 255 takes one away."""
    die, source = np.divmod(np.arange(7 * WIDTH), WIDTH)
    one_on = np.eye(WIDTH, dtype=np.uint8)
    moves: Boards = one_on[np.maximum(source - die, 0)] - one_on[source]
    return moves


_UP_TO = ((2 << np.arange(WIDTH)) - 1).astype(_WORD)
_WORTHWHILE = _worthwhile()
_MOVES = _moves()
