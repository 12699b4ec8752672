"""What a method says about the cube."""

from dataclasses import dataclass
from enum import StrEnum

from lasttake_core.cube.actions import HALVES, REPLIES, WHOLE_ACTION, CubeAction
from lasttake_core.step import Steps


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
