"""What a player asks of a drill. Kept drills are stored under these field names."""

from itertools import product
from typing import NamedTuple

from msgspec import Struct, field

from lasttake_core.cards.request import Request
from lasttake_core.position import Player, Score, Stakes
from lasttake_core.wording import counted

CARDS, MINUTES = (1, 200), (1, 60)

Span = tuple[int, int]


class DrillOrder(Struct, frozen=True):
    # The ids of skills. With `misses` they are not used.
    skills: tuple[str, ...] = ()
    # Fresh cards like those lately missed.
    misses: bool = False
    stakes: Stakes = field(default=Stakes.ANY, name="play")
    # In a match, the points that each player needs, from the fewest to the most.
    yours: Span = (5, 5)
    theirs: Span = (3, 3)
    # Its value before the double.
    cube: int | None = None
    # The roller's count.
    pips: Span | None = None
    side: Player | None = None
    # A number of cards, or with `timed` of minutes.
    length: int = 20
    timed: bool = False

    def requests(self) -> list[Request]:
        """One for each side that the learner may be on, since a score is seen from the roller's."""
        if self.stakes is not Stakes.MATCH:
            scores = (None,) if self.stakes is Stakes.MONEY else ()
            return [Request(scores=scores, cube=self.cube, pips=self.pips, side=self.side)]
        return [
            Request(scores=self._scores(side), cube=self.cube, pips=self.pips, side=side)
            for side in ((self.side,) if self.side else Player)
        ]

    def _scores(self, you: Player) -> tuple[Score, ...]:
        yours, theirs = (range(min(span), max(span) + 1) for span in (self.yours, self.theirs))
        pairs = product(yours, theirs) if you is Player.ROLLER else product(theirs, yours)
        return tuple(map(Score, pairs))

    @property
    def terms(self) -> str:
        """All but the skills and the length, in words."""
        score = f"you {_away(self.yours)} against {_away(self.theirs)}"
        terms = (
            {Stakes.ANY: "", Stakes.MONEY: "for money", Stakes.MATCH: score}[self.stakes],
            {None: "", Player.ROLLER: "as doubler", Player.OPPONENT: "as taker"}[self.side],
            f"doubles to {2 * self.cube}" if self.cube else "",
            "{} to {} pips".format(*self.pips) if self.pips else "",
        )
        return ", ".join(filter(None, terms))

    @property
    def extent(self) -> str:
        return counted(self.length, "minute" if self.timed else "card")


def _away(span: Span) -> str:
    return f"{span[0]}-away" if span[0] == span[1] else f"{min(span)} to {max(span)}-away"


class KeptDrill(Struct, frozen=True):
    # None once it has been deleted, so that a merge does not bring it back.
    order: DrillOrder | None
    # Of two computers' versions, the one changed later has the greater number.
    changed: int


class NamedDrill(NamedTuple):
    name: str
    order: DrillOrder
