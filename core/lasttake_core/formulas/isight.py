"""Axel Reichert's Isight method, which gives a winning chance as well as a cube action."""

from lasttake_core.formulas import adjusted, epc
from lasttake_core.formulas.adjusted import AdjustedCount, Penalty, PenaltyKind
from lasttake_core.formulas.method import Method, MethodResult, figures_of
from lasttake_core.formulas.verdict import CubeVerdict, Window
from lasttake_core.formulas.working import Step, Steps, whose
from lasttake_core.position import Player, Position, Side, Situation, points_of, rearmost

WINDOW = Window(double=68, redouble=70, take=76, unit="%")
CHANCE_TOLERANCE = 1.0
EXTRA_CHECKERS = "extra checkers"
EXTRA_CROSSOVERS = "extra crossovers"
# A side with no checker above this point seldom misses.
_SELDOM_MISSES = 4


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


def chance(roller: int, opponent: int) -> float:
    """The roller's chance, from adjusted counts. In a lopsided race it runs past 0 or 100."""
    return 80 - roller / 3 + 2 * (opponent - roller)


def chance_steps(position: Position, you: Player | None = Player.ROLLER) -> Steps:
    first, second = METHOD.count_steps(position, you)
    roller, opponent = int(first.value), int(second.value)
    lead, rollers = opponent - roller, whose(Player.ROLLER, you)
    working = f"80 − {roller} ÷ 3 {'−' if lead < 0 else '+'} 2 × {abs(lead)}"
    return (
        first,
        second,
        Step(f"{rollers} adjusted lead", lead, f"{opponent} − {roller}", id="isight.lead"),
        Step(
            f"{rollers} chance",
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


def verdict(
    position: Position, *, redouble: bool = False, you: Player | None = Player.ROLLER
) -> CubeVerdict:
    return WINDOW.verdict(chance_steps(position, you), redouble=redouble)


def with_linear_chance(
    method: Method, action: CubeVerdict, figures: dict[str, float], out_of_range: str
) -> MethodResult:
    """`out_of_range` is empty, or says what on the board puts it outside the method's range."""
    line = figures["chance"]
    far = "Its chance is a straight line, good only near the doubling window."
    caveats = tuple(filter(None, (out_of_range, "" if 50 <= line <= 90 else far)))
    shown = min(max(line, 0), 100)
    return MethodResult(method, action.steps, figures, shown, cube=action, caveats=caveats)


def _out_of_range(race: Position) -> str:
    """Such a roller needs a double, which a few pips of penalty do not show."""
    is_a_roll_behind = epc.rolls(race.roller) > epc.rolls(race.opponent)
    if is_a_roll_behind and rearmost(race.opponent) <= _SELDOM_MISSES:
        return "The roller needs more rolls than a side with no checker above the 4 point."
    return ""


def on_board(situation: Situation, you: Player | None) -> MethodResult:
    action = verdict(situation.position, redouble=situation.is_redouble, you=you)
    figures = figures_of(action.steps, "roller", "opponent", "lead", "chance")
    return with_linear_chance(METHOD, action, figures, _out_of_range(situation.position))


METHOD = AdjustedCount(
    "isight",
    "Isight",
    "the Isight count",
    on_board=on_board,
    penalties=penalties_by_kind,
    window=WINDOW,
    verdict=verdict,
)
