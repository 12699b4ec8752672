"""Draws the races and rolls of each skill."""

from collections.abc import Callable
from random import Random

from lasttake_core.backgammon import shapes
from lasttake_core.backgammon.moves import HOME, ROLLS, Roll
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import NoCardError
from lasttake_core.decks.shared.races import position_for
from lasttake_core.formulas import isight
from lasttake_core.position import (
    AVERAGE_ROLL,
    BAR,
    CHECKERS,
    Position,
    Side,
    points_of,
    rearmost,
    side_on,
)
from lasttake_core.sampling import game_race

Draw = Callable[[Random, Request], tuple[Position, Roll]]
# By Isight's figure. Outside this a race is too nearly over for a play to matter.
_OPEN = (30, 85)
_LAST_FEW = 5
_SMALL_ROLLS = tuple(roll for roll in ROLLS if roll.high + roll.low <= 5)
_TALL_STACK = 4


def _roll(rng: Random, request: Request) -> Roll:
    """As dice fall. At a boundary a double is as likely as not."""
    if request.boundary and rng.random() < 0.5:
        return Roll.of(rng.randint(1, 4))
    return Roll.of(rng.randint(1, 6), rng.randint(1, 6))


def _open_race(rng: Random, request: Request, suits: Callable[[Side], object]) -> Position:
    def is_wanted(race: Position) -> object:
        return suits(race.roller) and _OPEN[0] <= isight.roller_chance(race) <= _OPEN[1]

    return position_for(rng, request, game_race, is_wanted)


def bearing_in(rng: Random, request: Request) -> tuple[Position, Roll]:
    race = _open_race(rng, request, lambda side: sum(side[HOME:]) >= 2 and not shapes.trapped(side))
    return race, _roll(rng, request)


def with_a_gap(rng: Random, request: Request) -> tuple[Position, Roll]:
    race = _open_race(
        rng, request, lambda side: not shapes.is_home(side) and shapes.high_gaps(side)
    )
    return race, _roll(rng, request)


def bearing_off(rng: Random, request: Request) -> tuple[Position, Roll]:
    race = _open_race(rng, request, lambda side: shapes.is_home(side) and sum(side) > _LAST_FEW)
    return race, _roll(rng, request)


def last_few(rng: Random, request: Request) -> tuple[Position, Roll]:
    race = _open_race(rng, request, lambda side: shapes.is_home(side) and 1 < sum(side) < _LAST_FEW)
    return race, _roll(rng, request)


def small_numbers_miss(rng: Random, request: Request) -> tuple[Position, Roll]:
    """A tall 6 point, and a small roll of which neither number takes a checker off by itself."""
    roll = rng.choice(_SMALL_ROLLS)
    race = _open_race(
        rng, request, lambda side: shapes.is_home(side) and side[HOME - 1] >= _TALL_STACK - 1
    )
    others = [point for point in range(1, HOME + 1) if point not in roll.dice]
    points = [
        rng.choice(others) if point in roll.dice else point for point in points_of(race.roller)
    ]
    if points.count(HOME) < _TALL_STACK or roll.high + roll.low not in points:
        raise NoCardError("The roll takes no checker off, or the 6 point is not tall.")
    return Position(side_on(*points), race.opponent), roll


def gammon_in_doubt(rng: Random, request: Request) -> tuple[Position, Roll]:
    def is_in_doubt(race: Position) -> bool:
        needed = max(
            isight.crossovers(race.roller) + 1,
            shapes.pips_to_home(race.roller) / (AVERAGE_ROLL / 2),
        )
        spare = sum(race.opponent) - needed
        is_running = not shapes.is_home(race.roller) and not shapes.trapped(race.roller)
        return (
            is_running
            and shapes.is_home(race.opponent)
            and sum(race.opponent) <= 10
            and -2 <= spare <= 1
        )

    return position_for(rng, request, game_race, is_in_doubt), _roll(rng, request)


def backgammon_in_doubt(rng: Random, request: Request) -> tuple[Position, Roll]:
    """An anchor held too long. Games give few, so its checkers are put back behind a real board."""
    anchor, back = rng.randint(20, 23), rng.randint(2, 4)
    opponent = side_on(*(rng.randint(1, BAR - 1 - anchor) for _ in range(rng.randint(2, 4))))
    race = position_for(
        rng,
        Request(),
        game_race,
        lambda race: sum(race.roller) == CHECKERS and rearmost(race.roller) <= 13,
    )
    stragglers = (rng.choice((anchor, anchor, rng.randint(19, anchor))) for _ in range(back))
    roller = side_on(*points_of(race.roller)[:-back], *stragglers)
    return Position(roller, opponent), _roll(rng, request)
