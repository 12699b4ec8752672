"""The methods that look at where the checkers stand."""

import dataclasses
from collections.abc import Iterator

from msgspec.structs import replace

from lasttake_core.analysis.counts import by_trice
from lasttake_core.analysis.method_result import MethodResult
from lasttake_core.cube import CubeVerdict
from lasttake_core.formulas import (
    epc,
    high_fives,
    isight,
    keith,
    pips_and_rolls,
    thorp,
    trice,
)
from lasttake_core.formulas.pips_and_rolls import Case
from lasttake_core.position import Position, Side, pip_count, rearmost
from lasttake_core.step import Step, Steps


def from_checkers(position: Position, redouble: bool) -> Iterator[MethodResult]:
    yield _high_fives(position)
    yield _trice_with_low_points(position, redouble)
    for name, method in (("keith", keith), ("thorp", thorp)):
        verdict = method.verdict(position, redouble=redouble)
        figures = _figures(verdict.steps, "roller", "roller_raised", "opponent", "difference")
        yield MethodResult(name, verdict.steps, figures, cube=verdict)
    yield _isight(position, redouble)
    yield _pips_and_rolls(position, redouble)
    yield _epc(position, redouble)


def _figures(steps: Steps, *names: str) -> dict[str, float]:
    return {name: float(step.value) for name, step in zip(names, steps, strict=False)}


def _high_fives(position: Position) -> MethodResult:
    steps = (
        *_count_steps(position.roller, "Roller's"),
        *_count_steps(position.opponent, "Opponent's"),
    )
    roller, opponent = position.pips
    figures = {"roller": roller, "opponent": opponent}
    return MethodResult("high_fives", steps, figures, finding=f"{roller} against {opponent}")


def _count_steps(side: Side, whose: str) -> Iterator[Step]:
    """The whole count, with each step saying whose it is."""
    groups = (group for group in high_fives.GROUPS if high_fives.stacks(side, group))
    labels = (
        f"{whose} weighted sum",
        f"{whose} rough count",
        *(f"{whose} adjustment, {high_fives.place(group)}" for group in groups),
        f"{whose} pip count",
    )
    for step, label in zip(high_fives.count_steps(side), labels, strict=True):
        yield dataclasses.replace(step, label=label)


def _trice_with_low_points(position: Position, redouble: bool) -> MethodResult:
    steps, counts = [], []
    for whose, side in (("Roller's", position.roller), ("Opponent's", position.opponent)):
        pips, penalty = pip_count(side), trice.low_point_penalty(side)
        counts.append(pips + penalty)
        if penalty:
            steps.append(trice.low_point_step(f"{whose} low-point penalty", side))
            steps.append(
                Step(
                    f"{whose} adjusted count",
                    pips + penalty,
                    f"{pips} + {penalty}",
                    id="trice.adjusted-count",
                )
            )
    result = by_trice(counts[0], counts[1], redouble)
    return replace(result, steps=(*steps, *result.steps))


def _isight(position: Position, redouble: bool) -> MethodResult:
    verdict = isight.verdict(position, redouble=redouble)
    figures = _figures(verdict.steps, "roller", "opponent", "lead", "chance")
    return _with_linear_chance("isight", verdict, figures)


def _pips_and_rolls(position: Position, redouble: bool) -> MethodResult:
    name, case = "pips_and_rolls", pips_and_rolls.case_of(position)
    if case is Case.LONG:
        return replace(_isight(position, redouble), method=name, finding="A long race, by Isight")
    verdict = pips_and_rolls.verdict(position, redouble=redouble)
    figures = {"chance": pips_and_rolls.roller_chance(position)}
    if case is Case.ENDING:
        return MethodResult(name, verdict.steps, figures, figures["chance"], cube=verdict)
    roller, opponent = map(pips_and_rolls.count, (position.roller, position.opponent))
    figures |= {"roller": roller, "opponent": opponent, "lead": opponent - roller}
    result = _with_linear_chance(name, verdict, figures)
    if min(sum(position.roller), sum(position.opponent)) <= pips_and_rolls.CHECKERS_A_ROLL:
        return replace(result, caveats=("A side has two checkers at most: count its throws too.",))
    return result


def _with_linear_chance(
    method: str, verdict: CubeVerdict, figures: dict[str, float]
) -> MethodResult:
    chance = figures["chance"]
    far = ("Its chance is a straight line, good only near the doubling window.",)
    caveats = () if 50 <= chance <= 90 else far
    shown = min(max(chance, 0), 100)
    return MethodResult(method, verdict.steps, figures, shown, cube=verdict, caveats=caveats)


def _epc(position: Position, redouble: bool) -> MethodResult:
    sides = position.roller, position.opponent
    steps: Steps = epc.brief_step(sides[0], "Roller's"), epc.brief_step(sides[1], "Opponent's")
    shapes = [epc.shape_of(side) for side in sides]
    verdict = None
    if shapes.count(epc.Shape.ROLLS) == 1:
        verdict = epc.pips_against_rolls(*sides, redouble=redouble)
    unfitted = any(
        shape is epc.Shape.OTHER and rearmost(side) > 6
        for shape, side in zip(shapes, sides, strict=True)
    )
    return MethodResult(
        "epc",
        verdict.steps if verdict else steps,
        _figures(steps, "roller", "opponent"),
        cube=verdict,
        finding=f"{steps[0].result} against {steps[1].result}",
        caveats=("A side is not yet home and has no standard shape.",) if unfitted else (),
    )
