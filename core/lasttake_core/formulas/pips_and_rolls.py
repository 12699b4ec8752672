"""Our own method. docs/pips-and-rolls.md says how it was found, and where it fails.

It counts throws in an ending, and pips and rolls in a short race. It hands a long race to Axel
Reichert's Isight method, and uses that method's doubling window for a short one too.
"""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum

import msgspec

from lasttake_core.backgammon.moves import HOME
from lasttake_core.formulas import adjusted, endings, epc, isight
from lasttake_core.formulas.adjusted import Penalty, PenaltyKind
from lasttake_core.formulas.method import Method, MethodResult
from lasttake_core.formulas.verdict import CubeVerdict
from lasttake_core.formulas.working import Step, Steps, whose, worded
from lasttake_core.position import Player, Position, Side, Situation, rearmost
from lasttake_core.wording import number

WINDOW = isight.WINDOW
MOST_PIPS_IN_ENDING = 10
MOST_CHECKERS_IN_SHORT_RACE = 10
CHECKERS_A_ROLL, PIPS_A_ROLL = 2, 8


class Case(StrEnum):
    ENDING = "ending"
    SHORT = "short"
    LONG = "long"


def is_ending(position: Position) -> bool:
    """The opponent may be off in one roll, and the roller should be in two."""
    return (
        sum(position.opponent) <= CHECKERS_A_ROLL
        and sum(position.roller) <= 2 * CHECKERS_A_ROLL
        and position.pips[0] <= MOST_PIPS_IN_ENDING
    )


def case_of(position: Position) -> Case:
    if is_ending(position):
        return Case.ENDING
    checkers = max(sum(position.roller), sum(position.opponent))
    return Case.SHORT if checkers <= MOST_CHECKERS_IN_SHORT_RACE else Case.LONG


def gaps(side: Side) -> tuple[int, ...]:
    """The empty home points with a checker behind them. The ace point is never one."""
    return tuple(point for point in range(2, min(rearmost(side), HOME) + 1) if not side[point - 1])


def penalties_by_kind(side: Side) -> dict[PenaltyKind, Penalty]:
    return {
        PenaltyKind.CHECKERS: Penalty("checkers", sum(side), each=2),
        PenaltyKind.ACE_POINT: adjusted.stack_penalty(side, 1, free=1),
        PenaltyKind.TWO_POINT: adjusted.stack_penalty(side, 2, free=2),
        PenaltyKind.GAPS: adjusted.gap_penalty(gaps(side)),
    }


def count_steps(side: Side) -> tuple[Step, Step, Step]:
    """One side of a short race: by pips, by rolls, and the larger of the two."""
    by_pips = adjusted.count_step("By pips", side, tuple(penalties_by_kind(side).values()))
    rolls = epc.rolls(side)
    by_rolls = PIPS_A_ROLL * rolls
    return (
        replace(by_pips, id="pips-and-rolls.by-pips"),
        Step("By rolls", by_rolls, f"{PIPS_A_ROLL} × {rolls}", id="pips-and-rolls.by-rolls"),
        Step("The larger", max(int(by_pips.value), by_rolls), id="pips-and-rolls.count"),
    )


def count(side: Side) -> int:
    return int(count_steps(side)[-1].value)


def chance(roller: int, opponent: int) -> int:
    """From the counts of a short race. In a lopsided one it runs past 0 or 100."""
    return 86 + 2 * (opponent - roller - roller // 5)


def _short_race_steps(position: Position, you: Player | None) -> Steps:
    roller, opponent = count(position.roller), count(position.opponent)
    lead, fifth = opponent - roller, roller // 5
    rollers = whose(Player.ROLLER, you)
    return (
        *_side_steps(position.roller, Player.ROLLER, you),
        *_side_steps(position.opponent, Player.OPPONENT, you),
        Step(f"{rollers} lead", lead, f"{opponent} − {roller}", id="pips-and-rolls.lead"),
        Step(
            worded(
                you,
                "A fifth of your count, rounded down",
                "A fifth of your opponent's count, rounded down",
                "A fifth of the roller's count, rounded down",
            ),
            fifth,
            f"{roller} ÷ 5",
            is_rough=True,
            id="pips-and-rolls.fifth",
        ),
        Step(
            f"{rollers} chance",
            chance(roller, opponent),
            f"86 + 2 × ({number(lead)} − {fifth})",
            "%",
            id="pips-and-rolls.chance",
        ),
    )


def _side_steps(side: Side, player: Player, you: Player | None) -> Steps:
    """The count by rolls is shown only where it decides."""
    by_pips, by_rolls, larger = count_steps(side)
    first = replace(
        by_pips, label=f"{whose(player, you)} count by pips", id=f"pips-and-rolls.{player}s-pips"
    )
    if larger.value == by_pips.value:
        return (first,)
    label = f"{whose(player, you)} count by rolls, the larger"
    return first, replace(by_rolls, label=label, id=f"pips-and-rolls.{player}s-rolls")


def chance_steps(position: Position, you: Player | None = Player.ROLLER) -> Steps:
    by_case: dict[Case, Callable[[Position, Player | None], Steps]] = {
        Case.ENDING: endings.two_roll_chance_steps,
        Case.SHORT: _short_race_steps,
        Case.LONG: isight.chance_steps,
    }
    return by_case[case_of(position)](position, you)


def roller_chance(position: Position) -> float:
    return float(chance_steps(position)[-1].value)


def verdict(
    position: Position, *, redouble: bool = False, you: Player | None = Player.ROLLER
) -> CubeVerdict:
    if not is_ending(position):
        return WINDOW.verdict(chance_steps(position, you), redouble=redouble)
    action = endings.two_roll_action(position, redouble=redouble)
    limits = f"double under {endings.DOUBLE_UNDER}, take from {endings.TAKE_FROM}"
    steps = (
        *chance_steps(position, you),
        *endings.recube_steps(position, you),
        *(endings.redouble_steps(position) if redouble else ()),
        Step("Cube action", str(action), limits, id="cube.action"),
    )
    return replace(action, steps=steps)


def _on_board(situation: Situation, you: Player | None) -> MethodResult:
    race, case = situation.position, case_of(situation.position)
    if case is Case.LONG:
        by_isight = isight.on_board(situation, you)
        return msgspec.structs.replace(by_isight, method=METHOD, finding="A long race, by Isight")
    action = verdict(race, redouble=situation.is_redouble, you=you)
    figures = {"chance": roller_chance(race)}
    if case is Case.ENDING:
        return MethodResult(METHOD, action.steps, figures, figures["chance"], cube=action)
    roller, opponent = count(race.roller), count(race.opponent)
    figures |= {"roller": roller, "opponent": opponent, "lead": opponent - roller}
    return isight.with_linear_chance(METHOD, action, figures, _out_of_range(race))


def _out_of_range(race: Position) -> str:
    """Of a short race. With few rolls left, a roller who is behind has no time to catch up."""
    checkers, against = sum(race.roller), sum(race.opponent)
    behind = count(race.roller) - count(race.opponent)
    if min(checkers, against) <= CHECKERS_A_ROLL:
        return "A side has two checkers at most: count its throws too."
    if against <= 4 and checkers > against:
        return "The roller has more checkers than a side with four at most."
    if against <= 4 and behind >= 2:
        return "The roller's count is 2 or more behind a side with four checkers at most."
    if against <= 8 and behind >= 3:
        return "The roller's count is 3 or more behind a side with eight checkers at most."
    return ""


METHOD = Method("pips_and_rolls", "Pips and rolls (ours)", "Pips and rolls", on_board=_on_board)
