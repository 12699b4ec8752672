"""Lost equity, as players grade it."""

from enum import StrEnum

ERROR = 0.02
BLUNDER = 0.08


class Grade(StrEnum):
    INACCURACY = "inaccuracy"
    ERROR = "error"
    BLUNDER = "blunder"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {Grade.INACCURACY: "Inaccuracy", Grade.ERROR: "Error", Grade.BLUNDER: "Blunder"}
_PRICED = {
    Grade.INACCURACY: "an inaccuracy, costing {:.3f}",
    Grade.ERROR: "an error, costing {:.3f}",
    Grade.BLUNDER: "a blunder, costing {:.3f}",
}


def grade(equity_lost: float) -> Grade:
    if equity_lost >= BLUNDER:
        return Grade.BLUNDER
    return Grade.ERROR if equity_lost >= ERROR else Grade.INACCURACY


def priced(equity_lost: float) -> str:
    """Such as "a blunder, costing 0.112"."""
    return _PRICED[grade(equity_lost)].format(equity_lost)
