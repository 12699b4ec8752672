"""Walter Trice's estimates of the effective pip count: mean rolls to bear off, times 49/6."""

from dataclasses import replace
from enum import StrEnum

from msgspec import Struct

from lasttake_core.formulas import adjusted
from lasttake_core.formulas.method import Method, MethodResult, figures_of
from lasttake_core.formulas.verdict import CubeVerdict, Window
from lasttake_core.formulas.working import Step, Steps, whose
from lasttake_core.position import Player, Side, Situation, pip_count, rearmost
from lasttake_core.wording import number, summed

TOLERANCE = 1.0
SMOOTH_WASTAGE = 7
FLAT_WASTAGE = 10
# Our own rule, fitted to self-play bear-offs: pips for each checker beyond the first on a point.
LOW_POINT_WASTAGE = {1: 2.0, 2: 1.5, 3: 1.0}
# Nearer than this, whether the checkers are odd or even in number matters more than the point.
NEAREST_STRAGGLER = 5


class Shape(StrEnum):
    ROLLS = "rolls"
    STRAGGLER = "straggler"
    FLAT = "flat"
    SMOOTH = "smooth"
    OTHER = "other"

    @property
    def label(self) -> str:
        return {
            Shape.ROLLS: "n-roll position",
            Shape.STRAGGLER: "stack and straggler",
            Shape.FLAT: "flat",
            Shape.SMOOTH: "smooth",
            Shape.OTHER: "no standard shape",
        }[self]


class EpcEstimate(Struct, frozen=True):
    shape: Shape
    steps: Steps

    @property
    def value(self) -> float:
        return float(self.steps[-1].value)


def rolls(side: Side) -> int:
    """The rolls needed if each takes two checkers off."""
    return (sum(side) + 1) // 2


def roll_position_epc(roll_count: int) -> int:
    return 7 * roll_count + 1


def shape_of(side: Side) -> Shape:
    aces, twos, threes = side[:3]
    if aces == sum(side):
        return Shape.ROLLS
    if aces == sum(side) - 1 >= 2 and rearmost(side) >= NEAREST_STRAGGLER:
        return Shape.STRAGGLER
    if (aces, twos) == (2, 2) and threes in (2, 3) and min(side[3:6]) >= 2:
        return Shape.FLAT
    if not aces and twos <= 1 and threes <= 2 and not adjusted.gaps(side):
        return Shape.SMOOTH
    return Shape.OTHER


def spare_checkers(side: Side) -> dict[int, int]:
    """The checkers beyond the first on each low point that has any."""
    return {point: side[point - 1] - 1 for point in LOW_POINT_WASTAGE if side[point - 1] > 1}


def estimate(side: Side) -> EpcEstimate:
    shape = shape_of(side)
    match shape:
        case Shape.ROLLS:
            steps = _roll_steps(side)
        case Shape.STRAGGLER:
            steps = _straggler_steps(side)
        case Shape.FLAT:
            steps = _pip_steps("epc.flat", side, FLAT_WASTAGE)
        case Shape.SMOOTH:
            steps = _pip_steps("epc.smooth", side, SMOOTH_WASTAGE)
        case Shape.OTHER:
            steps = _general_steps(side)
    return EpcEstimate(shape, steps)


def _epc_step(step_id: str, value: float, working: str) -> Step:
    return Step("Estimated EPC", value, working, tolerance=TOLERANCE, places=1, id=step_id)


def _roll_steps(side: Side) -> Steps:
    count = rolls(side)
    return (
        Step(
            "Rolls, at two checkers a roll",
            count,
            f"{sum(side)} ÷ 2, rounded up",
            id="epc.roll-count",
        ),
        _epc_step("epc.rolls", roll_position_epc(count), f"7 × {count} + 1"),
    )


def _straggler_steps(side: Side) -> Steps:
    checkers, point = sum(side), rearmost(side)
    return (
        Step(
            "Checkers, with the straggler", checkers, f"{checkers - 1} + 1", id="epc.checker-count"
        ),
        Step("The straggler's point", point, id="epc.straggler-point"),
        _epc_step("epc.straggler", 3.5 * checkers + point, f"3.5 × {checkers} + {point}"),
    )


def _pip_steps(step_id: str, side: Side, wastage: int) -> Steps:
    pips = pip_count(side)
    return (_epc_step(step_id, pips + wastage, f"{pips} + {wastage}"),)


def _general_steps(side: Side) -> Steps:
    pips, floor = pip_count(side), roll_position_epc(rolls(side))
    extras = [LOW_POINT_WASTAGE[point] * spare for point, spare in spare_checkers(side).items()]
    by_pips = pips + SMOOTH_WASTAGE + sum(extras)
    working = summed(pips, SMOOTH_WASTAGE, *extras)
    if by_pips < floor:
        working += f" is {number(by_pips)}, below the least for {rolls(side)} rolls"
        working += f", so 7 × {rolls(side)} + 1"
    return (_epc_step("epc.general", max(by_pips, floor), working),)


def brief_step(side: Side, player: Player, you: Player | None) -> Step:
    """The estimate in one line."""
    found = estimate(side)
    label = f"{whose(player, you)} EPC ({found.shape.label})"
    return replace(found.steps[-1], label=label, value=found.value)


def window_against(roll_count: int) -> Window:
    """On the scale of the opponent's EPC less the roller's."""
    last_take = roll_count - 3
    return Window(double=last_take - 2, redouble=last_take - 1, take=last_take)


def pips_against_rolls(
    roller: Side, opponent: Side, *, redouble: bool = False, you: Player | None = Player.ROLLER
) -> CubeVerdict:
    """Trice's cube rule for a race in which one side has an n-roll position."""
    count = rolls(roller if shape_of(roller) is Shape.ROLLS else opponent)
    first, second = (
        brief_step(roller, Player.ROLLER, you),
        brief_step(opponent, Player.OPPONENT, you),
    )
    deficit = float(second.value) - float(first.value)
    window = window_against(count)
    steps = (
        first,
        second,
        Step("Deficit at the last take", window.take, f"{count} rolls − 3", id="epc.last-take"),
        Step(
            f"{whose(Player.OPPONENT, you)} deficit",
            deficit,
            f"{second.result} − {first.result}",
            "",
            TOLERANCE,
            id="epc.deficit",
        ),
    )
    return window.verdict(steps, redouble=redouble)


def _on_board(situation: Situation, you: Player | None) -> MethodResult:
    sides = situation.position.roller, situation.position.opponent
    steps = tuple(brief_step(side, player, you) for side, player in zip(sides, Player, strict=True))
    action = None
    if list(map(shape_of, sides)).count(Shape.ROLLS) == 1:
        action = pips_against_rolls(*sides, redouble=situation.is_redouble, you=you)
    unfitted = any(shape_of(side) is Shape.OTHER and rearmost(side) > 6 for side in sides)
    return MethodResult(
        METHOD,
        action.steps if action else steps,
        figures_of(steps, "roller", "opponent"),
        cube=action,
        finding=f"{steps[0].result} against {steps[1].result}",
        caveats=("A side is not yet home and has no standard shape.",) if unfitted else (),
    )


METHOD = Method("epc", "EPC", "Trice's rule for pips against rolls", on_board=_on_board)
