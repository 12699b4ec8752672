"""Gathers the games of a file into a match, so that a damaged game costs only itself."""

from collections.abc import Iterator
from contextlib import contextmanager

from lasttake_core.errors import CancelledError
from lasttake_core.notation.errors import DamagedMatchError, TooLargeError
from lasttake_core.notation.limits import MAX_GAMES, MAX_NAME_CHARACTERS
from lasttake_core.notation.match import Match, RaceTurn, SkippedGame
from lasttake_core.notation.replay import DamagedGameError, Replay
from lasttake_core.position import IllegalPositionError
from lasttake_core.work import Cancelled, never

CUT_OFF = "The record is cut off before the end of the game."


class UnreadableRestError(DamagedGameError):
    """The game is sound so far, and its races up to here are kept."""


class MatchBuilder:
    def __init__(self, cancelled: Cancelled = never) -> None:
        self._cancelled = cancelled
        self._players: tuple[str, str] | None = None
        self._length = 0
        self._is_another_match = False
        self._games = 0
        self._races: list[RaceTurn] = []
        self._skipped: list[SkippedGame] = []

    def describe(self, names: tuple[str, str], length: int, *, opens_match: bool = False) -> None:
        """The first description stands. Further matches are read if the players are the same."""
        players = _tidy(names[0]) or "Player 1", _tidy(names[1]) or "Player 2"
        if self._players is None:
            self._players, self._length = players, length
        elif opens_match:
            self._is_another_match = players != self._players
        if self._is_another_match:
            raise DamagedGameError("It is from another match. Give each match a file of its own.")

    @contextmanager
    def game(self) -> Iterator[Replay]:
        if self._cancelled():
            raise CancelledError
        self._games += 1
        if self._games > MAX_GAMES:
            raise TooLargeError(f"The file has more than {MAX_GAMES:,} games.")
        replay = Replay(self._games)
        try:
            yield replay
        except (DamagedGameError, IllegalPositionError) as error:
            self._skipped.append(SkippedGame(replay.game, replay.line, str(error)))
            if not isinstance(error, UnreadableRestError):
                return
        self._races += replay.races

    def finish(self) -> Match:
        if not self._games:
            raise DamagedMatchError("The match has no games in it.")
        if self._players is None or (len(self._skipped) == self._games and not self._races):
            raise DamagedMatchError(f"No game in the match can be read. {self._skipped[0]}")
        races, skipped = tuple(self._races), tuple(self._skipped)
        return Match(self._players, self._length, self._games, races, skipped)


def _tidy(name: str) -> str:
    # XG keeps an emoji as two surrogates, which no text file or database would accept.
    name = name.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    name = " ".join(name.split())[:MAX_NAME_CHARACTERS]
    return "".join(filter(str.isprintable, name)).strip()
