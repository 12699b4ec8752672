"""The options of a cube question, marked by a method or by the truth."""

from lasttake_core.cards.answers import ChoiceAnswer
from lasttake_core.cards.cube_play import CubePlay, allowance, best_of, cost, follows
from lasttake_core.cube import CubeVerdict
from lasttake_core.solver.truth import Truth


def by_method(plays: tuple[CubePlay, ...], verdict: CubeVerdict) -> ChoiceAnswer:
    """For a formula card. Where the double is optional, the double is shown and both count."""
    right = [play for play in reversed(plays) if follows(play, verdict)]
    return _choice(plays, right, redouble=verdict.redouble)


def by_truth(plays: tuple[CubePlay, ...], truth: Truth, *, redouble: bool) -> ChoiceAnswer:
    """For a decision card: the best play, and any other that loses too little to matter."""
    best = best_of(plays, truth)
    close = (play for play in plays if cost(play, truth) < allowance(truth))
    right = [best, *(play for play in close if play is not best)]
    return _choice(plays, right, redouble=redouble)


def _choice(plays: tuple[CubePlay, ...], right: list[CubePlay], *, redouble: bool) -> ChoiceAnswer:
    return ChoiceAnswer(
        options=tuple(play.label(redouble=redouble) for play in plays),
        right=tuple(play.label(redouble=redouble) for play in right),
        plays=plays,
    )
