"""A play being made, a die at a time or from its notation."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.backgammon.moves import HOME, OFF, Move, Roll, blocks_and_blots, single_moves
from lasttake_core.errors import LastTakeError
from lasttake_core.position import BAR, Side, rearmost
from lasttake_core.wording import counted

LONGEST_PLAY = 60
NO_PLAY = "no play"
_POINT = r"(?:\d{1,2}(?!\d)|off|o)"
_FROM_THE_BAR = re.compile(r"(?<![a-z])b(?:ar)?(?![a-z])")
_ARROW = r"\s*(?:/|->|[-–—−→>])\s*"
_PATH = re.compile(
    rf"[\s,;]*(\d{{1,2}}(?:{_ARROW}{_POINT})+)(?:\s*(?:\(([1-4])\)|[x×]([1-4])))?[\s,;.]*"
)
_FORM = "Move the checkers, or type a play such as 13/7 8/7, bar/22, 6/off or 6/2(2)."


class IllegalPlayError(LastTakeError, ValueError):
    """The message says what is wrong with it."""


def written(moves: Iterable[Move], hits: Collection[int] = ()) -> str:
    """As books print it: one checker's moves joined, like moves counted, and a star for a hit."""
    paths: list[tuple[int, ...]] = []
    for move in sorted(moves, key=lambda move: (-move.start, -move.end)):
        if came := next((path for path in paths if path[-1] == move.start), None):
            paths.remove(came)
            stays = any(move.start in path[1:] for path in paths)
            came = came if move.start in hits and not stays else came[:-1]
        paths.append((*(came or (move.start,)), move.end))
    words, blots = [], set(hits)
    for (start, *stops), times in Counter(sorted(paths, reverse=True)).items():
        landings = (f"/{point or 'off'}{'*' * (point in blots)}" for point in stops)
        words.append(
            f"{'bar' if start == BAR else start}{''.join(landings)}" + f"({times})" * (times > 1)
        )
        blots.difference_update(stops)
    return " ".join(words)


def hits_of(moves: Iterable[Move], opponent: Side) -> tuple[int, ...]:
    """The mover's points on which these moves meet a blot, highest first."""
    _, blots = blocks_and_blots(opponent)
    return tuple(sorted({move.end for move in moves if blots >> move.end & 1}, reverse=True))


