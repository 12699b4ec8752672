"""What a player can do with the cube."""

from enum import StrEnum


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
