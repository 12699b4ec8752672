"""Axel Reichert's Isight method, which gives a winning chance as well as a cube action."""

from lasttake_core.cube import CubeVerdict, Window
from lasttake_core.formulas import adjusted
from lasttake_core.formulas.adjusted import Penalty, PenaltyKind
from lasttake_core.position import Position, Side, points_of
from lasttake_core.step import Step, Steps

WINDOW = Window(double=68, redouble=70, take=76, unit="%")
CHANCE_TOLERANCE = 1.0
EXTRA_CHECKERS = "extra checkers"
EXTRA_CROSSOVERS = "extra crossovers"


def crossovers_from(point: int) -> int:
    """The quadrant boundaries between a checker and its home board."""
    return (point - 1) // 6


def crossovers(side: Side) -> int:
    """The times that a checker must enter a new quadrant before all are home."""
    return sum(map(crossovers_from, points_of(side)))


def penalties_by_kind(side: Side, other: Side) -> dict[PenaltyKind, Penalty]:
    return {
        PenaltyKind.ACE_POINT: adjusted.stack_penalty(side, 1, free=2, each=2),
        PenaltyKind.TWO_POINT: adjusted.stack_penalty(side, 2, free=2),
        PenaltyKind.THREE_POINT: adjusted.stack_penalty(side, 3, free=3),
        PenaltyKind.GAPS: adjusted.gap_penalty(
            tuple(gap for gap in adjusted.gaps(side) if other[gap - 1])
        ),
        PenaltyKind.EXTRA_CHECKERS: Penalty(EXTRA_CHECKERS, max(sum(side) - sum(other), 0)),
        PenaltyKind.EXTRA_CROSSOVERS: Penalty(
            EXTRA_CROSSOVERS, max(crossovers(side) - crossovers(other), 0)
        ),
    }


def penalties(side: Side, other: Side) -> tuple[Penalty, ...]:
    return tuple(penalties_by_kind(side, other).values())


def chance(roller: int, opponent: int) -> float:
    """The roller's chance, from adjusted counts. In a lopsided race it runs past 0 or 100."""
    return 80 - roller / 3 + 2 * (opponent - roller)


def chance_steps(position: Position) -> Steps:
    first, second = adjusted.count_steps(position, penalties, "Isight")
    roller, opponent = int(first.value), int(second.value)
    lead = opponent - roller
    working = f"80 − {roller} ÷ 3 {'−' if lead < 0 else '+'} 2 × {abs(lead)}"
    return (
        first,
        second,
        Step("Roller's adjusted lead", lead, f"{opponent} − {roller}", id="isight.lead"),
        Step(
            "Roller's chance",
            chance(roller, opponent),
            working,
            "%",
            CHANCE_TOLERANCE,
            1,
            id="isight.chance",
        ),
    )


def roller_chance(position: Position) -> float:
    return float(chance_steps(position)[-1].value)


def verdict(position: Position, *, redouble: bool = False) -> CubeVerdict:
    return WINDOW.verdict(chance_steps(position), redouble=redouble)
