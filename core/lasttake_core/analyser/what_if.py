"""The truth at other scores, and with more or fewer pips for the player not on roll."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import count as counting
from itertools import product, takewhile
from typing import TYPE_CHECKING, Self

from msgspec import Struct, structs

from lasttake_core.analyser.holding_steps import NearbyHoldings
from lasttake_core.backgammon.cube import EVERY_ACTION, CubeAction, best_action, cost
from lasttake_core.backgammon.truth import Truth
from lasttake_core.position import Position, Score, Situation

if TYPE_CHECKING:
    from lasttake_core.analyser.nearby import NearbyRaces

GRID_AWAY = 11
# The pips that are looked at on either side of the present count.
FURTHEST = 25
# Those that are shown beyond each edge of the window.
BEYOND = 4

Away = tuple[int, int]


class AtCount(Struct, frozen=True):
    pips: tuple[int, int]
    truth: Truth


def at_score(situation: Situation, away: Away) -> Situation:
    return replace(situation, score=Score(away), jacoby=False)


def by_score(situation: Situation, longest: int = GRID_AWAY) -> dict[Away, Truth]:
    """With this cube, from 2-away each. The sides are followed once for all of them."""
    # Only the worker solves, so the window is spared numpy.
    import numpy as np

    from lasttake_core.solver.race import follow

    race = follow(situation)
    scores = product(span := range(2, longest + 1), span)
    return {away: race.truth(at_score(situation, away), np.float32) for away in scores}


def margin(truth: Truth) -> float:
    """The least that a wrong whole action loses."""
    best = best_action(truth)
    return min(cost(action, truth) for action in EVERY_ACTION if action is not best)


def nearby_races(situation: Situation, start: Position | None) -> "NearbyRaces":
    return _nearby_races(situation.position, start or situation.position)


@lru_cache(maxsize=1)
def _nearby_races(race: Position, start: Position) -> "NearbyRaces":
    """The chart and every row of the grid follow the same counts."""
    from lasttake_core.analyser.nearby import NearbyRaces

    return NearbyRaces(race, start, FURTHEST)


def by_pip(situation: Situation, start: Position | None = None) -> list[AtCount]:
    """In order of the opponent's count, and wide enough to show the doubling window if it is near.

    It is for a race or a holding game. `start` is the board that this one was stepped from, so that
    all its steps give one chart.
    """
    run = PipRun(situation, start)
    while not run.counts:
        run = run.with_more()
    return list(run.counts)


class PipRun(Struct, frozen=True):
    """`by_pip` a part at a time, since the engine takes a tenth of a second over each count."""

    situation: Situation
    start: Position | None = None
    # By the opponent's count. It may begin with those of the same chart about another count.
    known: Mapping[int, Truth] = {}
    # Empty until all are known.
    counts: tuple[AtCount, ...] = ()

    def with_more(self) -> Self:
        """A job for the worker: the whole of a race, or one count of a holding game."""
        situation, known = self.situation, dict(self.known)
        position = situation.position
        roller, present = position.pips
        boards = (
            NearbyHoldings(position, self.start or position, FURTHEST)
            if position.has_contact
            else nearby_races(situation, self.start)
        )
        shown = set()
        for step in (-1, 1):
            beyond = 0
            for count in takewhile(boards.counts.__contains__, counting(present, step)):
                if count not in known:
                    if position.has_contact and len(known) > len(self.known):
                        return structs.replace(self, known=known)
                    known[count] = boards.truth(count, situation)
                shown.add(count)
                beyond += count != present and _is_past_window(known[count], step)
                if beyond == BEYOND:
                    break
        counts = tuple(AtCount((roller, count), known[count]) for count in sorted(shown))
        return structs.replace(self, known=known, counts=counts)


def _is_past_window(truth: Truth, step: int) -> bool:
    return truth.double_take is None or (not is_take(truth) if step > 0 else is_too_early(truth))


def is_too_early(truth: Truth) -> bool:
    return best_action(truth) is CubeAction.NO_DOUBLE_TAKE


def is_take(truth: Truth) -> bool:
    return truth.taking_gain >= 0
