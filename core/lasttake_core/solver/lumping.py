"""Makes the thousands of home boards that a turn can reach few enough to follow.

Every likely board is followed with its own chance, and each unlikely one as a board that is very
like it, so the number of rolls is as good as exact. Only the cube sees less: to it, boards that
are alike form one lump.
"""

from functools import cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from lasttake_core.position import AVERAGE_ROLL
from lasttake_core.solver.plays import Floats, Indices, totals
from lasttake_core.solver.tables import FIRST_FULL_BOARD, home_table

# So few boards need no lumping.
_FEW = 32
# A narrow lump needs this chance to stand apart from its wide one.
_HEAVY = 0.01
# Wide lumps less likely than this are joined, by the whole rolls that they need.
_LIGHT = 0.002
# Unlikely boards of one narrow lump are followed as one, up to this chance in all.
_RARE = 0.0025
# So that no two boards have the same place on the line of `_groups`.
_LEAST_ROOM = 1e-9

Shorts = NDArray[np.uint16]


class Line(Struct, frozen=True):
    """The home boards, numbered so that like ones are neighbours. Place 0 has borne off."""

    # The place of each board of the home table.
    places: Shorts
    # By place, the place after each roll.
    after: Shorts
    # By place, its narrow, wide and widest lump. No two lumps have one number.
    lumps: Shorts
    # By place, 1 if no checker is off.
    is_full: NDArray[np.bool_]


@cache
def line() -> Line:
    table = home_table()
    order = np.lexsort((table.effective_pips, table.lumps[:, 0]))
    places = order.argsort().astype(np.uint16)
    widest = table.lumps.max() + 1 + (table.effective_pips / AVERAGE_ROLL).astype(np.uint16)
    lumps = np.vstack([table.lumps.T, widest]).take(order, axis=1)
    return Line(places, places[table.after[order]], lumps, order >= FIRST_FULL_BOARD)


class AtHome(Struct, frozen=True):
    """The places that are followed in one turn, with the chance and the lump of each."""

    places: Indices
    mass: Floats
    lumps: Indices
    lump_mass: Floats


def each_apart(places: Indices, mass: Floats) -> AtHome:
    return AtHome(places, mass, np.arange(len(places)), mass)


def gather(reached: Floats) -> tuple[AtHome, Shorts]:
    """From the chance of each place. Also gives each its column: 0 if finished, or 1 + its lump."""
    places = 1 + (reached[1:] > 0).nonzero()[0]
    mass, columns = reached.take(places), np.zeros(len(reached), np.uint16)
    if len(places) <= _FEW:
        home = each_apart(places, mass)
        columns[places] = 1 + home.lumps
        return home, columns
    bounds, middles = _groups(places, mass)
    kept, mass = places.take(middles), np.add.reduceat(mass, bounds[:-1])
    lumps = _lumps(kept, mass)
    columns[places] = (1 + lumps).repeat(bounds[1:] - bounds[:-1])
    return AtHome(kept, mass, lumps, totals(lumps, mass)), columns


def _groups(places: Indices, mass: Floats) -> tuple[Indices, Indices]:
    """Where each group starts and the last one ends, and which board stands for each.

    Each board takes room on the line by its chance, and a group is a stretch of it. The board at
    its middle is as often above the group's mean as below, which the likeliest is not.
    """
    room = np.minimum(mass / _RARE + _LEAST_ROOM, 2)
    edges = np.zeros(len(places) + 1)
    room.cumsum(out=edges[1:])
    stretches = (edges[1:] - room / 2).astype(np.uint16) + line().lumps[0].take(places)
    is_bound = np.ones(len(edges), np.bool_)
    np.not_equal(stretches[1:], stretches[:-1], out=is_bound[1:-1])
    bounds = is_bound.nonzero()[0]
    ends = edges.take(bounds)
    return bounds, edges[1:].searchsorted((ends[1:] + ends[:-1]) / 2)


def _lumps(places: Indices, mass: Floats) -> Indices:
    """Number the lumps from 0: narrow ones where the chance is high, and wider ones elsewhere."""
    narrow, wide, widest = line().lumps.take(places, axis=1).astype(np.intp)
    kinds = np.where(totals(narrow, mass)[narrow] > _HEAVY, narrow, wide)
    kinds = np.where(totals(kinds, mass)[kinds] > _LIGHT, kinds, widest)
    lumps: Indices = (np.bincount(kinds) > 0).cumsum()[kinds] - 1
    return lumps
