"""A race's truth at other scores, and with more or fewer pips for the player not on roll."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product, takewhile
from typing import TYPE_CHECKING

from msgspec import Struct

from lasttake_core.backgammon.cube import EVERY_ACTION, CubeAction, best_action, cost
from lasttake_core.position import Position, Score, Situation
from lasttake_core.solver.truth import Truth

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
    from lasttake_core.analyser.nearby import NearbyRaces

    return NearbyRaces(situation.position, start or situation.position, FURTHEST)


def by_pip(situation: Situation, start: Position | None = None) -> list[AtCount]:
    """In order of the opponent's count, and wide enough to show the doubling window if it is near.

    `start` is the board that this one was stepped from, so that all its steps give one chart.
    """
    races, (roller, present) = nearby_races(situation, start), situation.position.pips

    def solved(count: int) -> AtCount:
        return AtCount((roller, count), races.truth(count, situation))

    def outwards(step: int) -> Iterator[AtCount]:
        counts = range(present + step, present + step * (FURTHEST + 1), step)
        beyond = 0
        for count in takewhile(races.counts.__contains__, counts):
            yield (found := solved(count))
            beyond += _is_past_window(found.truth, step)
            if beyond == BEYOND:
                return

    return [*reversed(list(outwards(-1))), solved(present), *outwards(1)]


def _is_past_window(truth: Truth, step: int) -> bool:
    return truth.double_take is None or (not is_take(truth) if step > 0 else is_too_early(truth))


def is_too_early(truth: Truth) -> bool:
    return best_action(truth) is CubeAction.NO_DOUBLE_TAKE


def is_take(truth: Truth) -> bool:
    return truth.taking_gain >= 0
