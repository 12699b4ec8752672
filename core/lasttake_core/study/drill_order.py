"""What a player asks of a drill. Kept drills are stored under these field names."""

from enum import StrEnum
from itertools import product

from msgspec import Struct

from lasttake_core.cards.request import Request
from lasttake_core.cards.value import Player
from lasttake_core.position import Score
from lasttake_core.text.wording import counted

CARDS, MINUTES = (1, 200), (1, 60)
LONGEST_NAME = 60

Span = tuple[int, int]


class Play(StrEnum):
    ANY = "any"
    MONEY = "money"
    MATCH = "match"


class DrillOrder(Struct, frozen=True):
    # The ids of skills. With `misses` they are not used.
    skills: tuple[str, ...] = ()
    # Fresh cards like those lately missed.
    misses: bool = False
    play: Play = Play.ANY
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
        if self.play is not Play.MATCH:
            scores = (None,) if self.play is Play.MONEY else ()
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
            {Play.ANY: "", Play.MONEY: "for money", Play.MATCH: score}[self.play],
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
