"""The 21 rolls, and every legal way to play one."""

from collections.abc import Iterator
from typing import Self

from msgspec import Struct

from lasttake_core.position import BAR, CHECKERS, Position, Side, rearmost

OFF = 0
HOME = 6


class Roll(Struct, frozen=True, order=True):
    high: int
    low: int

    @classmethod
    def of(cls, *dice: int) -> Self:
        """From two dice, in either order."""
        return cls(max(dice), min(dice))

    @property
    def is_double(self) -> bool:
        return self.high == self.low

    @property
    def weight(self) -> int:
        """How many of the 36 throws show this roll."""
        return 1 if self.is_double else 2

    @property
    def dice(self) -> tuple[int, ...]:
        """The numbers to play: four of them for a double."""
        return (self.high,) * 4 if self.is_double else (self.high, self.low)

    @property
    def pips(self) -> int:
        return sum(self.dice)

    def __str__(self) -> str:
        return f"{self.high}-{self.low}"


ROLLS = tuple(Roll(high, low) for high in range(1, 7) for low in range(1, high + 1))


class Move(Struct, frozen=True):
    """One die played with one checker, in the mover's point numbers."""

    start: int
    end: int


class Route(Struct, frozen=True):
    """One side's share of a play. `hits` has bit p set for a blot met on the mover's point p."""

    side: Side
    hits: int
    moves: tuple[Move, ...]


class Play(Struct, frozen=True):
    """A whole turn, and the two sides as it leaves them."""

    moves: tuple[Move, ...]
    mover: Side
    opponent: Side
    # The mover's points on which a blot was hit, highest first.
    hits: tuple[int, ...]
    # Pips on dice that could not be played. Dice left over by the last checker are not blocked.
    blocked: int

    @property
    def position(self) -> Position | None:
        """What the opponent now faces, or None when the play has won the game."""
        return Position(self.opponent, self.mover) if any(self.mover) else None

    def __str__(self) -> str:
        """The usual notation, a die at a time: `bar/22* 6/off`."""
        names = {BAR: "bar", OFF: "off"}
        blots = set(self.hits)
        words = []
        for move in self.moves:
            start, end = move.start, move.end
            words.append(f"{names.get(start, start)}/{names.get(end, end)}{'*' * (end in blots)}")
            blots.discard(end)
        return " ".join(words) or "no play"


def legal_plays(position: Position, roll: Roll) -> tuple[Play, ...]:
    """One play for each position that the roll can reach; an empty play when nothing moves."""
    blocks, blots = blocks_and_blots(position.opponent)
    found, blocked = routes(position.roller, roll, blocks, blots)
    plays = []
    for route in found:
        hits = tuple(point for point in range(BAR - 1, OFF, -1) if route.hits >> point & 1)
        opponent = sent_back(position.opponent, hits)
        plays.append(Play(route.moves, route.side, opponent, hits, blocked))
    return tuple(plays)


def win_size(loser: Side) -> int:
    """1 for a single game, 2 for a gammon and 3 for a backgammon."""
    return 1 if sum(loser) < CHECKERS else 2 + (rearmost(loser) >= BAR - HOME)


def blocks_and_blots(opponent: Side) -> tuple[int, int]:
    """The opponent's made points and blots, as sets of bits in the mover's point numbers."""
    counts = [(BAR - point, count) for point, count in enumerate(opponent[:-1], 1)]
    return (
        sum(1 << point for point, count in counts if count > 1),
        sum(1 << point for point, count in counts if count == 1),
    )


def sent_back(opponent: Side, hits: tuple[int, ...]) -> Side:
    """The opponent's checkers once the blots on these points of the mover's are on the bar."""
    counts = list(opponent)
    for point in hits:
        counts[BAR - point - 1] -= 1
        counts[BAR - 1] += 1
    return tuple(counts)


def routes(side: Side, roll: Roll, blocks: int = 0, blots: int = 0) -> tuple[list[Route], int]:
    """The legal routes that differ in their outcome, and the pips that all of them leave blocked.

    As many dice must be played as can be, and the larger when either can be but not both.
    """
    orders = [roll.dice] if roll.is_double else [roll.dice, roll.dice[::-1]]
    tries = [_follow(side, dice, blocks, blots) for dice in orders]
    played = max(pips for _, pips in tries)
    found: dict[tuple[Side, int], Route] = {}
    for reached, pips in tries:
        if pips == played:
            for route in reached:
                found.setdefault((route.side, route.hits), route)
    legal = list(found.values())
    return legal, roll.pips - played if any(legal[0].side) else 0


def _follow(side: Side, dice: tuple[int, ...], blocks: int, blots: int) -> tuple[list[Route], int]:
    """The routes that get furthest through the dice in this order, and the pips on those dice."""
    reached = [Route(side, 0, ())]
    played = 0
    for die in dice:
        further: dict[tuple[Side, int], Route] = {}
        for route in reached:
            for move, moved in single_moves(route.side, die, blocks):
                hits = route.hits | (blots & 1 << move.end)
                if (moved, hits) not in further:
                    further[moved, hits] = Route(moved, hits, (*route.moves, move))
        if not further:
            break
        reached = list(further.values())
        played += die
    return reached, played


def single_moves(side: Side, die: int, blocks: int = 0) -> Iterator[tuple[Move, Side]]:
    back = rearmost(side)
    for start in (BAR,) if back == BAR else range(back, OFF, -1):
        if not side[start - 1]:
            continue
        end = max(start - die, OFF)
        if end == OFF:
            # A die larger than needed only takes off the rearmost checker.
            if back > HOME or (die > start and start != back):
                continue
        elif blocks >> end & 1:
            continue
        counts = list(side)
        counts[start - 1] -= 1
        if end != OFF:
            counts[end - 1] += 1
        yield Move(start, end), tuple(counts)
