"""Gathers the games of a file into a match, so that a fault costs only the rest of its game."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from lasttake_core.notation.errors import MAX_GAMES, DamagedMatchError, TooLargeError
from lasttake_core.notation.fields import Posed
from lasttake_core.notation.match import Match, RaceTurn, SkippedGame
from lasttake_core.notation.replay import DamagedGameError, Replay
from lasttake_core.notation.text import players_from
from lasttake_core.position import IllegalPositionError

CUT_OFF = "The record is cut off before the end of the game."


class MatchBuilder:
    def __init__(self) -> None:
        self._players: tuple[str, str] | None = None
        self._length = 0
        self._is_another_match = False
        self._games = 0
        self._races: list[RaceTurn] = []
        self._with_contact: list[RaceTurn] = []
        self._skipped: list[SkippedGame] = []
        self._posed: list[Posed] = []
        self.date: date | None = None
        self.may_be_cubeless = False

    def describe(self, names: tuple[str, str], length: int, *, opens_match: bool = False) -> None:
        """The first description stands. Further matches are read if the players are the same."""
        players = players_from(names)
        if self._players is None:
            self._players, self._length = players, length
        elif opens_match:
            self._is_another_match = players != self._players
        if self._is_another_match:
            raise DamagedGameError("It is from another match. Give each match a file of its own.")

    def expect(self, games: int) -> None:
        """Refuses too many before any is played through."""
        if games > MAX_GAMES:
            raise TooLargeError(f"The file has more than {MAX_GAMES:,} games.")

    @contextmanager
    def game(self) -> Iterator[Replay]:
        self._games += 1
        self.expect(self._games)
        replay = Replay(self._games)
        try:
            yield replay
        except (DamagedGameError, IllegalPositionError) as error:
            self._skipped.append(SkippedGame(replay.game, replay.line, str(error)))
        for turn in replay.turns:
            (self._with_contact if turn.situation.position.has_contact else self._races).append(
                turn
            )
        if replay.posed:
            self._posed.append(replay.posed)

    @property
    def positions(self) -> tuple[Posed, ...]:
        """Empty unless every game is a position that was set up and not played."""
        return tuple(self._posed) if len(self._posed) == self._games else ()

    def finish(self) -> Match:
        if not self._games:
            raise DamagedMatchError("The match has no games in it.")
        if self._players is None or (len(self._skipped) == self._games and not self._races):
            raise DamagedMatchError(f"No game in the match can be read. {self._skipped[0]}")
        races, skipped = tuple(self._races), tuple(self._skipped)
        about = self.date, self.may_be_cubeless, tuple(self._with_contact)
        return Match(self._players, self._length, self._games, races, skipped, *about)
