"""The positions of this deck, and the answers that its cards share."""

from collections.abc import Iterable
from random import Random

from lasttake_core.backgammon.moves import Roll
from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.board_view import BoardView
from lasttake_core.position import BAR, CHECKERS, HYPERGAMMON_CHECKERS, Player, Position, side_on
from lasttake_core.wastage import tables

# Keith's own examples, each against an anchor on the ace point.
_ANCHOR = side_on(24, 24)
ON_THE_SEVEN = Position(side_on(7), _ANCHOR)
PAIR = Position(side_on(2, 2), _ANCHOR)


def played_position(rng: Random) -> Position:
    """A position from a well-played game of hypergammon."""
    return tables.sample_position(rng.randrange(tables.sample_size()))


def anchor_ending(rng: Random) -> Position:
    """Up to three checkers coming home past an anchor."""
    anchor = rng.choice((24, 24, 24, 23, 23, 22, 21))
    others = [rng.randint(1, 13)] if rng.random() < 0.8 else []
    return _coming_home(rng, rng.choice((1, 2, 2, 3, 3, 3)), [anchor, anchor, *others])


def two_checker_ending(rng: Random) -> Position:
    """Two checkers coming home, against a side that was hit after it had borne one off."""
    return _coming_home(rng, 2, [rng.randint(19, BAR), rng.randint(1, BAR)])


def _coming_home(rng: Random, checkers: int, opponent: list[int]) -> Position:
    free = [point for point in range(1, 13) if BAR - point not in opponent]
    return Position(side_on(*rng.choices(free, k=checkers)), side_on(*opponent))


def view_of(position: Position, you: Player = Player.ROLLER) -> BoardView:
    checkers = HYPERGAMMON_CHECKERS if tables.is_hypergammon(position) else CHECKERS
    return BoardView(you=you, checkers=checkers)


def throws(rolls: Iterable[Roll]) -> int:
    return sum(roll.weight for roll in rolls)


def listed(rolls: Iterable[Roll]) -> str:
    return ", ".join(map(str, sorted(rolls, reverse=True)))


def average_answer(pips: float, tolerance: float = 0.01) -> NumberAnswer:
    form = f"Give a fraction or a decimal. You may be {tolerance} out."
    return NumberAnswer(pips, tolerance, " pips", places=2, form=form)
