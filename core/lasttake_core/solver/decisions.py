"""Marks a decision that was really made, in a match or against the solver."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from msgspec import Struct

from lasttake_core.backgammon.cube import (
    ERROR,
    REPLIES,
    CubeAction,
    best_action,
    best_of,
    cost,
    replies,
)
from lasttake_core.backgammon.truth import PLAY_ERROR, PricedPlay, Truth
from lasttake_core.position import Side, Value

# As players count for a PR: holding the cube is no decision when a double would lose this much,
# nor is a roll whose plays all lie this close together.
_OBVIOUS_HOLD, _LEVEL_PLAYS = 0.2, 0.001
_PR_SCALE = 500


class DecisionKind(StrEnum):
    CUBE = "cube"
    PLAY = "play"


class Marked(Value, frozen=True):
    kind: DecisionKind
    # Each is the id of a cube action, or a play in notation.
    chosen: str
    best: str
    loss: float
    # Whether it counts towards a PR.
    is_unforced: bool

    @property
    def is_error(self) -> bool:
        return self.loss >= (ERROR if self.kind is DecisionKind.CUBE else PLAY_ERROR)

    @property
    def action(self) -> CubeAction | None:
        return CubeAction(self.chosen) if self.kind is DecisionKind.CUBE else None

    def labels(self, *, redouble: bool) -> tuple[str, str]:
        """What was chosen, and the best."""
        if self.action is None:
            return self.chosen, self.best
        return self.action.label(redouble=redouble), CubeAction(self.best).label(redouble=redouble)


def mark_cube(action: CubeAction, truth: Truth) -> Marked:
    """It pays for its own half only. A doubler is told the whole action, and a taker the reply."""
    best = best_of(replies(truth), truth) if action in REPLIES else best_action(truth)
    assert best
    is_obvious = action is CubeAction.NO_DOUBLE and (
        truth.doubling_gain < -_OBVIOUS_HOLD or abs(truth.doubling_gain) < _LEVEL_PLAYS
    )
    return Marked(DecisionKind.CUBE, action, best, cost(action, truth), not is_obvious)


def find_play(
    side_after: Side, ranked: Sequence[PricedPlay], hits: tuple[int, ...] = ()
) -> PricedPlay | None:
    alike = (each for each in ranked if each.play.mover == side_after)
    return min(alike, key=lambda each: each.play.hits != hits, default=None)


def mark_play(chosen: PricedPlay, ranked: Sequence[PricedPlay]) -> Marked:
    is_unforced = ranked[-1].loss >= _LEVEL_PLAYS
    return Marked(DecisionKind.PLAY, str(chosen), str(ranked[0]), chosen.loss, is_unforced)


class Performance(Struct, frozen=True):
    """Of unforced decisions. Field names are JSON keys."""

    decisions: int = 0
    lost: float = 0.0

    @property
    def pr(self) -> float | None:
        return _PR_SCALE * self.lost / self.decisions if self.decisions else None

    def __str__(self) -> str:
        return "—" if self.pr is None else f"{self.pr:.1f}"


def performance(marks: Iterable[Marked], kind: DecisionKind) -> Performance:
    losses = [each.loss for each in marks if each.kind is kind and each.is_unforced]
    return Performance(len(losses), sum(losses))
