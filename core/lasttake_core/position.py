"""The frozen values that everything shares. A position is seen from the player on roll."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

import msgspec

from lasttake_core.errors import LastTakeError

CHECKERS = 15
HYPERGAMMON_CHECKERS = 3
BAR = 25
AVERAGE_ROLL = 49 / 6

# One player's 25 counts in their own numbering: index 0 is the ace point and 24 the bar.
# Checkers borne off are the ones that are missing.
Side = tuple[int, ...]


class Value(msgspec.Struct, frozen=True, omit_defaults=True):
    """The base of what is stored as JSON: cards and races. Tags and field names are part of the
    data format, so add fields with defaults, and pin a field's name before renaming it."""


class Player(StrEnum):
    ROLLER = "roller"
    OPPONENT = "opponent"

    @property
    def other(self) -> "Player":
        return Player.OPPONENT if self is Player.ROLLER else Player.ROLLER


class IllegalPositionError(LastTakeError, ValueError):
    """The checkers, cube or score could not occur in a game."""


def side_of(*counts: int) -> Side:
    """A side from its counts, starting at the ace point; the points left out are empty."""
    return (*counts, *[0] * (BAR - len(counts)))


def side_on(*points: int) -> Side:
    """A side with one checker on each point named; 25 is the bar."""
    return tuple(points.count(point) for point in range(1, BAR + 1))


def points_of(side: Side) -> tuple[int, ...]:
    """The point of each checker, lowest first."""
    return tuple(point for point, count in enumerate(side, 1) for _ in range(count))


def pip_count(side: Side) -> int:
    return sum(point * count for point, count in enumerate(side, 1))


def rearmost(side: Side) -> int:
    """The highest occupied point, or 0 when every checker is off."""
    return next((point for point in range(BAR, 0, -1) if side[point - 1]), 0)


@dataclass(frozen=True, slots=True)
class Position:
    """The checkers of a game in progress."""

    roller: Side
    opponent: Side

    def __post_init__(self) -> None:
        for name, side in (("player on roll", self.roller), ("opponent", self.opponent)):
            if len(side) != BAR or min(side) < 0:
                raise IllegalPositionError(f"The {name} needs 25 counts, none of them negative.")
            if sum(side) > CHECKERS:
                raise IllegalPositionError(f"The {name} has {sum(side)} checkers, more than 15.")
            if not any(side):
                raise IllegalPositionError(f"The {name} has no checkers left: the game is over.")
        for point in range(1, BAR):
            if self.roller[point - 1] and self.opponent[BAR - 1 - point]:
                raise IllegalPositionError(f"Both players have checkers on the {point} point.")

    @property
    def pips(self) -> tuple[int, int]:
        return pip_count(self.roller), pip_count(self.opponent)

    @property
    def has_contact(self) -> bool:
        return rearmost(self.roller) + rearmost(self.opponent) >= BAR

    def swapped(self) -> Self:
        return type(self)(self.opponent, self.roller)


_OPENING_SIDE = side_on(*[24] * 2, *[13] * 5, *[8] * 3, *[6] * 5)
OPENING = Position(_OPENING_SIDE, _OPENING_SIDE)


class Owner(StrEnum):
    CENTRE = "centre"
    ROLLER = "roller"
    OPPONENT = "opponent"

    def swapped(self) -> "Owner":
        return {Owner.ROLLER: Owner.OPPONENT, Owner.OPPONENT: Owner.ROLLER}.get(self, self)


@dataclass(frozen=True, slots=True)
class Score:
    """The points that each player still needs. One away outside `crawford` is post-Crawford."""

    away: tuple[int, int]
    crawford: bool = False
    # Only the way the score is written depends on the length. 0 means the shortest that fits.
    length: int = field(default=0, compare=False)

    def __post_init__(self) -> None:
        if min(self.away) < 1:
            raise IllegalPositionError("A score has reached the match length: the match is over.")
        if self.crawford and min(self.away) != 1:
            raise IllegalPositionError("In the Crawford game one player must be one point away.")
        object.__setattr__(self, "length", max(self.length, *self.away))

    @property
    def points(self) -> tuple[int, int]:
        """Points won so far, the roller's first."""
        return self.length - self.away[0], self.length - self.away[1]

    def swapped(self) -> Self:
        return type(self)((self.away[1], self.away[0]), self.crawford, self.length)


@dataclass(frozen=True, slots=True)
class Situation:
    """All that a cube decision depends on. Without a score, the game is for money."""

    position: Position
    cube: int = 1
    owner: Owner = Owner.CENTRE
    score: Score | None = None
    jacoby: bool = False
    # For money: the player doubled may double again at once, and keep the cube.
    beavers: bool = False
    # The highest that the cube may go.
    cube_limit: int | None = None

    def __post_init__(self) -> None:
        if self.cube < 1 or self.cube & (self.cube - 1):
            raise IllegalPositionError(f"A cube cannot show {self.cube}.")

    @property
    def is_redouble(self) -> bool:
        """Whether the roller owns the cube."""
        return self.owner is Owner.ROLLER

    @property
    def may_turn_cube(self) -> bool:
        """Whether the rules let the roller double, even with nothing to gain."""
        is_crawford = self.score is not None and self.score.crawford
        return self.owner is not Owner.OPPONENT and not is_crawford and self.has_room_for(2)

    @property
    def may_double(self) -> bool:
        """Whether the roller has the cube to turn, and anything to gain by turning it."""
        return self.may_turn_cube and (self.score is None or self.cube < self.score.away[0])

    @property
    def may_beaver(self) -> bool:
        """Whether the opponent could, if doubled now."""
        return self.beavers and self.score is None and self.may_double and self.has_room_for(4)

    def has_room_for(self, times: int) -> bool:
        """Whether the limit lets the cube go to this many times its value."""
        return self.cube_limit is None or times * self.cube <= self.cube_limit

    def swapped(self) -> Self:
        score = self.score and self.score.swapped()
        return replace(
            self, position=self.position.swapped(), owner=self.owner.swapped(), score=score
        )


def near_limit(cube: int, limit: int | None) -> int | None:
    """The limit, if it can matter. One with room for four more doubles is as good as none."""
    return limit if limit and limit < 16 * cube else None


class Stakes(StrEnum):
    """What games are played for: in a learner's goal, or in a drill. The values are stored."""

    ANY = "any"
    MONEY = "money"
    MATCH = "match"
