"""Hit wastage roll by roll: the blots that a play leaves, and the replies that hit them."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from lasttake_core.backgammon.contact import hitting_rolls
from lasttake_core.backgammon.moves import ROLLS, Play, Roll
from lasttake_core.position import Position
from lasttake_core.wastage.ranking import best_play

# Many rolls, from many endings, lead to the same few positions.
_CACHE_SIZE = 512


class Risk(Struct, frozen=True):
    """A roll played at best, and the pips that each reply, played at best, then sends back."""

    roll: Roll
    play: Play
    replies: Mapping[Roll, int]  # only those that hit

    @property
    def pips(self) -> float:
        """What the roller can expect to lose to the reply."""
        return sum(reply.weight * pips for reply, pips in self.replies.items()) / 36


def risks(position: Position) -> tuple[Risk, ...]:
    """One for each roll, with two checkers a side at most. Their mean is immediate hit wastage."""
    plays = {roll: best_play(position, roll) for roll in ROLLS}
    return tuple(Risk(roll, play, _best_hits(play.position)) for roll, play in plays.items())


@lru_cache(maxsize=_CACHE_SIZE)
def _best_hits(position: Position | None) -> Mapping[Roll, int]:
    if position is None:
        return {}
    # A blot hit on the hitter's n point had travelled n pips from the bar.
    lost = {roll: sum(best_play(position, roll).hits) for roll in hitting_rolls(position)}
    return {roll: pips for roll, pips in lost.items() if pips}
