"""What a method says about the cube, and its doubling window."""

from dataclasses import dataclass, replace
from enum import StrEnum

from lasttake_core.backgammon.cube import (
    AS_DOUBLER,
    AS_TAKER,
    HALVES,
    REPLIES,
    WHOLE_ACTION,
    CubeAction,
    Equities,
    half_cost,
)
from lasttake_core.formulas.working import Step, Steps
from lasttake_core.wording import number

# By whether it is a redouble, and whether the scale rises towards the pass.
_DESCRIPTIONS = {
    (False, True): "double from {first}, take up to {last}",
    (False, False): "double up to {first}, take from {last}",
    (True, True): "redouble from {first}, take up to {last}",
    (True, False): "redouble up to {first}, take from {last}",
}


class Doubling(StrEnum):
    NO = "no"
    OPTIONAL = "optional"
    YES = "yes"


# By whether it is a redouble, and whether it is a take.
_OPTIONAL_LABELS = {
    (False, True): "Optional double, take",
    (False, False): "Optional double, pass",
    (True, True): "Optional redouble, take",
    (True, False): "Optional redouble, pass",
}


@dataclass(frozen=True, slots=True)
class CubeVerdict:
    """Whether the roller doubles (or redoubles), and whether the opponent would take."""

    doubling: Doubling
    take: bool
    redouble: bool = False
    steps: Steps = ()

    def __str__(self) -> str:
        if self.doubling is Doubling.OPTIONAL:
            return _OPTIONAL_LABELS[bool(self.redouble), bool(self.take)]
        if self.doubling is Doubling.NO:
            return CubeAction.NO_DOUBLE.label(redouble=self.redouble)
        return advised(WHOLE_ACTION, self)[0].label(redouble=self.redouble)


def follows(action: CubeAction, verdict: CubeVerdict) -> bool:
    """Whether a player who obeys the verdict may take this action."""
    if action in HALVES:
        halves = all(follows(half, verdict) for half in HALVES[action])
        return halves and action is not CubeAction.TOO_GOOD
    if action in REPLIES:
        return action is (CubeAction.TAKE if verdict.take else CubeAction.PASS)
    return verdict.doubling is not (Doubling.NO if action is CubeAction.DOUBLE else Doubling.YES)


def advised(actions: tuple[CubeAction, ...], verdict: CubeVerdict) -> tuple[CubeAction, ...]:
    """Those that follow the verdict. Where the double is optional, it comes before the hold."""
    return tuple(action for action in reversed(actions) if follows(action, verdict))


def verdict_cost(verdict: CubeVerdict, truth: Equities) -> float:
    """What a method's advice loses, to both players together; an optional double loses nothing."""
    return sum(
        min(half_cost(action, truth) for action in advised(actions, verdict))
        for actions in (AS_DOUBLER, AS_TAKER)
    )


@dataclass(frozen=True, slots=True)
class Window:
    """The first double, the first redouble and the last take. The scale may run either way."""

    double: float
    redouble: float
    take: float
    unit: str = ""

    def opens_at(self, *, redouble: bool) -> float:
        return self.redouble if redouble else self.double

    def action(self, figure: float, *, redouble: bool) -> CubeVerdict:
        direction = 1 if self.take > self.double else -1
        doubles = direction * (figure - self.opens_at(redouble=redouble)) >= 0
        takes = direction * (self.take - figure) >= 0
        return CubeVerdict(Doubling.YES if doubles else Doubling.NO, takes, redouble)

    def verdict(self, steps: Steps, *, redouble: bool) -> CubeVerdict:
        """Judges the figure in which the steps end."""
        action = self.action(float(steps[-1].value), redouble=redouble)
        conclusion = Step(
            "Cube action", str(action), self.describe(redouble=redouble), id="cube.action"
        )
        return replace(action, steps=(*steps, conclusion))

    def describe(self, *, redouble: bool) -> str:
        first, last = number(self.opens_at(redouble=redouble)), number(self.take)
        words = _DESCRIPTIONS[bool(redouble), self.take > self.double]
        return words.format(first=first + self.unit, last=last + self.unit)

    def distance_to_edge(self, figure: float, *, redouble: bool) -> float:
        return min(abs(figure - self.opens_at(redouble=redouble)), abs(figure - self.take))
