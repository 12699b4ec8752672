"""What a match file holds for a student of races."""

import datetime
from dataclasses import dataclass, field

from lasttake_core.position import Side, Situation


@dataclass(frozen=True, slots=True)
class RaceTurn:
    """A turn of a race, or of `Match.with_contact`. A double and the roll after it are one turn."""

    game: int  # Counted from 1.
    player: int  # The roller, as an index into `Match.players`.
    situation: Situation  # With the cube as it stood before any double.
    doubled: bool = False
    taken: bool | None = None  # None without a double, or where the record ends before the reply.
    # The two dice, the higher first, and the roller's checkers after them. None where the record
    # has no play. A turn is the same turn with or without them.
    dice: tuple[int, int] | None = field(default=None, compare=False)
    after: Side | None = field(default=None, compare=False)
    # The highest that the cube could go, where the rules or the record limit it.
    cube_limit: int | None = field(default=None, compare=False)
    had_cube_decision: bool = field(default=True, compare=False)
    # Whether the rules allowed a beaver, and whether the reply was one. Not every format says.
    beavers: bool = field(default=False, compare=False)
    beavered: bool = field(default=False, compare=False)
    # With the cube as it stood when the dice were played, if a double had changed it.
    after_double: Situation | None = field(default=None, compare=False)
    # Above 1 after automatic doubles, which not every format records.
    opening_cube: int = field(default=1, compare=False)


@dataclass(frozen=True, slots=True)
class SkippedGame:
    """A game that could not be read to its end. As a string, it is a sentence for the player."""

    game: int
    line: int | None  # Binary files have no lines.
    cause: str

    def __str__(self) -> str:
        where = "" if self.line is None else f", line {self.line}"
        return f"Game {self.game}{where}: {self.cause}"


@dataclass(frozen=True, slots=True)
class Match:
    """The order of `players` is the file's, and can differ between formats of one match."""

    players: tuple[str, str]
    length: int  # 0 for money play.
    games: int  # The skipped ones included.
    races: tuple[RaceTurn, ...]
    skipped: tuple[SkippedGame, ...] = ()
    date: datetime.date | None = field(default=None, compare=False)
    # Nobody doubles in it, and its format cannot say whether the cube was in use.
    may_be_cubeless: bool = field(default=False, compare=False)
    # Turns in holding games and against closed boards, where the cube is still about the race.
    with_contact: tuple[RaceTurn, ...] = field(default=(), compare=False)
