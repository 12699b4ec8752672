"""What a player can do with races against the solver. Solving is left to the caller."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from random import Random

from msgspec.structs import replace

from lasttake_core.backgammon.setup import Setup
from lasttake_core.errors import StorageError
from lasttake_core.play import referee
from lasttake_core.play.referee import RaceRecord
from lasttake_core.play.rules import opening
from lasttake_core.solver.limits import check_solvable
from lasttake_core.store.races import PastRace, RaceTotals
from lasttake_core.study.learner import Learner
from lasttake_core.study.tickets import new_seed

LISTED = 30


class Races:
    def __init__(self, learner: Learner, rng: Random) -> None:
        self._learner, self._stored, self._rng = learner, learner.store.races, rng

    def opening(self, away: tuple[int, int] | None) -> Setup:
        return replace(
            opening(self._rng, away), beavers=self._learner.settings.beavers and not away
        )

    def starter(self, setup: Setup, *, is_replay: bool = False) -> Callable[[], RaceRecord]:
        """A job for the worker. A race that is in play is closed as it stands."""
        check_solvable(setup.situation())
        if (unfinished := self.in_play()) and any(each.by_hand for each in unfinished.entries):
            self._stored.close(unfinished.gone_on(), self._learner.clock(), self._learner.today)
        cube_only = self._learner.settings.cube_only
        return partial(
            referee.begin, setup, new_seed(self._rng), cube_only=cube_only, is_replay=is_replay
        )

    def in_play(self) -> RaceRecord | None:
        """One that cannot be read must not stand in the way of the next."""
        with suppress(StorageError):
            return self._stored.in_play()
        return None

    def save(self, record: RaceRecord) -> None:
        """On return it is on disk."""
        self._learner.refresh()
        if record.is_over:
            self._stored.close(record, self._learner.clock(), self._learner.today)
        else:
            self._stored.hold(record)

    def latest(self) -> list[PastRace]:
        return self._stored.latest(LISTED)

    def totals(self) -> RaceTotals:
        return self._stored.totals(date.min)
