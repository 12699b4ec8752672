"""The ways in which a High Fives count goes wrong."""

from collections.abc import Iterator

from lasttake_core.cards.card import Slip
from lasttake_core.formulas import high_fives
from lasttake_core.formulas.high_fives import Quadrants
from lasttake_core.position import BAR, CHECKERS, Side, pip_count
from lasttake_core.text.numbers import signed

WRONG_SIDE = "Counted the wrong side"
_WRONG_SIGN = "Used a wrong sign"
_WRONG_WEIGHT = "Used a wrong weight"
_SIGNS = "Farther from home than the reference point is plus; nearer is minus."


def in_weights(side: Side, right: int, scale: int) -> Iterator[Slip]:
    """Mistakes in the weighted sum, where each unit of it moves the answer by `scale`."""
    home, near, far, farthest, bar = (high_fives.checkers_in(side, q) for q in high_fives.PLACES)
    on_bar = f"A checker on the bar has a weight of 5: that is {BAR} pips."
    order = "The weights run 1, 2, 3, 4 from that side's own home board."
    mistakes = (
        (-5 * bar, "Forgot the bar", on_bar),
        (-bar, _WRONG_WEIGHT, on_bar),
        (near - far, _WRONG_WEIGHT, f"The two outfields changed places. {order}"),
        (3 * (home - farthest) + near - far, _WRONG_WEIGHT, f"You began at the far end. {order}"),
        (-farthest, _WRONG_WEIGHT, "Checkers in the far home board have a weight of 4, not 3."),
        (-home, _WRONG_WEIGHT, "Checkers in their own home board have a weight of 1, not 0."),
        (CHECKERS - sum(side), "Counted checkers borne off", "A checker in the tray counts 0."),
    )
    for change, name, explanation in mistakes:
        yield Slip(right + scale * change, name, explanation)


def in_adjustment(side: Side, quadrants: Quadrants, right: int) -> Iterator[Slip]:
    """Mistakes in the adjustment of these quadrants, which is one part of the answer `right`."""
    stacks, total = high_fives.stacks(side, quadrants), high_fives.adjustment(side, quadrants)
    verdict = f"The adjustment ({high_fives.place(quadrants)}) is {signed(total)}."
    yield Slip(right - 2 * total, _WRONG_SIGN, f"{verdict} {_SIGNS}")
    once = sum(map(high_fives.offset, stacks))
    yield Slip(right - total + once, "Counted a stack once", f"Every checker counts. {verdict}")


def in_offsets(side: Side, quadrants: Quadrants) -> Iterator[Slip]:
    """For a card that asks for an adjustment alone."""
    stacks, right = high_fives.stacks(side, quadrants), high_fives.adjustment(side, quadrants)
    yield from in_adjustment(side, quadrants, right)
    unsigned = sum(abs(high_fives.offset(point)) * count for point, count in stacks.items())
    yield Slip(unsigned, _WRONG_SIGN, f"You added every offset. {_SIGNS}")
    points = " and ".join(str(high_fives.reference_point(quadrant)) for quadrant in quadrants)
    for shift in (-1, 1):
        mistaken = right + shift * sum(stacks.values())
        yield Slip(mistaken, "Measured from the wrong point", f"Measure from the {points}.")


def in_count(side: Side, other: Side) -> Iterator[Slip]:
    right, rough = pip_count(side), high_fives.rough_count(side)
    forgot_bar, *wrong_weights = in_weights(side, right, 5)
    yield forgot_bar
    yield Slip(pip_count(other), WRONG_SIDE, "That is the count of the other colour.")
    adjust = f"The rough count is {rough}, and the offsets come to {signed(right - rough)}."
    yield Slip(rough, "Stopped at the rough count", adjust)
    yield Slip(2 * rough - right, _WRONG_SIGN, f"{adjust} {_SIGNS}")
    for group in high_fives.GROUPS:
        yield next(in_adjustment(side, group, right))
    yield from wrong_weights
