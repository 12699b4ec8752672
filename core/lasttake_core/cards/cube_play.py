"""Cube decisions, and what each costs against the truth."""

from enum import StrEnum

from lasttake_core.cube import CubeVerdict, Doubling
from lasttake_core.position import Owner, Situation
from lasttake_core.solver.truth import Truth

# Equity lost, as players grade it.
ERROR = 0.02
BLUNDER = 0.08
# Less than this does not show in three decimals.
NEGLIGIBLE = 0.0005
# Where the truth is itself an estimate, a decision is given this much benefit of the doubt.
ESTIMATE_ALLOWANCE = 0.04


class CubePlay(StrEnum):
    NO_DOUBLE = "no double"
    DOUBLE = "double"
    TAKE = "take"
    PASS = "pass"
    DOUBLE_TAKE = "double, take"
    DOUBLE_PASS = "double, pass"
    TOO_GOOD = "too good"

    def label(self, *, redouble: bool = False) -> str:
        return (self.replace("double", "redouble") if redouble else self.value).capitalize()


AS_DOUBLER = (CubePlay.NO_DOUBLE, CubePlay.DOUBLE)
AS_TAKER = (CubePlay.TAKE, CubePlay.PASS)
WHOLE_ACTION = (CubePlay.NO_DOUBLE, CubePlay.DOUBLE_TAKE, CubePlay.DOUBLE_PASS)
EVERY_ACTION = (*WHOLE_ACTION, CubePlay.TOO_GOOD)

_HALVES = {
    CubePlay.DOUBLE_TAKE: (CubePlay.DOUBLE, CubePlay.TAKE),
    CubePlay.DOUBLE_PASS: (CubePlay.DOUBLE, CubePlay.PASS),
    CubePlay.TOO_GOOD: (CubePlay.NO_DOUBLE, CubePlay.PASS),
}


def cost(play: CubePlay, truth: Truth) -> float:
    """The equity that this play gives up. A whole action pays for both of its halves."""
    if play in _HALVES:
        return sum(cost(half, truth) for half in _HALVES[play])
    gain = truth.doubling_gain if play in AS_DOUBLER else truth.taking_gain
    return max(0.0, -gain if play in (CubePlay.DOUBLE, CubePlay.TAKE) else gain)


def allowance(truth: Truth) -> float:
    """A decision that loses less than this is accepted."""
    return ERROR if truth.exact else ESTIMATE_ALLOWANCE


def follows(play: CubePlay, verdict: CubeVerdict) -> bool:
    """Whether a player who obeys the verdict may make this play."""
    if play in _HALVES:
        halves = all(follows(half, verdict) for half in _HALVES[play])
        return halves and play is not CubePlay.TOO_GOOD
    if play in AS_TAKER:
        return verdict.take == (play is CubePlay.TAKE)
    return verdict.doubling is not (Doubling.NO if play is CubePlay.DOUBLE else Doubling.YES)


def verdict_cost(verdict: CubeVerdict, truth: Truth) -> float:
    """What a method's advice loses, to both players together; an optional double loses nothing."""
    return sum(
        min(cost(play, truth) for play in plays if follows(play, verdict))
        for plays in (AS_DOUBLER, AS_TAKER)
    )


def grade(equity_lost: float) -> str:
    if equity_lost >= BLUNDER:
        return "blunder"
    return "error" if equity_lost >= ERROR else "inaccuracy"


def priced(equity_lost: float) -> str:
    """Such as "a blunder, costing 0.112"."""
    word = grade(equity_lost)
    return f"{'a' if word == 'blunder' else 'an'} {word}, costing {equity_lost:.3f}"


def best_play(truth: Truth) -> CubePlay:
    # In a race already won, holding and cashing are worth the same, and one cashes.
    cash = abs(truth.doubling_gain) < NEGLIGIBLE and truth.taking_gain < 0
    if truth.doubling_gain > 0 or cash:
        return CubePlay.DOUBLE_TAKE if truth.taking_gain >= 0 else CubePlay.DOUBLE_PASS
    return CubePlay.TOO_GOOD if truth.taking_gain < 0 else CubePlay.NO_DOUBLE


def best_of(plays: tuple[CubePlay, ...], truth: Truth) -> CubePlay:
    """The best whole action, or the half of it that is among these plays."""
    whole = best_play(truth)
    return next(play for play in (whole, *_HALVES.get(whole, (CubePlay.TAKE,))) if play in plays)


def best_action(truth: Truth, situation: Situation) -> str:
    if truth.double_take is None:
        return "No double possible"
    return best_play(truth).label(redouble=situation.owner is Owner.ROLLER)
