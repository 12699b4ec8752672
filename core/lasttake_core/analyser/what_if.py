"""A race's truth at other scores, and with more or fewer pips for the player not on roll."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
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
_BEYOND = 4
_LONGEST_UNEVEN = 65

Away = tuple[int, int]


class AtCount(Struct, frozen=True):
    pips: tuple[int, int]
    truth: Truth


class Edges(Struct, frozen=True):
    """The opponent's counts at the first double and the last take. None where none is in reach."""

    double_from: int | None = None
    take_until: int | None = None

    @property
    def figures(self) -> tuple[str, str]:
        return str(self.double_from or "–"), str(self.take_until or "–")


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


def _nearby(situation: Situation, start: Position | None) -> "NearbyRaces":
    from lasttake_core.analyser.nearby import NearbyRaces

    return NearbyRaces(situation.position, start or situation.position, FURTHEST)


def by_pip(situation: Situation, start: Position | None = None) -> list[AtCount]:
    """In order of the opponent's count, and wide enough to show the doubling window if it is near.

    `start` is the board that this one was stepped from, so that all its steps give one chart.
    """
    races, (roller, present) = _nearby(situation, start), situation.position.pips

    def solved(count: int) -> AtCount:
        return AtCount((roller, count), races.truth(count, situation))

    def outwards(step: int) -> Iterator[AtCount]:
        counts = range(present + step, present + step * (FURTHEST + 1), step)
        beyond = 0
        for count in takewhile(races.counts.__contains__, counts):
            yield (found := solved(count))
            beyond += _is_past_window(found.truth, step)
            if beyond == _BEYOND:
                return

    return [*reversed(list(outwards(-1))), solved(present), *outwards(1)]


def _is_past_window(truth: Truth, step: int) -> bool:
    return truth.double_take is None or (not _is_take(truth) if step > 0 else _is_too_early(truth))


def _is_too_early(truth: Truth) -> bool:
    return best_action(truth) is CubeAction.NO_DOUBLE_TAKE


def _is_take(truth: Truth) -> bool:
    return truth.taking_gain >= 0


def edges_of(counts: Sequence[AtCount]) -> Edges:
    """Of what `by_pip` gives."""
    truths = {each.pips[1]: each.truth for each in counts}
    low, high = min(truths), max(truths)
    last_hold = max((pips for pips in truths if _is_too_early(truths[pips])), default=low - 1)
    last_take = max((pips for pips in truths if _is_take(truths[pips])), default=low - 1)
    return _edges(range(low, high + 1), last_hold, last_take, truths.__getitem__)


def _edges(counts: range, last_hold: int, last_take: int, truth: Callable[[int], Truth]) -> Edges:
    """An edge is known only where the counts on both sides of it are."""
    inside = counts[:-1]
    doubles = last_hold in inside and best_action(truth(last_hold + 1)) is not CubeAction.TOO_GOOD
    return Edges(last_hold + 1 if doubles else None, last_take if last_take in inside else None)


def edges_by_score(
    situation: Situation, scores: Iterable[Away], start: Position | None = None
) -> dict[Away, Edges]:
    """What `by_pip` would give at each score. Each search sets out from the score before it."""
    races, found = _nearby(situation, start), {}
    last_hold = last_take = situation.position.pips[1]
    for away in scores:
        stakes = at_score(situation, away)
        if not stakes.may_double:
            found[away] = Edges()
            continue
        truth = cache(partial(races.rough_truth, stakes=stakes))
        last_take = _last(races.counts, last_take, truth, _is_take)
        last_hold = _last(races.counts, min(last_hold, last_take), truth, _is_too_early)
        found[away] = _edges(races.counts, last_hold, last_take, truth)
    return found


def _last(
    counts: range, guess: int, truth: Callable[[int], Truth], holds: Callable[[Truth], bool]
) -> int:
    """The last count at which this holds, or one short of them all. Strides grow from the guess."""
    near = min(max(guess, counts[0]), counts[-1])
    is_below = holds(truth(near))
    stride = 1 if is_below else -1
    while near + stride in counts and holds(truth(near + stride)) == is_below:
        near, stride = near + stride, 2 * stride
    low, high = sorted((near, near + stride))
    between = range(max(low + 1, counts[0]), min(high, counts.stop))
    last = between.start - 1 + bisect_left(between, True, key=lambda n: not holds(truth(n)))
    # In a short race a pip can change the shape, and bring back the verdict from before the edge.
    further = counts[last + 1 - counts.start :][:_BEYOND] if last < _LONGEST_UNEVEN else ()
    again = [count for count in further if holds(truth(count))]
    return _last(counts, again[-1], truth, holds) if again else last


def window_in_words(counts: Sequence[AtCount], situation: Situation) -> str:
    """Such as "A double from 81, a take until 86"."""
    actions = {each.pips[1]: action for each in counts if (action := best_action(each.truth))}
    if not actions:
        return "No double is possible"
    low, high, owned = min(actions), max(actions), situation.is_redouble
    if len(set(actions.values())) == 1:
        return f"“{actions[low].label(redouble=owned)}” all the way from {low} to {high}"

    edges, double = edges_of(counts), "redouble" if owned else "double"
    if edges.double_from:
        doubling = f"A {double} from {edges.double_from}"
    elif actions[low] is CubeAction.NO_DOUBLE_TAKE:
        doubling = f"Never a {double}"
    else:
        doubling = f"A {double} even at {low}"
    if edges.take_until:
        taking = f"a take until {edges.take_until}"
    else:
        taking = f"a take even at {high}" if _is_take(counts[-1].truth) else f"a pass even at {low}"
    too_good = [pips for pips, action in actions.items() if action is CubeAction.TOO_GOOD]
    return ", ".join((doubling, taking, *(f"too good from {pips}" for pips in too_good[:1])))
