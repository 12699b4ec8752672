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
Words = NDArray[np.int64]

WIDTH = 32
ROLL_CHANCES = np.array([roll.weight for roll in ROLLS]) / 36

_WORD = np.dtype("<u4")
_HOME_POINTS = 0b1111110
_POINTS_3_TO_6 = 0b1111000
_POINTS_4_TO_6 = 0b1110000
_POINTS_5_AND_6 = 0b1100000
_CROWD = 5
# Boards at a time. Each has hundreds of plays, and the memory that they take is not given back.
_BATCH = 64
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
    return _occupied(boards) <= _HOME_POINTS


def all_plays(boards: Boards) -> tuple[Boards, Indices]:
    """The boards that can follow, and for each its throw: `21 × row of the board + roll`.

    A bear-off gets every legal play, and a bear-in those worth trying.
    """
    rows, orders = np.divmod(np.arange(len(boards) * len(_ORDERS)), len(_ORDERS))
    rolls, first, second = _ORDERS[orders].T
    throws = rows * len(ROLLS) + rolls
    start = _Partial(boards[rows], np.arange(len(rows)), np.full(len(rows), WIDTH - 1))
    two = _play_die(_play_die(start, first), second)
    doubled = (first == second)[two.origins]
    more = np.flatnonzero(doubled)
    four = _Partial(two.boards.take(more, axis=0), two.origins[more], two.sources[more])
    four = _play_die(_play_die(four, first), first)
    done = np.flatnonzero(~doubled)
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
    costs = cost(results)
    least = np.full(len(boards) * len(ROLLS), np.inf, costs.dtype)
    np.minimum.at(least, throws, costs)
    winners = np.flatnonzero(costs == least[throws])
    chosen = np.empty(len(least), np.intp)
    chosen[throws[winners]] = winners
    return results.take(chosen, axis=0), least


class _Partial(Struct, frozen=True):
    """Plays under way: the board so far, the dice it came from, and the point last left."""

    boards: Boards
    origins: Indices
    sources: Indices


def _play_die(plays: _Partial, dice: Indices) -> _Partial:
    """Every way to play one more die.

    Any play can be made from the back forwards, so trying no other order loses nothing.
    """
    die = dice[plays.origins]
    movable = _movable(_occupied(plays.boards), die) & ((2 << plays.sources) - 1)
    bits = np.unpackbits(movable.astype(_WORD).view(np.uint8), bitorder="little")
    rows, sources = np.divmod(np.flatnonzero(bits.view(np.bool_)), WIDTH)
    boards = plays.boards.take(rows, axis=0)
    boards += _MOVES.take(die[rows] * WIDTH + sources, axis=0)
    return _Partial(boards, plays.origins[rows], sources)


def _movable(occupied: Words, die: Indices) -> Words:
    """The points to try each die from.

    Two kinds of bear-in move are left out, as they multiply the work to gain a few thousandths
    of a pip: within a home board that holds its 4, 5 and 6 points, those onto an occupied 1 or
    2 point; and, while many points outside are held, any but the last checker's and those that
    land on the 5 or 6 point.
    """
    rear = np.frexp(occupied | 1)[1].astype(np.int64) - 1
    gaps = ~occupied & _HOME_POINTS
    inside = np.where(gaps & _POINTS_4_TO_6, _HOME_POINTS, gaps | _POINTS_3_TO_6) << die
    crowded = np.bitwise_count(occupied >> HOME + 1) >= _CROWD
    worthwhile = np.where(crowded, 1 << rear | _POINTS_5_AND_6 << die, _SOURCES[die, rear] | inside)
    movable: Words = (occupied | (rear == 0)) & worthwhile
    return movable


def _occupied(boards: Boards) -> Words:
    """For each board, a word whose bit `p` is set when point `p` has a checker."""
    words = np.packbits(boards.ravel(), bitorder="little").view(_WORD)
    return words.astype(np.int64) & ~1


def _sources(die: int, rear: int) -> int:
    """The points that a die may be played from, as bits. With every checker off it is point 0."""
    lowest = HOME + 1 if rear > HOME else min(die, rear)
    return (2 << rear) - (1 << lowest)


def _moves() -> Boards:
    """What each move adds to a board, by `32 × die + source`. Bytes wrap, so 255 takes one away."""
    die, source = np.divmod(np.arange(7 * WIDTH), WIDTH)
    one_on = np.eye(WIDTH, dtype=np.uint8)
    moves: Boards = one_on[np.maximum(source - die, 0)] - one_on[source]
    return moves


_SOURCES = np.array([[_sources(die, rear) for rear in range(WIDTH)] for die in range(7)])
_MOVES = _moves()
