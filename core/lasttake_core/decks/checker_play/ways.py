"""Ways to choose a play: the rules that are taught, and the habits that they correct.

Each gives a key for the side that a play leaves, against the opponent's. The lowest is chosen.
"""

from collections.abc import Callable, Sequence

from msgspec import Struct

from lasttake_core.backgammon import shapes
from lasttake_core.backgammon.moves import Play
from lasttake_core.cards.play_figures import throws_to_escape, throws_to_save
from lasttake_core.formulas.isight import crossovers
from lasttake_core.position import Side, pip_count, points_of

Key = tuple[object, ...]
# Douglas Zare's checkers for the 6, 5 and 4 points.
_IDEAL = {6: 7, 5: 5, 4: 3}
# The last two checkers do best this many points apart.
_BEST_SPREAD = 2.7
# The opponent has at most two rolls left with this many checkers.
_TWO_ROLLS = 4


class Way(Struct, frozen=True):
    title: str
    key: Callable[[Side, Side], Key]

    def choice(self, plays: Sequence[Play]) -> Play:
        """Between plays that it cannot tell apart, it moves from the back."""
        return min(plays, key=lambda play: (self.key(play.mover, play.opponent), _back(play.mover)))


def _back(side: Side) -> Key:
    return points_of(side)[::-1]


def _off_ideal(side: Side) -> int:
    return sum((side[point - 1] - count) ** 2 for point, count in _IDEAL.items())


def _bearing_in(side: Side, _: Side) -> Key:
    return (
        sum(side),
        shapes.buried(side),
        shapes.high_gaps(side),
        crossovers(side),
        _off_ideal(side),
    )


def _keeping_apart(side: Side, _: Side) -> Key:
    apart = abs(shapes.spread(side) - _BEST_SPREAD) if sum(side) == 2 else 0
    return sum(side), pip_count(side), -shapes.points_held(side), apart


def _saving(side: Side, opponent: Side) -> Key:
    throws = throws_to_save(side) if sum(opponent) <= _TWO_ROLLS else 0
    return not shapes.has_saved(side), -throws, shapes.pips_to_home(side), crossovers(side)


def _escaping(side: Side, opponent: Side) -> Key:
    throws = throws_to_escape(side)
    return shapes.trapped(side) > 0, -throws, shapes.pips_to_escape(side), _saving(side, opponent)


BEARING_IN = Way("The rule", _bearing_in)
BEARING_OFF = Way("The rule", lambda side, _: (sum(side), -shapes.points_held(side)))
KEEPING_APART = Way("The rule", _keeping_apart)
SAVING = Way("The rule", _saving)
ESCAPING = Way("The rule", _escaping)

FROM_THE_BACK = Way("Move the last checker", lambda _side, _: ())
ONTO_THE_SIX = Way(
    "Head for the 6 point",
    lambda side, _: (sum(side), shapes.pips_to_home(side), crossovers(side), -side[5]),
)
MOST_CROSSOVERS = Way(
    "Cross over, however deep",
    lambda side, _: (sum(side), crossovers(side), -shapes.buried(side)),
)
OFF_THEN_FROM_THE_BACK = Way("Take off, then move the last checker", lambda side, _: (sum(side),))
SMOOTHING = Way("Fill gaps first", lambda side, _: (-shapes.points_held(side), sum(side)))
