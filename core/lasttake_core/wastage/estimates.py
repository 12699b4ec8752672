"""Hit and total wastage beyond the exact tables, from the engine's plays with no cube."""

from collections.abc import Sequence
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Self

from msgspec import Struct
from msgspec.structs import astuple, replace

from lasttake_core import engine, solver
from lasttake_core.backgammon.contact import hitting_rolls
from lasttake_core.backgammon.moves import ROLLS, Roll, legal_plays
from lasttake_core.engine import sage
from lasttake_core.position import (
    BAR,
    IllegalPositionError,
    Position,
    Side,
    pip_count,
    points_of,
    side_on,
)
from lasttake_core.wastage.figures import Total, Wastage, wastage
from lasttake_core.wastage.tables import has_two_checkers_at_most, is_hypergammon

GAMES = 1296
# One job's worth, so that progress shows and nothing waits long behind it.
_AT_A_TIME = 12
# The first roll takes each of these in turn, which removes its luck.
_THROWS = tuple(roll for roll in ROLLS for _ in range(roll.weight))
# Only a game in which both are closed out lasts so long.
_MOST_TURNS = 5000
_95_PERCENT = 1.96
# A checker further back wastes no more than one on this point, the last that the solver knows.
_FURTHEST = BAR - 2
_NOT_FOR_THE_ENGINE = (
    "With three checkers a side at most, this is hypergammon, and the position is not in our "
    "table. The engine does not play that game, so the hit wastage and the totals are not known."
)


def _is_beyond_the_engine(position: Position) -> bool:
    """It takes three checkers to have twelve off, and so misses the gammons that decide plays."""
    has_three = is_hypergammon(position) and not has_two_checkers_at_most(position)
    return has_three and position.has_contact


def estimated(position: Position) -> Wastage:
    """As `wastage`, with an immediate hit wherever the engine runs."""
    figures = wastage(position)
    if figures.immediate_hit is not None:
        return figures
    if _is_beyond_the_engine(position):
        return replace(figures, why_unknown=_NOT_FOR_THE_ENGINE)
    try:
        return replace(figures, immediate_hit=immediate_hit(position), by_engine=True)
    except engine.EngineError as error:
        return replace(figures, why_unknown=str(error))


def immediate_hit(position: Position) -> float:
    return engine.call(partial(_immediate_hit, position))


def _immediate_hit(position: Position) -> float:
    lost = 0
    for roll in ROLLS:
        mover, opponent = sage.best_play(position, roll, carefully=True)
        if any(mover):
            theirs = Position(opponent, mover)
            for reply in hitting_rolls(theirs):
                _, left = sage.best_play(theirs, reply, carefully=True)
                lost += roll.weight * reply.weight * (pip_count(left) - pip_count(mover))
    return lost / len(_THROWS) ** 2


class PlayOut(Struct, frozen=True):
    """The roller's wastage in each game so far. The dice are the same every time."""

    position: Position
    wanted: int = GAMES
    games: tuple[Total, ...] = ()

    @property
    def is_complete(self) -> bool:
        return len(self.games) >= self.wanted

    def with_more(self) -> Self:
        """A job for the worker."""
        if _is_beyond_the_engine(self.position):
            raise engine.EngineError(_NOT_FOR_THE_ENGINE)
        numbers = range(len(self.games), min(len(self.games) + _AT_A_TIME, self.wanted))
        fought = [_Fought(self.position.roller)] * len(numbers)
        if self.position.has_contact:
            fought = engine.call(partial(_fights, self.position, numbers))
        return replace(self, games=(*self.games, *map(_finished, fought)))

    def added_to(self, figures: Wastage) -> Wastage:
        """Once there are two games at least."""
        kinds = list(zip(*map(astuple, self.games), strict=True))
        margins = (_95_PERCENT * stdev(kind) / sqrt(len(kind)) for kind in kinds)
        total = Total(*map(fmean, kinds))
        return replace(figures, total=total, margin=Total(*margins), games=len(self.games))


class _Fought(Struct, frozen=True):
    """The roller's side when contact or the game has ended, and what it had wasted by then."""

    side: Side
    wasted: Total = Total(0, 0, 0)


def _fights(position: Position, numbers: Sequence[int]) -> list[_Fought]:
    return [_fight(position, _THROWS[number % len(_THROWS)], Random(number)) for number in numbers]


def _fight(position: Position, roll: Roll, rng: Random) -> _Fought:
    bearoff = block = hit = 0
    for _ in range(_MOST_TURNS):
        side, opponent = sage.best_play(position, roll)
        if unused := roll.pips - (pip_count(position.roller) - pip_count(side)):
            blocked = legal_plays(position, roll)[0].blocked
            bearoff, block = bearoff + unused - blocked, block + blocked
        if any(side):
            opponent, after = sage.best_play(Position(opponent, side), rng.choice(_THROWS))
            side, hit = after, hit + pip_count(after) - pip_count(side)
        if not (any(side) and any(opponent) and (position := Position(side, opponent)).has_contact):
            return _Fought(side, Total(bearoff, block, hit))
        roll = rng.choice(_THROWS)
    raise IllegalPositionError("This game cannot be played out, because neither player can move.")


def _finished(fought: _Fought) -> Total:
    """What is left is a race, whose wastage the solver knows without rolling."""
    side = side_on(*(min(point, _FURTHEST) for point in points_of(fought.side)))
    (rest,) = solver.estimated_wastage([side]) if any(side) else (0,)
    return replace(fought.wasted, bearoff=fought.wasted.bearoff + rest)
