"""What the adjusted counts have in common: a pip count, with penalties for wastage."""

import dataclasses
from collections.abc import Callable
from enum import StrEnum

from msgspec import Struct

from lasttake_core.formulas.method import Method, MethodResult, figures_of
from lasttake_core.formulas.verdict import CubeVerdict, Window
from lasttake_core.formulas.working import Step, whose, worded
from lasttake_core.position import Player, Position, Side, Situation, pip_count
from lasttake_core.wording import number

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


class AdjustedCount(Method, frozen=True, kw_only=True):
    """A method that adds penalties to both counts, and judges one figure against its window."""

    # For one side, given that side and the other.
    penalties: Callable[[Side, Side], dict[PenaltyKind, Penalty]]
    window: Window
    verdict: Callable[..., CubeVerdict]
    # Raises the roller's count before the two are compared. Isight has no such step.
    raised_step: Callable[[int], Step] | None = None

    def count_steps(self, race: Position, you: Player | None = Player.ROLLER) -> tuple[Step, Step]:
        """The roller's adjusted count and the opponent's."""

        def step(player: Player, side: Side, other: Side) -> Step:
            label = f"{whose(player, you)} {'adjusted' if you else self.title} count"
            counted = count_step(label, side, tuple(self.penalties(side, other).values()))
            return dataclasses.replace(counted, id=f"adjusted.{player}s-count")

        return step(Player.ROLLER, race.roller, race.opponent), step(
            Player.OPPONENT, race.opponent, race.roller
        )

    def by_difference(self, race: Position, redouble: bool, you: Player | None) -> CubeVerdict:
        """For a method that raises the roller's count by a share of it, then compares the two."""
        assert self.raised_step
        first, second = self.count_steps(race, you)
        raised = self.raised_step(int(first.value))
        difference = Step(
            worded(
                you,
                "Your figure less your opponent's",
                "Opponent's figure less yours",
                "Roller's figure less the opponent's",
            ),
            round(float(raised.value) - float(second.value), 1),
            f"{raised.result} − {second.result}",
            id="adjusted.difference",
        )
        return self.window.verdict((first, raised, second, difference), redouble=redouble)

    def difference_result(self, situation: Situation, you: Player | None) -> MethodResult:
        action = self.by_difference(situation.position, situation.is_redouble, you)
        figures = figures_of(action.steps, "roller", "roller_raised", "opponent", "difference")
        return MethodResult(self, action.steps, figures, cube=action)
