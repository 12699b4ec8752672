"""A play of a race being made, a die at a time or from its notation. No point is ever blocked."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.backgammon.moves import HOME, OFF, Move, Roll, single_moves
from lasttake_core.errors import LastTakeError
from lasttake_core.position import BAR, Side, rearmost
from lasttake_core.wording import counted

LONGEST_PLAY = 60
_POINT = r"(?:\d{1,2}(?!\d)|off|o)"
_ARROW = r"\s*(?:/|->|[-–—−→>])\s*"
_PATH = re.compile(
    rf"[\s,;]*(\d{{1,2}}(?:{_ARROW}{_POINT})+)(?:\s*(?:\(([1-4])\)|[x×]([1-4])))?[\s,;.]*"
)
_FORM = "Move the checkers, or type a play such as 13/7 8/7, 6/off or 6/2(2)."


class IllegalPlayError(LastTakeError, ValueError):
    """The message says what is wrong with it."""


def written(moves: Iterable[Move]) -> str:
    """As books print it: one checker's moves joined, and like moves counted."""
    paths: list[Move] = []
    for move in sorted(moves, key=lambda move: (-move.start, -move.end)):
        came = next((path for path in paths if path.end == move.start), None)
        if came:
            paths.remove(came)
        paths.append(Move(came.start if came else move.start, move.end))
    counts = Counter(sorted(paths, key=lambda path: (-path.start, -path.end)))
    return " ".join(
        f"{path.start}/{path.end or 'off'}" + f"({times})" * (times > 1)
        for path, times in counts.items()
    )


def read_moves(text: str) -> list[Move]:
    """Each is one checker's way, which may take several dice."""
    rest = unicodedata.normalize("NFKC", text).lower()
    moves: list[Move] = []
    while rest or not moves:
        path = _PATH.match(rest) if len(text) <= LONGEST_PLAY else None
        if path is None:
            raise IllegalPlayError(_FORM)
        points = [int(each) if each.isdecimal() else OFF for each in re.findall(_POINT, path[1])]
        moves += list(map(Move, points, points[1:])) * int(path[2] or path[3] or 1)
        rest = rest[path.end() :]
    return moves


def after(side: Side, moves: Iterable[Move]) -> Side:
    """Whether or not they are legal. A point may be left with fewer than no checkers."""
    counts = [0, *side]
    for move in moves:
        counts[move.start] -= 1
        counts[move.end] += 1
    return tuple(counts[1:])


class Moving(Struct, frozen=True):
    start: Side
    # All that there are to play, the next one first.
    dice: tuple[int, ...]
    # Each with its die.
    made: tuple[tuple[Move, int], ...] = ()

    @classmethod
    def of(cls, side: Side, roll: Roll) -> Self:
        return cls(side, roll.dice)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(move for move, _ in self.made)

    @property
    def side(self) -> Side:
        return after(self.start, self.moves)

    @property
    def left(self) -> tuple[int, ...]:
        dice = list(self.dice)
        for _, die in self.made:
            dice.remove(die)
        return tuple(dice) if any(self.side) else ()

    @property
    def faces(self) -> tuple[tuple[int, bool], ...]:
        """Each die, with whether it has been played."""
        played = [die for _, die in self.made]
        return tuple(
            (die, self.dice[:place].count(die) < played.count(die))
            for place, die in enumerate(self.dice)
        )

    @property
    def sources(self) -> list[int]:
        """The points from which a checker can move, the rearmost first."""
        return sorted({each.moves[-1].start for each in self._onward()}, reverse=True)

    def swapped(self) -> Self:
        return replace(self, dice=self.dice[::-1])

    def taken_back(self) -> Self:
        return replace(self, made=self.made[:-1])

    def stepped(self, point: int) -> Self:
        """With the next die that this checker can play."""
        if found := next(self._onward(point), None):
            return found
        raise IllegalPlayError(self._why_illegal(Move(point, OFF)))

    def landings(self, point: int) -> dict[int, Self]:
        """Where this checker can go, with the fewest dice and then the smallest."""
        found: dict[int, Self] = {}
        reached = list(self._onward(point))
        for each in reached:
            reached += each._onward(each.moves[-1].end)
        for each in sorted(reached, key=lambda each: (len(each.made), -sum(each.left))):
            found.setdefault(each.moves[-1].end, each)
        return found

    def moved(self, move: Move) -> Self:
        if found := self.landings(move.start).get(move.end):
            return found
        raise IllegalPlayError(self._why_illegal(move))

    def typed(self, text: str) -> Self:
        """The whole play, in whatever order its moves are written."""
        moves, fresh = read_moves(text), replace(self, made=())
        if all(OFF <= move.end < move.start < BAR for move in moves):
            wanted, reached = after(self.start, moves), [fresh]
            while reached:
                if found := next((e for e in reached if e.side == wanted and not e.left), None):
                    return found
                further = (each for moving in reached for each in moving._onward())
                reached = list({(each.side, each.left): each for each in further}.values())
        for move in sorted(moves, key=lambda move: (move.end == OFF, -move.start)):
            fresh = fresh.moved(move)
        return fresh.finished()

    def finished(self) -> Self:
        if self.left:
            raise IllegalPlayError(f"You have {_named(self.left)} still to play.")
        return self

    def _onward(self, point: int | None = None) -> Iterator[Self]:
        for die in dict.fromkeys(self.left):
            for move, _ in single_moves(self.side, die):
                if point in (None, move.start):
                    yield replace(self, made=(*self.made, (move, die)))

    def _why_illegal(self, move: Move) -> str:
        side, start, end = self.side, move.start, move.end
        if not (OFF < start < BAR and side[start - 1]):
            return f"You have no checker to move from the {start} point."
        if end >= start:
            return "Checkers move towards the 1 point."
        if not self.left:
            return "The whole roll has been played."
        if end == OFF and sum(side[HOME:]) > (start > HOME):
            return "No checker can come off until all of them are home."
        if end == OFF and start < min(rearmost(side), min(self.left)):
            return (
                f"A {min(self.left)} cannot take a checker off the {start} point "
                f"while you have one on the {rearmost(side)} point."
            )
        distance = counted(start - end, "pip")
        return f"{written([move])} is {distance}, and you have {_named(self.left)} to play."


def _named(dice: tuple[int, ...]) -> str:
    if len(set(dice)) < len(dice):
        return f"{('two', 'three', 'four')[len(dice) - 2]} {dice[0]}s"
    return " and ".join(f"a {die}" for die in dice)
