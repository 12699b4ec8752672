"""A race's truth at other scores, and with more or fewer pips for the player not on roll."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product, takewhile

from msgspec import Struct

from lasttake_core.analyser.pip_steps import opponents
from lasttake_core.backgammon.cube import EVERY_ACTION, HALVES, CubeAction, best_action, cost
from lasttake_core.position import Position, Score, Side, Situation, pip_count
from lasttake_core.solver.truth import Truth

GRID_AWAY = 9
# The pips that are shown on either side of the present count, and beyond each edge of the window.
_BEYOND, _FURTHEST = 4, 25

Away = tuple[int, int]


class AtCount(Struct, frozen=True):
    pips: tuple[int, int]
    truth: Truth


def by_score(situation: Situation, longest: int = GRID_AWAY) -> dict[Away, Truth]:
    """With this cube, from 2-away each. The sides are followed once for all of them."""
    # Only the worker solves, so the window is spared numpy.
    import numpy as np

    from lasttake_core.solver.race import follow

    race = follow(situation)
    return {
        (roller, opponent): race.truth(
            replace(situation, score=Score((roller, opponent)), jacoby=False), np.float32
        )
        for roller, opponent in product(range(2, longest + 1), repeat=2)
    }


def margin(truth: Truth) -> float:
    """The least that a wrong whole action loses."""
    best = best_action(truth)
    return min(cost(action, truth) for action in EVERY_ACTION if action is not best)


def by_pip(situation: Situation, start: Position | None = None) -> list[AtCount]:
    """In order of the opponent's count, and wide enough to show the doubling window if it is near.

    `start` is the board that this one was stepped from, so that all its steps give one chart.
    """
    from lasttake_core.solver.race import Race, Runner

    start, present = start or situation.position, situation.position.pips[1]
    roller = Runner(situation.position.roller)
    reach = abs(present - start.pips[1]) + _FURTHEST
    fewer, more = (list(islice(opponents(start, step), reach)) for step in (-1, 1))
    sides = {pip_count(side): side for side in (*fewer, start.opponent, *more)}

    def solved(side: Side) -> AtCount:
        pips = situation.position.pips[0], pip_count(side)
        return AtCount(pips, Race(roller, Runner(side)).truth(situation))

    def outwards(step: int) -> Iterator[AtCount]:
        counts = range(present + step, present + step * (_FURTHEST + 1), step)
        beyond = 0
        for count in takewhile(sides.__contains__, counts):
            yield (found := solved(sides[count]))
            beyond += _is_past_window(found.truth, step)
            if beyond == _BEYOND:
                return

    return [*reversed(list(outwards(-1))), solved(situation.position.opponent), *outwards(1)]


def _is_past_window(truth: Truth, step: int) -> bool:
    if truth.double_take is None:
        return True
    return truth.taking_gain < 0 if step > 0 else best_action(truth) is CubeAction.NO_DOUBLE_TAKE


def window_in_words(counts: Sequence[AtCount], situation: Situation) -> str:
    """Such as "A double from 81, a take until 86"."""
    actions = {each.pips[1]: action for each in counts if (action := best_action(each.truth))}
    if not actions:
        return "No double is possible"
    low, high, owned = min(actions), max(actions), situation.is_redouble
    if len(set(actions.values())) == 1:
        return f"“{actions[low].label(redouble=owned)}” all the way from {low} to {high}"

    holds = [pips for pips, action in actions.items() if action is CubeAction.NO_DOUBLE_TAKE]
    takes = [pips for pips, action in actions.items() if CubeAction.TAKE in HALVES[action]]
    if holds:
        doubling = ("A double from {}", "A redouble from {}")[owned].format(max(holds) + 1)
    else:
        doubling = ("A double even at {}", "A redouble even at {}")[owned].format(low)
    if not takes:
        taking = f"a pass even at {low}"
    else:
        taking = f"a take even at {high}" if high in takes else f"a take until {max(takes)}"
    too_good = [pips for pips, action in actions.items() if action is CubeAction.TOO_GOOD]
    return ", ".join((doubling, taking, *(f"too good from {pips}" for pips in too_good[:1])))
