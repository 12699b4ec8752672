"""The shipped tables, each read once, when first needed. Nothing writes to them."""

from functools import cache
from math import comb
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from lasttake_core.moves import HOME
from lasttake_core.position import CHECKERS
from lasttake_core.solver.network import Network
from lasttake_core.solver.plays import Boards, Floats, Indices
from lasttake_resources import resource

HOME_POSITIONS = comb(CHECKERS + HOME, HOME)
# The positions are in order of their number of checkers, so the full boards come last.
FIRST_FULL_BOARD = comb(CHECKERS - 1 + HOME, HOME)
TWO_SIDED_CHECKERS = 6
TWO_SIDED_POSITIONS = comb(TWO_SIDED_CHECKERS + HOME, HOME)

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
