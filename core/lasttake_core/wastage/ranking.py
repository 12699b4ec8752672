"""Best play with two checkers a side at most, ties broken as Tom Keith breaks them."""

from enum import Enum

from msgspec import Struct

from lasttake_core.backgammon.moves import Play, Roll, legal_plays
from lasttake_core.errors import LastTakeError
from lasttake_core.position import Position
from lasttake_core.wastage import tables

# Values this close are equal: the solution is settled well below it.
TIE = 1e-10


class UnsolvedPositionError(LastTakeError, ValueError):
    """The shipped tables do not hold the best play."""


class Criterion(Enum):
    """What can tell two plays apart, in the order that they are tried."""

    EQUITY = "equity"
    ROLLS = "rolls"
    EPC = "epc"


class Ranked(Struct, frozen=True):
    """A play, and how the game stands after it."""

    play: Play
    equity: float  # the mover's, cubeless
    rolls: float  # expected, by both players, until someone wins
    epc: float  # of both sides together

    def cost(self, criterion: Criterion) -> float:
        return {
            Criterion.EQUITY: -self.equity,
            Criterion.ROLLS: self.rolls,
            Criterion.EPC: self.epc,
        }[criterion]


def ranked_plays(position: Position, roll: Roll) -> list[Ranked]:
    """Every legal play, the best first."""
    if not tables.has_two_checkers_at_most(position):
        raise UnsolvedPositionError("Best play is known only with two checkers a side at most.")
    ranked = []
    for play in legal_plays(position, roll):
        their_equity, rolls, epc = tables.ranking_keys(play.opponent, play.mover)
        ranked.append(Ranked(play, -their_equity, rolls, epc))
    tied = ranked
    for criterion in Criterion:
        least = min(entry.cost(criterion) for entry in tied)
        tied = [entry for entry in tied if entry.cost(criterion) <= least + TIE]
    return sorted(ranked, key=lambda entry: (entry is not tied[0], -entry.equity))


def best_play(position: Position, roll: Roll) -> Play:
    return ranked_plays(position, roll)[0].play


def deciding_criterion(one: Ranked, other: Ranked) -> Criterion | None:
    """The first criterion on which two plays differ, if any does."""
    return next(
        (
            criterion
            for criterion in Criterion
            if abs(one.cost(criterion) - other.cost(criterion)) > TIE
        ),
        None,
    )
