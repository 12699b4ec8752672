"""Skills ranked by the equity that the learner's own answers have given up."""

from collections.abc import Iterable

from msgspec import Struct

from lasttake_core.backgammon.cube import NEGLIGIBLE
from lasttake_core.store.tallies import Tally
from lasttake_core.wording import equity

# One miss is an accident.
_FEWEST_MISSES = 2


class Weakness(Struct, frozen=True):
    """Field names are JSON keys."""

    skill: str
    # Per decision.
    cost: float
    why: str


def weaknesses(by_skill: Iterable[Tally]) -> list[Weakness]:
    """Only a cube action or a play has a loss. The greatest in all comes first."""
    costly = [
        tally
        for tally in by_skill
        if tally.answers - tally.correct >= _FEWEST_MISSES and tally.equity_lost >= NEGLIGIBLE
    ]
    return list(map(_weakness, sorted(costly, key=lambda tally: -tally.equity_lost)))


def _weakness(tally: Tally) -> Weakness:
    why = (
        f"You missed {tally.answers - tally.correct} of {tally.answers}, "
        f"and lost {equity(tally.equity_lost)} in equity altogether."
    )
    return Weakness(tally.key, round(tally.equity_lost / tally.decisions, 6), why)
