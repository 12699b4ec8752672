"""Where a race begins: a position from a game in which contact has just broken."""

from random import Random

from lasttake_core.board_setup import BOTTOM, TOP, Setup
from lasttake_core.formulas import isight
from lasttake_core.position import BAR, CHECKERS, Position, Situation, rearmost
from lasttake_core.sampling import game_race, position_where

_LENGTH = (60, 125)
# The two last checkers have passed each other by no more than this.
_JUST_PASSED = 5
# By Isight's figure: neither side is near a double yet.
_CLOSE = (38, 66)


def opening(rng: Random, away: tuple[int, int] | None) -> Setup:
    """`away` is the points that the player needs, and then the solver. None is for money."""
    race = position_where(rng, lambda rng: game_race(rng, _LENGTH), _is_fresh)
    setup = Setup.of(Situation(race), rng.choice((BOTTOM, TOP)))
    return setup.at_score(away) if away else setup


def _is_fresh(race: Position) -> bool:
    return (
        sum(race.roller) == sum(race.opponent) == CHECKERS
        and rearmost(race.roller) + rearmost(race.opponent) >= BAR - _JUST_PASSED
        and _CLOSE[0] <= isight.roller_chance(race) <= _CLOSE[1]
    )
