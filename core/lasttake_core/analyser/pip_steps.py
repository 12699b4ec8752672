"""The same race with more or fewer pips, and as nearly as can be the same wastage."""

from collections.abc import Iterator
from itertools import islice

from lasttake_core.backgammon.moves import HOME
from lasttake_core.position import BAR, CHECKERS, Position, Side, pip_count, points_of, rearmost
from lasttake_core.sampling.shapes import shifted
from lasttake_core.solver import estimated_wastage

# In pips of wastage, for each point further back that a checker is and each that it stacks higher.
_SPREADING, _STACKING = 0.004, 0.02


def with_counts(start: Position, counts: tuple[int, int]) -> Position | None:
    """None where there is no room. A count always gives the same board, whatever came before."""
    roller = _with_count(start.roller, counts[0], _furthest(start))
    opponent = _with_count(start.opponent, counts[1], _furthest(start.swapped()))
    return Position(roller, opponent) if roller and opponent else None


def opponents(start: Position, step: int) -> Iterator[Side]:
    """The opponent's side with one pip more (or, at −1, less), then two, while there is room."""
    return _steps(start.opponent, step, _furthest(start.swapped()))


def _furthest(race: Position) -> int:
    """The roller's. Each side may use half of the gap, so that they never meet."""
    rear = rearmost(race.roller)
    if sum(race.roller) < CHECKERS and rear <= HOME:
        return min(HOME, rear + _gap(race) // 2)
    return rear + _gap(race) // 2


def _gap(race: Position) -> int:
    return BAR - 1 - rearmost(race.roller) - rearmost(race.opponent)


def _with_count(side: Side, pips: int, furthest: int) -> Side | None:
    change = pips - pip_count(side)
    if not change:
        return side
    return next(
        islice(_steps(side, 1 if change > 0 else -1, furthest), abs(change) - 1, None), None
    )


def _steps(side: Side, step: int, furthest: int) -> Iterator[Side]:
    (wastage,) = estimated_wastage([side])
    while starts := [point for point in set(points_of(side)) if 1 <= point + step <= furthest]:
        moved = [shifted(side, start, start + step) for start in starts]
        faults = (
            abs(wasted - wastage) + _clumsiness(side, start, step)
            for wasted, start in zip(estimated_wastage(moved), starts, strict=True)
        )
        _, side = min(zip(faults, moved, strict=True))
        yield side


def _clumsiness(side: Side, start: int, step: int) -> float:
    heights = side[start + step - 1] - side[start - 1]
    return _SPREADING * step * start + _STACKING * heights
