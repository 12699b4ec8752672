"""Pierre Viau's High Fives pip count, which builds on counts by Ballard, Sengoku and Zare."""

import dataclasses
from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from msgspec import Struct

from lasttake_core.formulas.adjusted import point_name
from lasttake_core.formulas.method import Method, MethodResult
from lasttake_core.formulas.working import Step, Steps, whose
from lasttake_core.position import Player, Side, Situation
from lasttake_core.wording import signed, summed

# A quadrant is known by its weight. The bar counts as a fifth one.
Quadrants = tuple[int, ...]
PLACES = {
    1: "own home board",
    2: "own outfield",
    3: "far outfield",
    4: "far home board",
    5: "bar",
}
BAR_WEIGHT = 5
OUTFIELDS = (2, 3)
# The outfields are adjusted together, as their offsets so often cancel. The bar has none.
GROUPS: tuple[Quadrants, ...] = ((1,), OUTFIELDS, (4,))


class Cancelling(Struct, frozen=True):
    """`pairs` counts the checkers that cancel between two points; `left` is the rest, by point.

    Checkers on a reference point have no offset, and are in neither.
    """

    pairs: dict[tuple[int, int], int]
    left: dict[int, int]


def weight(point: int) -> int:
    return (point + 5) // 6


def reference_point(quadrant: int) -> int:
    return 5 * quadrant


def offset(point: int) -> int:
    return point - reference_point(weight(point))


def stacks(side: Side, quadrants: Quadrants) -> dict[int, int]:
    """The checkers on each occupied point of these quadrants."""
    return {
        point: count for point, count in enumerate(side, 1) if count and weight(point) in quadrants
    }


def checkers_in(side: Side, quadrant: int) -> int:
    return sum(stacks(side, (quadrant,)).values())


def weighted_sum(side: Side) -> int:
    return sum(weight(point) * count for point, count in enumerate(side, 1))


def rough_count(side: Side) -> int:
    return 5 * weighted_sum(side)


def adjustment(side: Side, quadrants: Quadrants = tuple(PLACES)) -> int:
    return sum(offset(point) * count for point, count in stacks(side, quadrants).items())


def cancel(side: Side, quadrants: Quadrants) -> Cancelling:
    """Pairs off opposite offsets, inside a quadrant first, since those are easiest to see."""
    left = Counter({point: n for point, n in stacks(side, quadrants).items() if offset(point)})
    pairs = {}
    for low, high in sorted(combinations(left, 2), key=lambda two: weight(two[1]) - weight(two[0])):
        if offset(low) == -offset(high) and (count := min(left[low], left[high])):
            pairs[low, high] = count
            left.subtract({low: count, high: count})
    return Cancelling(pairs, dict(+left))


def place(quadrants: Quadrants) -> str:
    return "two outfields" if quadrants == OUTFIELDS else PLACES[quadrants[0]]


def weighted_sum_step(side: Side, label: str = "Weighted sum") -> Step:
    counts = {quadrant: checkers_in(side, quadrant) for quadrant in PLACES}
    terms = [f"{count} × {quadrant}" for quadrant, count in counts.items() if count]
    return Step(label, weighted_sum(side), " + ".join(terms), id="high-fives.weighted-sum")


def rough_steps(side: Side) -> Steps:
    rough = Step(
        "Rough count", rough_count(side), f"{weighted_sum(side)} × 5", id="high-fives.rough-count"
    )
    return weighted_sum_step(side), rough


def stack_steps(side: Side, quadrants: Quadrants) -> Steps:
    """What is left on each point once the pairs have cancelled."""
    cancelling = cancel(side, quadrants)
    paired = {point for pair in cancelling.pairs for point in pair}
    return tuple(
        Step(
            f"Sum of the offsets {'left ' if point in paired else ''}on the {point_name(point)}",
            count * offset(point),
            f"{count} × {signed(offset(point))}",
            id="high-fives.offsets",
        )
        for point, count in cancelling.left.items()
    )


def adjustment_step(side: Side, quadrants: Quadrants) -> Step:
    cancelling = cancel(side, quadrants)
    working = summed(*(offset(point) * count for point, count in cancelling.left.items()))
    if len(cancelling.left) == 1:
        ((point, count),) = cancelling.left.items()
        working = f"{count} × {signed(offset(point))}"
    if pairs := sum(cancelling.pairs.values()):
        cancelled = "1 pair cancels" if pairs == 1 else f"{pairs} pairs cancel"
        working = f"{cancelled}, leaving {working or 'nothing'}"
    return Step(
        f"Adjustment, {place(quadrants)}",
        adjustment(side, quadrants),
        working,
        id=_adjustment_id(cancelling),
    )


def _adjustment_id(cancelling: Cancelling) -> str:
    if any(weight(low) != weight(high) for low, high in cancelling.pairs):
        return "high-fives.cancel-across"
    return "high-fives.cancel-inside" if cancelling.pairs else "high-fives.adjustment"


def count_steps(side: Side) -> Steps:
    adjustments = [adjustment_step(side, group) for group in GROUPS if stacks(side, group)]
    terms = [rough_count(side), *(float(step.value) for step in adjustments)]
    return (
        *rough_steps(side),
        *adjustments,
        Step("Pip count", sum(terms), summed(*terms), id="high-fives.count"),
    )


def brief_steps(side: Side, whose: str) -> Steps:
    """The count in two lines, for working that has more to get through."""
    terms = [rough_count(side), *(adjustment(side, group) for group in GROUPS)]
    return (
        weighted_sum_step(side, f"{whose} weighted sum"),
        Step(f"{whose} count", sum(terms), summed(*filter(None, terms)), id="high-fives.count"),
    )


def _on_board(situation: Situation, _you: Player | None) -> MethodResult:
    race = situation.position
    steps = (
        *_named_steps(race.roller, Player.ROLLER),
        *_named_steps(race.opponent, Player.OPPONENT),
    )
    figures = dict(zip(("roller", "opponent"), race.pips, strict=True))
    return MethodResult(METHOD, steps, figures, finding="{} against {}".format(*race.pips))


def _named_steps(side: Side, player: Player) -> Iterator[Step]:
    """The whole count, with each step saying whose it is."""
    adjustments = (f"adjustment, {place(group)}" for group in GROUPS if stacks(side, group))
    names = ("weighted sum", "rough count", *adjustments, "pip count")
    for step, name in zip(count_steps(side), names, strict=True):
        yield dataclasses.replace(step, label=f"{whose(player, None)} {name}")


METHOD = Method("high_fives", "High Fives", "High Fives", on_board=_on_board)
