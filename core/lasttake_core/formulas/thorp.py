"""Edward Thorp's count, the oldest of the adjusted counts."""

from lasttake_core.cube import CubeVerdict, Window
from lasttake_core.formulas import adjusted
from lasttake_core.formulas.adjusted import Penalty
from lasttake_core.position import Position, Side
from lasttake_core.step import Step
from lasttake_core.text.numbers import number

LONGEST_WITHOUT_TENTH = 30
CHECKERS_LEFT = "checkers"
HOME_POINTS = "home points"
WINDOW = Window(double=2, redouble=1, take=-2)


def penalties(side: Side, _other: Side) -> tuple[Penalty, ...]:
    occupied = tuple(point for point in range(1, 7) if side[point - 1])
    return (
        Penalty(CHECKERS_LEFT, sum(side), each=2),
        adjusted.stack_penalty(side, 1, free=0),
        Penalty(HOME_POINTS, len(occupied), each=-1, points=occupied),
    )


def raised_step(roller: int) -> Step:
    label = f"With a tenth added if over {LONGEST_WITHOUT_TENTH}"
    if roller <= LONGEST_WITHOUT_TENTH:
        return Step(label, roller, f"{roller} is not over {LONGEST_WITHOUT_TENTH}")
    return Step(label, 11 * roller / 10, f"{roller} + {number(roller / 10)}", places=1)


def verdict(position: Position, *, redouble: bool = False) -> CubeVerdict:
    steps = adjusted.difference_steps(position, penalties, "Thorp", raised_step)
    return WINDOW.verdict(steps, redouble=redouble)
