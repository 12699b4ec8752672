"""Contact wastage in figures: of one position, and of a whole game on average."""

import json
from functools import cache

from msgspec import Struct

from lasttake_core.backgammon.moves import ROLLS, Roll, legal_plays
from lasttake_core.position import AVERAGE_ROLL, Position
from lasttake_core.wastage import tables
from lasttake_core.wastage.tables import HYPERGAMMON_START
from lasttake_resources import resource

CHART_FILE = "hypergammon-chart.json"
# The opening roll is never a double, so it averages 7 pips.
FIRST_ROLL = AVERAGE_ROLL - 7


class Total(Struct, frozen=True):
    """Pips wasted from here until the last checker is off, the loser playing on alone."""

    bearoff: float
    block: float
    hit: float

    @property
    def pips(self) -> float:
        return self.bearoff + self.block + self.hit


class Wastage(Struct, frozen=True):
    """`wastage` knows the figures that depend on best play only within the hypergammon tables."""

    # Each of the 21 rolls, with the pips of it that cannot be played.
    blocked: tuple[tuple[Roll, int], ...]
    immediate_hit: float | None
    total: Total | None
    # The engine's plays gave `immediate_hit`.
    by_engine: bool = False
    # Why it could not.
    why_unknown: str = ""
    # Where the total comes from games played out: how far out it may be, 19 times in 20.
    margin: Total | None = None
    games: int = 0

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
        return Wastage(blocked_pips(position), None if position.has_contact else 0.0, None)
    immediate_hit, *total = row
    return Wastage(blocked_pips(position), immediate_hit, Total(*total))


class GameWastage(Struct, frozen=True):
    """Each player's wastage. The winner of the opening roll also loses `FIRST_ROLL`."""

    opener: Total
    other: Total

    @property
    def mean(self) -> Total:
        return Total(
            (self.opener.bearoff + self.other.bearoff) / 2,
            (self.opener.block + self.other.block) / 2,
            (self.opener.hit + self.other.hit) / 2,
        )

    @property
    def mean_wastage(self) -> float:
        return self.mean.pips + FIRST_ROLL / 2

    @property
    def epc(self) -> float:
        """Either player's effective pip count before the opening roll."""
        return HYPERGAMMON_START.pips[0] + self.mean_wastage

    @property
    def rolls(self) -> float:
        return self.epc / AVERAGE_ROLL


@cache
def chart() -> GameWastage:
    rows = json.loads(resource("tables", CHART_FILE).read_text(encoding="utf-8"))
    return GameWastage(Total(**rows["opener"]), Total(**rows["other"]))
