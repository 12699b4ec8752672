"""The kinds of position with contact that turn on the race, and the shots that they leave."""

from functools import lru_cache

from lasttake_core.backgammon.moves import (
    HOME,
    ROLLS,
    Roll,
    blocks_and_blots,
    routes,
)
from lasttake_core.position import BAR, CHECKERS, Position, Side, rearmost

MIDPOINT = 13
# In the holder's own numbers.
ANCHORS = (18, 20, 21, 22)


def anchor_of(side: Side) -> int | None:
    """The point, if the side's only checkers behind the midpoint make one high anchor."""
    back = rearmost(side)
    is_alone = back in ANCHORS and sum(side[MIDPOINT:]) == side[back - 1]
    return back if is_alone and side[back - 1] >= 2 else None


def is_holding_game(position: Position) -> bool:
    """The roller is bringing 15 checkers home from the midpoint or nearer, past an anchor."""
    roller = position.roller
    is_on_the_way = sum(roller) == CHECKERS and rearmost(roller) <= MIDPOINT
    return is_on_the_way and position.has_contact and anchor_of(position.opponent) is not None


def is_closed_out(side: Side, by: Side) -> bool:
    return side[BAR - 1] > 0 and home_points(by) == HOME


def is_closed_board(position: Position) -> bool:
    """One player is on the bar against six points."""
    roller, opponent = position.roller, position.opponent
    return is_closed_out(opponent, roller) or is_closed_out(roller, opponent)


@lru_cache(maxsize=512)
def hitting_rolls(position: Position | None) -> tuple[Roll, ...]:
    """The rolls with which the roller can hit a blot. None is a finished game."""
    if position is None:
        return ()
    blocks, blots = blocks_and_blots(position.opponent)
    if not blots & (1 << rearmost(position.roller)) - 1:
        return ()
    ways = ((roll, routes(position.roller, roll, blocks, blots)[0]) for roll in ROLLS)
    return tuple(roll for roll, found in ways if any(route.hits for route in found))


def exposed_blots(side: Side, other: Side) -> tuple[int, ...]:
    """The side's points that hold one checker and lie in front of one of the other's."""
    return tuple(point for point in range(BAR + 1 - rearmost(other), BAR) if side[point - 1] == 1)


def home_points(side: Side) -> int:
    """How many of the six are made."""
    return sum(count > 1 for count in side[:HOME])
