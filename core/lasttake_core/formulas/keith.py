"""Tom Keith's count, from "Cube Handling in Noncontact Positions"."""

from lasttake_core.formulas import adjusted
from lasttake_core.formulas.adjusted import AdjustedCount, Penalty, PenaltyKind
from lasttake_core.formulas.method import MethodResult
from lasttake_core.formulas.verdict import CubeVerdict, Window
from lasttake_core.formulas.working import Step
from lasttake_core.position import Player, Position, Side, Situation

WINDOW = Window(double=4, redouble=3, take=2)


def penalties_by_kind(side: Side, _other: Side) -> dict[PenaltyKind, Penalty]:
    return {
        PenaltyKind.ACE_POINT: adjusted.stack_penalty(side, 1, free=1, each=2),
        PenaltyKind.TWO_POINT: adjusted.stack_penalty(side, 2, free=1),
        PenaltyKind.THREE_POINT: adjusted.stack_penalty(side, 3, free=3),
        PenaltyKind.GAPS: adjusted.gap_penalty(adjusted.gaps(side)),
    }


def raised_step(roller: int) -> Step:
    working = f"{roller} + {roller // 7}"
    return Step(
        "With a seventh added, rounded down", roller + roller // 7, working, id="keith.seventh"
    )


def verdict(
    position: Position, *, redouble: bool = False, you: Player | None = Player.ROLLER
) -> CubeVerdict:
    return METHOD.by_difference(position, redouble, you)


def _on_board(situation: Situation, you: Player | None) -> MethodResult:
    return METHOD.difference_result(situation, you)


METHOD = AdjustedCount(
    "keith",
    "Keith",
    "the Keith count",
    on_board=_on_board,
    penalties=penalties_by_kind,
    window=WINDOW,
    verdict=verdict,
    raised_step=raised_step,
)
