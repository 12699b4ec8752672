"""The edges of the doubling window, in pips: the first double, and the last take."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

from msgspec import Struct

from lasttake_core.analyser.what_if import (
    BEYOND,
    AtCount,
    Away,
    at_score,
    is_take,
    is_too_early,
    nearby_races,
)
from lasttake_core.backgammon.cube import CubeAction, best_action
from lasttake_core.backgammon.truth import Truth
from lasttake_core.position import Position, Situation

# Below this count a pip can change the shape, and bring back the verdict from before an edge.
_LONGEST_UNEVEN = 65


class Edges(Struct, frozen=True):
    """The opponent's counts at the first double and the last take. None where none is in reach."""

    double_from: int | None = None
    take_until: int | None = None

    @property
    def figures(self) -> tuple[str, str]:
        return str(self.double_from or "–"), str(self.take_until or "–")


def edges_of(counts: Sequence[AtCount]) -> Edges:
    """Of what `by_pip` gives."""
    truths = {each.pips[1]: each.truth for each in counts}
    low, high = min(truths), max(truths)
    last_hold = max((pips for pips in truths if is_too_early(truths[pips])), default=low - 1)
    last_take = max((pips for pips in truths if is_take(truths[pips])), default=low - 1)
    return _edges(range(low, high + 1), last_hold, last_take, truths.__getitem__)


def _edges(counts: range, last_hold: int, last_take: int, truth: Callable[[int], Truth]) -> Edges:
    """An edge is known only where the counts on both sides of it are."""
    inside = counts[:-1]
    doubles = last_hold in inside and best_action(truth(last_hold + 1)) is not CubeAction.TOO_GOOD
    return Edges(last_hold + 1 if doubles else None, last_take if last_take in inside else None)


def edges_by_score(
    situation: Situation,
    scores: Iterable[Away],
    start: Position | None = None,
    near: Edges | None = None,
) -> dict[Away, Edges]:
    """What `by_pip` would give at each score.

    Each search sets out from the edges before it, and the first from those that are `near`.
    """
    races, found = nearby_races(situation, start), {}
    present = situation.position.pips[1]
    last_take = (near and near.take_until) or present
    last_hold = ((near and near.double_from) or present + 1) - 1
    for away in scores:
        stakes = at_score(situation, away)
        if not stakes.may_double:
            found[away] = Edges()
            continue
        truth = cache(partial(races.rough_truth, stakes=stakes))
        last_take = _last(races.counts, last_take, truth, is_take)
        last_hold = _last(races.counts, min(last_hold, last_take), truth, is_too_early)
        found[away] = _edges(races.counts, last_hold, last_take, truth)
    return found


def _last(
    counts: range, guess: int, truth: Callable[[int], Truth], holds: Callable[[Truth], bool]
) -> int:
    """The last count at which this holds, or one short of them all. Strides grow from the guess."""
    near = min(max(guess, counts[0]), counts[-1])
    is_below = holds(truth(near))
    stride = 1 if is_below else -1
    end = counts[-1 if is_below else 0]
    while near + stride in counts and holds(truth(near + stride)) == is_below:
        near, stride = near + stride, 2 * stride
        # In a rout there is no edge, which the far end shows at once.
        if abs(stride) > 2 and holds(truth(end)) == is_below:
            return end if is_below else end - 1
    low, high = sorted((near, near + stride))
    between = range(max(low + 1, counts[0]), min(high, counts.stop))
    last = between.start - 1 + bisect_left(between, True, key=lambda n: not holds(truth(n)))
    further = (
        counts[last + 1 - counts.start :][:BEYOND] if counts.start <= last < _LONGEST_UNEVEN else ()
    )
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
        taking = f"a take even at {high}" if is_take(counts[-1].truth) else f"a pass even at {low}"
    too_good = [pips for pips, action in actions.items() if action is CubeAction.TOO_GOOD]
    return ", ".join((doubling, taking, *(f"too good from {pips}" for pips in too_good[:1])))