def read_moves(text: str) -> list[Move]:
    """Each is one checker's way, which may take several dice."""
    rest = _FROM_THE_BAR.sub(str(BAR), unicodedata.normalize("NFKC", text).lower()).replace("*", "")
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
    # As it stood before any hit. A race can do without it.
    opponent: Side = ()

    @classmethod
    def of(cls, side: Side, roll: Roll, opponent: Side = ()) -> Self:
        return cls(side, roll.dice, opponent=opponent)

    def __str__(self) -> str:
        return written(self.moves, self.hits)

    @property
    def hits(self) -> tuple[int, ...]:
        return hits_of(self.moves, self.opponent)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(move for move, _ in self.made)

    @property
    def side(self) -> Side:
        return after(self.start, self.moves)

    @property
    def left(self) -> tuple[int, ...]:
        """Empty once none of the dice can be played."""
        return self._unplayed if any(self._onward()) else ()

    @property
    def _unplayed(self) -> tuple[int, ...]:
        dice = list(self.dice)
        for _, die in self.made:
            dice.remove(die)
        return tuple(dice)

    @property
    def _blocks(self) -> int:
        return blocks_and_blots(self.opponent)[0]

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
        end = max(point - min(self.left, default=point), OFF)
        raise IllegalPlayError(self._why_illegal(Move(point, end)))

    def landings(self, point: int) -> dict[int, Self]:
        """Where this checker can go, with the fewest dice, then the smallest, then no hit."""
        found: dict[int, Self] = {}
        reached = list(self._onward(point))
        for each in reached:
            reached += each._onward(each.moves[-1].end)
        reached.sort(key=lambda each: (len(each.made), -sum(each.left), len(each.hits)))
        for each in reached:
            found.setdefault(each.moves[-1].end, each)
        return found

    def moved(self, move: Move) -> Self:
        if found := self.landings(move.start).get(move.end):
            return found
        raise IllegalPlayError(self._why_illegal(move))

    def typed(self, text: str) -> Self:
        """The whole play, in any order. On the way it hits only for a star, or if it must."""
        moves, fresh = read_moves(text), replace(self, made=())
        is_open = not any(self._blocks >> move.end & 1 for move in moves)
        if is_open and all(OFF <= move.end < move.start <= BAR for move in moves):
            wanted, reached = after(self.start, moves), [fresh]
            named = set(hits_of(moves, self.opponent))
            while reached:
                ways = [e for e in reached if e.side == wanted and not e.left]
                if found := [each for each in ways if named <= set(each.hits)]:
                    return min(found, key=lambda each: abs(len(each.hits) - text.count("*")))
                further = (each for moving in reached for each in moving._onward())
                reached = list(
                    {(each.side, each._unplayed, each.hits): each for each in further}.values()
                )
        for move in sorted(moves, key=lambda move: (move.end == OFF, -move.start)):
            fresh = fresh.moved(move)
        return fresh.finished()

    def finished(self) -> Self:
        if self.left:
            raise IllegalPlayError(f"You have {_named(self.left)} still to play.")
        return self

    def _onward(self, point: int | None = None) -> Iterator[Self]:
        """As many pips must be played as can be, so a move that would give some up is illegal."""
        side, dice, blocks = self.side, self._unplayed, self._blocks
        for die in dict.fromkeys(dice):
            for move, moved in single_moves(side, die, blocks):
                if point in (None, move.start):
                    further = replace(self, made=(*self.made, (move, die)))
                    rest = _playable(moved, further._unplayed, blocks)
                    if die + rest == _playable(side, dice, blocks):
                        yield further

    def _why_illegal(self, move: Move) -> str:
        side, start, end = self.side, move.start, move.end
        if not (OFF < start <= BAR and side[start - 1]):
            place = "bar" if start == BAR else f"{start} point"
            return f"You have no checker to move from the {place}."
        if end >= start:
            return "Checkers move towards the 1 point."
        if not self.left:
            return "The whole roll has been played."
        if why := self._why_blocked(move):
            return why
        if end == OFF and sum(side[HOME:]) > (start > HOME):
            return "No checker can come off until all of them are home."
        if end == OFF and start < min(rearmost(side), min(self.left)):
            return (
                f"A {min(self.left)} cannot take a checker off the {start} point "
                f"while you have one on the {rearmost(side)} point."
            )
        distance = counted(start - end, "pip")
        return f"{written([move])} is {distance}, and you have {_named(self.left)} to play."

    def _why_blocked(self, move: Move) -> str:
        """Empty unless the opponent's checkers are the cause."""
        if self.side[BAR - 1] and move.start != BAR:
            return "You must enter from the bar first."
        if self.side[BAR - 1] > 1 and BAR - move.end > max(self.left):
            return "All your checkers on the bar must enter before one of them moves on."
        if self._blocks >> move.end & 1:
            return f"Your opponent holds your {move.end} point."
        if move.end not in replace(self, opponent=()).landings(move.start):
            return ""
        steps = (single_moves(self.side, die, self._blocks) for die in self.left)
        if any(move == each for moves in steps for each, _ in moves):
            return "You must play both dice if you can, or else the larger one."
        return f"Your opponent's points block the way of {written([move])}."


@lru_cache(maxsize=1024)
def _playable(side: Side, dice: tuple[int, ...], blocks: int) -> int:
    """The most pips of these dice that can be played."""
    if not (blocks and any(side)):
        return sum(dice)
    most = 0
    for place, die in enumerate(dice):
        for _, moved in single_moves(side, die, blocks):
            most = max(most, die + _playable(moved, dice[:place] + dice[place + 1 :], blocks))
            if most == sum(dice):
                return most
    return most


def _named(dice: tuple[int, ...]) -> str:
    if len(set(dice)) < len(dice):
        return f"{('two', 'three', 'four')[len(dice) - 2]} {dice[0]}s"
    return " and ".join(f"a {die}" for die in dice)
