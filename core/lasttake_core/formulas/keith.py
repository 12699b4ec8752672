"""Tom Keith's count, from "Cube Handling in Noncontact Positions"."""

from lasttake_core.cube import CubeVerdict, Window
from lasttake_core.formulas import adjusted
from lasttake_core.formulas.adjusted import Penalty, PenaltyKind
from lasttake_core.position import Position, Side
from lasttake_core.step import Step

WINDOW = Window(double=4, redouble=3, take=2)


def penalties_by_kind(side: Side, _other: Side) -> dict[PenaltyKind, Penalty]:
    return {
        PenaltyKind.ACE_POINT: adjusted.stack_penalty(side, 1, free=1, each=2),
        PenaltyKind.TWO_POINT: adjusted.stack_penalty(side, 2, free=1),
        PenaltyKind.THREE_POINT: adjusted.stack_penalty(side, 3, free=3),
        PenaltyKind.GAPS: adjusted.gap_penalty(adjusted.gaps(side)),
    }


def penalties(side: Side, _other: Side) -> tuple[Penalty, ...]:
    return tuple(penalties_by_kind(side, _other).values())


def raised_step(roller: int) -> Step:
    working = f"{roller} + {roller // 7}"
    return Step(
        "With a seventh added, rounded down", roller + roller // 7, working, id="keith.seventh"
    )


def verdict(position: Position, *, redouble: bool = False) -> CubeVerdict:
    steps = adjusted.difference_steps(position, penalties, "Keith", raised_step)
    return WINDOW.verdict(steps, redouble=redouble)
