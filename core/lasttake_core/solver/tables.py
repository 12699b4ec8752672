"""The shipped tables, each read once, when first needed. Nothing writes to them."""

from functools import cache
from math import comb
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from lasttake_core.backgammon.moves import HOME
from lasttake_core.position import CHECKERS
from lasttake_core.solver.network import Network
from lasttake_core.solver.plays import ROLL_CHANCES, Boards, Floats, Indices
from lasttake_resources import resource

HOME_POSITIONS = comb(CHECKERS + HOME, HOME)
# The positions are in order of their number of checkers, so the full boards come last.
FIRST_FULL_BOARD = comb(CHECKERS - 1 + HOME, HOME)
TWO_SIDED_CHECKERS = 6
TWO_SIDED_POSITIONS = comb(TWO_SIDED_CHECKERS + HOME, HOME)

# No home board is one in a million to need more.
_MOST_ROLLS = 19
_CERTAIN = 2**16 - 1
_RANK_TERMS = np.array(
    [[comb(count + span, span + 1) for count in range(CHECKERS + 1)] for span in range(HOME)]
)


def home_index(boards: Boards) -> Indices:
    """Where boards with every checker home stand in the tables. Index 0 has borne off."""
    indices = np.zeros(len(boards), np.intp)
    behind = np.zeros(len(boards), np.intp)
    for span, terms in enumerate(_RANK_TERMS):
        behind += boards[:, HOME - span]
        indices += terms[behind]
    return indices


class HomeTable(Struct, frozen=True):
    """Every home board, played to need the fewest rolls on average."""

    effective_pips: Floats
    # The position that follows each of the 21 rolls.
    after: NDArray[np.uint16]
    # A narrow and a wide class of positions alike in the mean and the spread of their rolls.
    lumps: NDArray[np.uint16]


@cache
def home_table() -> HomeTable:
    return HomeTable(**_arrays("home_boards"))


@cache
def _finishes() -> NDArray[np.uint16]:
    """By roll and home board, the chance of finishing with that roll. It is kept small."""
    after = home_table().after
    table = np.empty((_MOST_ROLLS, HOME_POSITIONS), np.uint16)
    chances = (np.arange(HOME_POSITIONS) == 0).astype(np.float32)
    for row in table:
        before = np.zeros_like(chances)
        for chance, boards in zip(ROLL_CHANCES, after.T, strict=True):
            before += float(chance) * chances[boards]
        chances = before
        chances[0] = 0
        row[:] = np.rint(chances * _CERTAIN)
    return table


def chance_in_time(boards: Indices, alive: Floats) -> Floats:
    """That home boards are borne off in time, given the chance of getting each further roll."""
    rolls = min(len(alive), _MOST_ROLLS)
    chances: Floats = alive[:rolls] @ _finishes()[:rolls, boards] / _CERTAIN
    return chances


@cache
def rival_plays() -> NDArray[np.uint16]:
    """With few checkers, the plays that beat the home table's against some opponent or cube.

    By position and roll, the positions that they lead to, padded with the home table's own.
    """
    return _arrays("rival_plays")["after"]


@cache
def network(name: str) -> Network:
    return network_from(_arrays(name))


def network_from(arrays: dict[str, Floats]) -> Network:
    layers = range(len(arrays) // 2)
    return Network(
        arrays["pips"],
        tuple(arrays[f"weights{layer}"] for layer in layers),
        tuple(arrays[f"biases{layer}"] for layer in layers),
    )


def _arrays(name: str) -> dict[str, NDArray[Any]]:
    with np.load(resource("tables", f"{name}.npz")) as arrays:
        return dict(arrays)
