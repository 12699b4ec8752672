"""What a player can do with the cube, and what each action costs against the truth."""

from enum import StrEnum
from typing import Protocol

ERROR = 0.02
BLUNDER = 0.08
# Less than this does not show in three decimals.
NEGLIGIBLE = 0.0005


class CubeAction(StrEnum):
    """The values are stored, and never change."""

    # The doubler's half alone. Cards of release 1.0.0 also offered it as a whole action.
    NO_DOUBLE = "no-double"
    DOUBLE = "double"
    TAKE = "take"
    PASS = "pass"
    BEAVER = "beaver"
    NO_DOUBLE_TAKE = "no-double-take"
    DOUBLE_TAKE = "double-take"
    DOUBLE_PASS = "double-pass"
    TOO_GOOD = "too-good"

    def label(self, *, redouble: bool = False) -> str:
        centred, owned = _LABELS[self]
        return owned if redouble else centred


AS_DOUBLER = (CubeAction.NO_DOUBLE, CubeAction.DOUBLE)
AS_TAKER = (CubeAction.TAKE, CubeAction.PASS)
# Where beavers are allowed.
REPLIES = (CubeAction.BEAVER, *AS_TAKER)
WHOLE_ACTION = (CubeAction.NO_DOUBLE_TAKE, CubeAction.DOUBLE_TAKE, CubeAction.DOUBLE_PASS)
EVERY_ACTION = (*WHOLE_ACTION, CubeAction.TOO_GOOD)

# The doubler's half and the taker's, of each action that speaks for both players.
HALVES = {
    CubeAction.NO_DOUBLE_TAKE: (CubeAction.NO_DOUBLE, CubeAction.TAKE),
    CubeAction.DOUBLE_TAKE: (CubeAction.DOUBLE, CubeAction.TAKE),
    CubeAction.DOUBLE_PASS: (CubeAction.DOUBLE, CubeAction.PASS),
    CubeAction.TOO_GOOD: (CubeAction.NO_DOUBLE, CubeAction.PASS),
}

_LABELS = {
    CubeAction.NO_DOUBLE: ("No double", "No redouble"),
    CubeAction.DOUBLE: ("Double", "Redouble"),
    CubeAction.TAKE: ("Take", "Take"),
    CubeAction.PASS: ("Pass", "Pass"),
    CubeAction.BEAVER: ("Beaver", "Beaver"),
    CubeAction.NO_DOUBLE_TAKE: ("No double", "No redouble"),
    CubeAction.DOUBLE_TAKE: ("Double, take", "Redouble, take"),
    CubeAction.DOUBLE_PASS: ("Double, pass", "Redouble, pass"),
    CubeAction.TOO_GOOD: ("Too good", "Too good"),
}


class Grade(StrEnum):
    INACCURACY = "inaccuracy"
    ERROR = "error"
    BLUNDER = "blunder"

    @property
    def label(self) -> str:
        return _GRADES[self]


_GRADES = {Grade.INACCURACY: "Inaccuracy", Grade.ERROR: "Error", Grade.BLUNDER: "Blunder"}
_PRICED = {
    Grade.INACCURACY: "That is an inaccuracy, and loses {:.3f} in equity.",
    Grade.ERROR: "That is an error, and loses {:.3f} in equity.",
    Grade.BLUNDER: "That is a blunder, and loses {:.3f} in equity.",
}


def grade(equity_lost: float) -> Grade:
    if equity_lost >= BLUNDER:
        return Grade.BLUNDER
    return Grade.ERROR if equity_lost >= ERROR else Grade.INACCURACY


def priced(equity_lost: float) -> str:
    """A sentence to follow one that names the decision."""
    return _PRICED[grade(equity_lost)].format(equity_lost)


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
    return half_cost(action, truth) if after is None else after - min(truth.double_take or 0, 1)


def half_costs(action: CubeAction, truth: Equities) -> tuple[float, float]:
    """A whole action's cost to the doubler, and to the taker. Its take includes a beaver."""
    doubling, reply = HALVES[action]
    return half_cost(doubling, truth), half_cost(reply, truth)


def half_cost(action: CubeAction, truth: Equities) -> float:
    gain = truth.doubling_gain if action in AS_DOUBLER else truth.taking_gain
    return max(0.0, gain if action in (CubeAction.NO_DOUBLE, CubeAction.PASS) else -gain)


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
