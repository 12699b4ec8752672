"""Every way to place a side's checkers, and every legal play, laid out as arrays.

With three checkers a side holds one point at most, so the legal routes of a roll depend only on
the mover's checkers and on that one block. They are listed once, with every point that they land
on; what a route hits is then one AND with the opponent's blots.
"""

from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

import numpy as np

from lasttake_core.backgammon.moves import ROLLS, blocks_and_blots, routes, sent_back
from lasttake_core.position import BAR, pip_count, side_on

WEIGHTS = np.array([roll.weight / 36 for roll in ROLLS])
ROLL_PIPS = np.array([roll.pips for roll in ROLLS])
NO_BLOCK = 0
EMPTY = 0  # the number of the side that has borne everything off
EVERY_POINT = (1 << BAR) - 2


class Board(NamedTuple):
    """Sides go by number, in order of pip count. A state is `roller * len(pips) + opponent`."""

    points: np.ndarray  # [side, checker], lowest first; 0 is off
    pips: np.ndarray
    # Seen by the other player, in that player's point numbers:
    block: np.ndarray  # [side]: the point held, or NO_BLOCK
    blots: np.ndarray  # [side, 3]: one bit each, or 0
    after_hits: np.ndarray  # [side, subset of its blots]: the side once those are on the bar
    # Indexed by [block, side, roll]:
    first: np.ndarray  # where its routes begin in `result` and `landings`
    count: np.ndarray
    blocked: np.ndarray  # pips that cannot be played
    # Indexed by route:
    result: np.ndarray
    landings: np.ndarray


def build_board(checkers):
    placings = sorted(combinations_with_replacement(range(BAR + 1), checkers), key=sum)
    sides = [side_on(*points) for points in placings]
    number = {side: index for index, side in enumerate(sides)}
    return Board(
        np.array(placings, np.uint8),
        np.array([pip_count(side) for side in sides], np.int32),
        *_as_opponents(sides, number),
        *_as_movers(sides, number),
    )


def _as_opponents(sides, number):
    block = np.zeros(len(sides), np.int32)
    blots = np.zeros((len(sides), 3), np.int32)
    after_hits = np.zeros((len(sides), 8), np.int32)
    for index, side in enumerate(sides):
        held, loose = blocks_and_blots(side)
        block[index] = held.bit_length() - 1 if held else NO_BLOCK
        points = [point for point in range(1, BAR) if loose >> point & 1]
        blots[index, : len(points)] = [1 << point for point in points]
        for size in range(len(points) + 1):
            for chosen in combinations(range(len(points)), size):
                hit = sent_back(side, tuple(points[slot] for slot in chosen))
                after_hits[index, sum(1 << slot for slot in chosen)] = number[hit]
    return block, blots, after_hits


def _as_movers(sides, number):
    shape = (BAR, len(sides), len(ROLLS))
    first, count = np.zeros(shape, np.int32), np.zeros(shape, np.uint8)
    blocked = np.zeros(shape, np.uint8)
    in_the_way = np.zeros(shape[1:], np.int32)
    result, landings = [], []
    for block in range(BAR):
        for index, side in enumerate(sides):
            for column, roll in enumerate(ROLLS):
                cell, open_cell = (block, index, column), (NO_BLOCK, index, column)
                if block != NO_BLOCK and not in_the_way[index, column] >> block & 1:
                    first[cell], count[cell] = first[open_cell], count[open_cell]
                    continue
                found, blocked[cell] = routes(side, roll, 1 << block & EVERY_POINT, EVERY_POINT)
                first[cell], count[cell] = len(result), len(found)
                for route in found:
                    result.append(number[route.side])
                    landings.append(route.hits)
                    if block == NO_BLOCK:
                        in_the_way[index, column] |= route.hits
    return first, count, blocked, np.array(result, np.int16), np.array(landings, np.int32)


def sweep_order(board):
    """Every game in progress, each after all that it can reach without a hit.

    One pass in this order carries values back from the end of the game to the last hit. States
    with the same two pip counts stay together, as they read much the same memory.
    """
    size = len(board.pips)
    points = board.points.astype(np.int32)
    on_board = (points > 0) & (points < BAR)
    own = np.bitwise_or.reduce(np.where(on_board, 1 << points, 0), axis=1)
    facing = np.bitwise_or.reduce(np.where(on_board, 1 << (BAR - points), 0), axis=1)
    legal = (own[:, None] & facing[None, :]) == 0
    legal[EMPTY, :] = legal[:, EMPTY] = False
    opponent, roller = np.nonzero(legal.T)
    mine, theirs = board.pips[roller], board.pips[opponent]
    order = np.lexsort((mine, np.minimum(mine, theirs), np.maximum(mine, theirs)))
    return (roller * size + opponent)[order].astype(np.int32)
