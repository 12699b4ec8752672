"""The plays of a roll, ranked, and the plainest figure that tells them apart."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from msgspec import Struct

from lasttake_core.backgammon.moves import ROLLS, routes
from lasttake_core.backgammon.shapes import LAST_OUTFIELD_POINT, has_saved
from lasttake_core.backgammon.truth import PLAY_ALLOWANCE, PricedPlay
from lasttake_core.formulas import endings
from lasttake_core.formulas.isight import crossovers
from lasttake_core.position import Side, points_of, side_on

# A gammon or a backgammon is at stake when the plays differ by this much in its chance.
_AT_STAKE = 0.002


class Measure(Struct, frozen=True):
    name: str
    # One for each play.
    figures: tuple[str, ...]


def risks_backgammon(ranked: Sequence[PricedPlay]) -> bool:
    return _spread([each.lose_backgammon for each in ranked]) > _AT_STAKE


def risks_gammon(ranked: Sequence[PricedPlay]) -> bool:
    return _spread([each.lose_gammon for each in ranked]) > _AT_STAKE


def measure_of(ranked: Sequence[PricedPlay]) -> Measure:
    if ranked[0].by_engine:
        return Measure("Wins", tuple(f"{each.win:.1%}" for each in ranked))
    if risks_backgammon(ranked):
        risk = Measure("Backgammon risk", tuple(f"{each.lose_backgammon:.1%}" for each in ranked))
        return _throws("Throws that escape", throws_to_escape, ranked) or risk
    if risks_gammon(ranked):
        risk = Measure("Gammon risk", tuple(f"{each.lose_gammon:.1%}" for each in ranked))
        return _throws("Throws that get one off", throws_to_save, ranked) or risk
    pips = Measure("Effective pips", tuple(f"{each.effective_pips:.2f}" for each in ranked))
    is_last_roll = sum(ranked[0].play.mover) <= 2
    return (is_last_roll and _throws("Throws that finish", endings.throws, ranked)) or pips


def _throws(
    name: str, count: Callable[[Side], int], ranked: Sequence[PricedPlay]
) -> Measure | None:
    """Only where the next throw explains it: every wrong play leaves fewer than the best."""
    best = count(ranked[0].play.mover)
    wrong = (each for each in ranked if each.loss >= PLAY_ALLOWANCE)
    if best and all(count(each.play.mover) < best for each in wrong):
        return Measure(name, tuple(str(count(each.play.mover)) for each in ranked))
    return None


def _spread(values: Sequence[float]) -> float:
    return max(values) - min(values)


@lru_cache(maxsize=256)
def throws_that(goal: Callable[[Side], bool], side: Side) -> int:
    """Of the next 36, those with a play that reaches the goal."""
    return sum(
        roll.weight for roll in ROLLS if any(goal(route.side) for route in routes(side, roll)[0])
    )


def throws_to_save(side: Side) -> int:
    return throws_that(has_saved, side) if crossovers(side) < _MOST_MOVES else 0


def throws_to_escape(side: Side) -> int:
    """Leaving the opponent's home board is a bear-off of the checkers that stand there."""
    back = side_on(
        *(point - LAST_OUTFIELD_POINT for point in points_of(side) if point > LAST_OUTFIELD_POINT)
    )
    return endings.throws(back)


_MOST_MOVES = 4
