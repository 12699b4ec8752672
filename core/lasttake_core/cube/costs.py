"""What each cube action costs against the truth, and which is best."""

from typing import Protocol

from lasttake_core.cube.actions import AS_DOUBLER, AS_TAKER, HALVES, REPLIES, CubeAction
from lasttake_core.cube.grades import ERROR
from lasttake_core.cube.verdict import CubeVerdict, advised

# Less than this does not show in three decimals.
NEGLIGIBLE = 0.0005


class Equities(Protocol):
    """What the cube needs of the solver's `Truth`."""

    @property
    def no_double(self) -> float: ...
    @property
    def double_take(self) -> float | None: ...
    @property
    def plain_take(self) -> float | None: ...
    @property
    def beavered(self) -> float | None: ...
    @property
    def doubling_gain(self) -> float: ...
    @property
    def taking_gain(self) -> float: ...


def cost(action: CubeAction, truth: Equities) -> float:
    """The equity that this action gives up. A whole action pays for both of its halves."""
    if action in HALVES:
        return sum(half_costs(action, truth))
    after = {CubeAction.TAKE: truth.plain_take, CubeAction.BEAVER: truth.beavered}.get(action)
    return _half_cost(action, truth) if after is None else after - min(truth.double_take or 0, 1)


def half_costs(action: CubeAction, truth: Equities) -> tuple[float, float]:
    """A whole action's cost to the doubler, and to the taker. Its take includes a beaver."""
    doubling, reply = HALVES[action]
    return _half_cost(doubling, truth), _half_cost(reply, truth)


def _half_cost(action: CubeAction, truth: Equities) -> float:
    gain = truth.doubling_gain if action in AS_DOUBLER else truth.taking_gain
    return max(0.0, gain if action in (CubeAction.NO_DOUBLE, CubeAction.PASS) else -gain)


def verdict_cost(verdict: CubeVerdict, truth: Equities) -> float:
    """What a method's advice loses, to both players together; an optional double loses nothing."""
    return sum(
        min(_half_cost(action, truth) for action in advised(actions, verdict))
        for actions in (AS_DOUBLER, AS_TAKER)
    )


def replies(truth: Equities) -> tuple[CubeAction, ...]:
    """Those that the rules allow."""
    return AS_TAKER if truth.beavered is None else REPLIES


def is_beaver(truth: Equities) -> bool:
    return truth.beavered is not None and truth.beavered < (truth.plain_take or 0)


def is_too_good(truth: Equities) -> bool:
    """Playing on is worth more than the pass, by a margin that shows in three places."""
    return round(truth.no_double, 3) > 1


def best_action(truth: Equities) -> CubeAction | None:
    """The best whole action, or None where the roller cannot double."""
    if truth.double_take is None:
        return None
    # In a race already won, holding and cashing are worth the same, and one cashes.
    cash = abs(truth.doubling_gain) < NEGLIGIBLE and truth.taking_gain < 0
    if truth.doubling_gain > 0 or cash:
        return CubeAction.DOUBLE_TAKE if truth.taking_gain >= 0 else CubeAction.DOUBLE_PASS
    return CubeAction.TOO_GOOD if truth.taking_gain < 0 else CubeAction.NO_DOUBLE_TAKE


def best_action_label(truth: Equities, *, redouble: bool) -> str:
    action = best_action(truth)
    if action and is_beaver(truth):
        return f"{HALVES[action][0].label(redouble=redouble)}, beaver"
    return action.label(redouble=redouble) if action else "No double possible"


def best_of(actions: tuple[CubeAction, ...], truth: Equities) -> CubeAction:
    """The best whole action, or the half of it that is among these actions. One of them must be."""
    if CubeAction.BEAVER in actions and is_beaver(truth):
        return CubeAction.BEAVER
    whole = best_action(truth) or CubeAction.NO_DOUBLE_TAKE
    return next(action for action in (whole, *HALVES[whole]) if action in actions)


def accepted(actions: tuple[CubeAction, ...], truth: Equities) -> tuple[CubeAction, ...]:
    """The best of these actions, then any other that loses too little to matter."""
    best = best_of(actions, truth)
    others = (action for action in actions if action is not best)
    return best, *(action for action in others if cost(action, truth) < ERROR)
