"""What the adjusted counts have in common: a pip count, with penalties for wastage."""

import dataclasses
from collections.abc import Callable
from enum import StrEnum

from msgspec import Struct

from lasttake_core.position import Position, Side, pip_count
from lasttake_core.step import Step, Steps
from lasttake_core.text.numbers import number

HIGH_POINTS = (4, 5, 6)
GAPS = "gaps"


class PenaltyKind(StrEnum):
    """What a penalty is for. The values are part of skill ids, and never change."""

    ACE_POINT = "ace-point"
    TWO_POINT = "2-point"
    THREE_POINT = "3-point"
    GAPS = "gaps"
    EXTRA_CHECKERS = "extra-checkers"
    EXTRA_CROSSOVERS = "extra-crossovers"
    CHECKERS = "checkers"
    HOME_POINTS = "home-points"


class Penalty(Struct, frozen=True):
    """`each` pips for each of `count` things: checkers, empty points or crossovers."""

    name: str
    count: int
    each: int = 1
    # Where the penalised checkers stand, if they are on one point, and how many there go free.
    stack: int | None = None
    free: int = 0
    # The points that are counted, if it is points that are counted.
    points: tuple[int, ...] = ()

    @property
    def pips(self) -> int:
        return self.count * self.each


# A method's penalties for one side, given that side and the other.
Penalties = Callable[[Side, Side], tuple[Penalty, ...]]


def point_name(point: int) -> str:
    return "ace point" if point == 1 else f"{point} point"


def stack_penalty(side: Side, point: int, *, free: int, each: int = 1) -> Penalty:
    return Penalty(point_name(point), max(side[point - 1] - free, 0), each, point, free)


def gap_penalty(gaps: tuple[int, ...]) -> Penalty:
    return Penalty(GAPS, len(gaps), points=gaps)


def gaps(side: Side) -> tuple[int, ...]:
    return tuple(point for point in HIGH_POINTS if not side[point - 1])


def total(penalties: tuple[Penalty, ...]) -> int:
    return sum(penalty.pips for penalty in penalties)


def count_step(label: str, side: Side, penalties: tuple[Penalty, ...]) -> Step:
    terms = [
        f" {'+' if penalty.pips > 0 else '−'} {number(abs(penalty.pips))} ({penalty.name})"
        for penalty in penalties
        if penalty.pips
    ]
    working = f"{pip_count(side)}{''.join(terms) or ', with nothing to add'}"
    return Step(label, pip_count(side) + total(penalties), working, id="adjusted.count")


def count_steps(position: Position, penalties: Penalties, method: str) -> tuple[Step, Step]:
    """The roller's adjusted count and the opponent's."""
    roller, opponent = position.roller, position.opponent
    first = count_step(f"Roller's {method} count", roller, penalties(roller, opponent))
    second = count_step(f"Opponent's {method} count", opponent, penalties(opponent, roller))
    return (
        dataclasses.replace(first, id="adjusted.rollers-count"),
        dataclasses.replace(second, id="adjusted.opponents-count"),
    )


def difference_steps(
    position: Position, penalties: Penalties, method: str, raised_step: Callable[[int], Step]
) -> Steps:
    """For a method that raises the roller's count by a share of it, then compares the two."""
    first, second = count_steps(position, penalties, method)
    raised = raised_step(int(first.value))
    difference = round(float(raised.value) - float(second.value), 1)
    working = f"{raised.result} − {second.result}"
    return (
        first,
        raised,
        second,
        Step("Roller's figure less the opponent's", difference, working, id="adjusted.difference"),
    )
