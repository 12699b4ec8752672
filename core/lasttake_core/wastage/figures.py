"""All that is known of the roller's wastage in one position."""

from msgspec import Struct

from lasttake_core.moves import ROLLS, Roll, legal_plays
from lasttake_core.position import Position
from lasttake_core.wastage import tables


class Total(Struct, frozen=True):
    """Pips wasted from here until the last checker is off, the loser playing on alone."""

    bearoff: float
    block: float
    hit: float

    @property
    def pips(self) -> float:
        return self.bearoff + self.block + self.hit


class Wastage(Struct, frozen=True):
    """The figures that depend on best play are None outside the shipped hypergammon tables."""

    # Each of the 21 rolls, with the pips of it that cannot be played.
    blocked: tuple[tuple[Roll, int], ...]
    immediate_hit: float | None
    total: Total | None

    @property
    def blocked_in_36(self) -> int:
        """The pips blocked over all 36 throws."""
        return sum(roll.weight * pips for roll, pips in self.blocked)

    @property
    def immediate_block(self) -> float:
        return self.blocked_in_36 / 36


def blocked_pips(position: Position) -> tuple[tuple[Roll, int], ...]:
    """What each roll loses to blocks. The rules fix it, whichever legal play is chosen."""
    return tuple((roll, legal_plays(position, roll)[0].blocked) for roll in ROLLS)


def wastage(position: Position) -> Wastage:
    """The roller's wastage. At most three checkers a side is read as hypergammon."""
    row = tables.figures(position)
    if row is None:
        return Wastage(blocked_pips(position), None, None)
    immediate_hit, *total = row
    return Wastage(blocked_pips(position), immediate_hit, Total(*total))
