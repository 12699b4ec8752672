"""Edward Thorp's count, the oldest of the adjusted counts."""

from lasttake_core.formulas import adjusted
from lasttake_core.formulas.adjusted import AdjustedCount, Penalty, PenaltyKind
from lasttake_core.formulas.method import MethodResult
from lasttake_core.formulas.verdict import CubeVerdict, Window
from lasttake_core.formulas.working import Step
from lasttake_core.position import Player, Position, Side, Situation
from lasttake_core.wording import number

LONGEST_WITHOUT_TENTH = 30
CHECKERS_LEFT = "checkers"
HOME_POINTS = "home points"
WINDOW = Window(double=2, redouble=1, take=-2)


def penalties_by_kind(side: Side, _other: Side) -> dict[PenaltyKind, Penalty]:
    occupied = tuple(point for point in range(1, 7) if side[point - 1])
    return {
        PenaltyKind.CHECKERS: Penalty(CHECKERS_LEFT, sum(side), each=2),
        PenaltyKind.ACE_POINT: adjusted.stack_penalty(side, 1, free=0),
        PenaltyKind.HOME_POINTS: Penalty(HOME_POINTS, len(occupied), each=-1, points=occupied),
    }


def raised_step(roller: int) -> Step:
    label = f"With a tenth added if over {LONGEST_WITHOUT_TENTH}"
    if roller <= LONGEST_WITHOUT_TENTH:
        return Step(
            label, roller, f"{roller} is not over {LONGEST_WITHOUT_TENTH}", id="thorp.tenth"
        )
    return Step(
        label, 11 * roller / 10, f"{roller} + {number(roller / 10)}", places=1, id="thorp.tenth"
    )


def verdict(
    position: Position, *, redouble: bool = False, you: Player | None = Player.ROLLER
) -> CubeVerdict:
    return METHOD.by_difference(position, redouble, you)


def _on_board(situation: Situation, you: Player | None) -> MethodResult:
    return METHOD.difference_result(situation, you)


METHOD = AdjustedCount(
    "thorp",
    "Thorp",
    "the Thorp count",
    on_board=_on_board,
    penalties=penalties_by_kind,
    window=WINDOW,
    verdict=verdict,
    raised_step=raised_step,
)
