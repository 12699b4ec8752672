"""The ways in which a High Fives count goes wrong."""

from collections.abc import Iterator

from lasttake_core.cards.card import Slip
from lasttake_core.decks.shared.slips import CommonSlip, SlipId
from lasttake_core.formulas import high_fives
from lasttake_core.formulas.high_fives import Quadrants
from lasttake_core.position import CHECKERS, Side, pip_count
from lasttake_core.wording import signed

_SIGNS = "Farther from home than the reference point is plus; nearer is minus."


class HighFivesSlip(SlipId):
    WRONG_SIDE = "high-fives.wrong-side", "You counted the wrong side"
    WRONG_SIGN = "high-fives.wrong-sign", "You used a wrong sign"
    WRONG_WEIGHT = "high-fives.wrong-weight", "You used a wrong weight"
    FORGOT_BAR = "high-fives.forgot-bar", "You forgot the bar"
    COUNTED_STACK_ONCE = "high-fives.counted-stack-once", "You counted a stack once"
    MEASURED_FROM_WRONG_POINT = (
        "high-fives.measured-from-wrong-point",
        "You measured from the wrong point",
    )
    GAVE_ROUGH_COUNT = "high-fives.gave-rough-count", "You gave the rough count"
    STOPPED_AT_WEIGHTED_SUM = (
        "high-fives.stopped-at-weighted-sum",
        "You stopped at the weighted sum",
    )
    FORGOT_TO_HALVE = "high-fives.forgot-to-halve", "You forgot to halve"
    STOPPED_AT_ROUGH_COUNT = "high-fives.stopped-at-rough-count", "You stopped at the rough count"
    LEAD_TO_WRONG_SIDE = "high-fives.lead-to-wrong-side", "You gave the lead to the wrong side"


def in_weights(side: Side, right: int, scale: int) -> Iterator[Slip]:
    """Mistakes in the weighted sum, where each unit of it moves the answer by `scale`."""
    home, near, far, farthest, bar = (high_fives.checkers_in(side, q) for q in high_fives.PLACES)
    on_bar = "A checker on the bar has a weight of five."
    order = "The weights run from one to four, starting at that side's own home board."
    mistakes = (
        (-5 * bar, HighFivesSlip.FORGOT_BAR, on_bar),
        (-bar, HighFivesSlip.WRONG_WEIGHT, on_bar),
        (near - far, HighFivesSlip.WRONG_WEIGHT, f"The two outfields changed places. {order}"),
        (
            3 * (home - farthest) + near - far,
            HighFivesSlip.WRONG_WEIGHT,
            f"You began at the far end. {order}",
        ),
        (
            -farthest,
            HighFivesSlip.WRONG_WEIGHT,
            "Checkers in the far home board have a weight of four.",
        ),
        (
            -home,
            HighFivesSlip.WRONG_WEIGHT,
            "Checkers in their own home board have a weight of one.",
        ),
        (
            CHECKERS - sum(side),
            CommonSlip.COUNTED_CHECKERS_BORNE_OFF,
            "A checker in the tray counts nothing.",
        ),
    )
    for change, slip_id, explanation in mistakes:
        yield Slip(slip_id, right + scale * change, explanation)


def in_adjustment(side: Side, quadrants: Quadrants, right: int) -> Iterator[Slip]:
    """Mistakes in the adjustment of these quadrants, which is one part of the answer `right`."""
    stacks, total = high_fives.stacks(side, quadrants), high_fives.adjustment(side, quadrants)
    verdict = f"The adjustment ({high_fives.place(quadrants)}) is {signed(total)}."
    yield Slip(HighFivesSlip.WRONG_SIGN, right - 2 * total, f"{verdict} {_SIGNS}")
    once = sum(map(high_fives.offset, stacks))
    yield Slip(
        HighFivesSlip.COUNTED_STACK_ONCE, right - total + once, f"Every checker counts. {verdict}"
    )


def in_offsets(side: Side, quadrants: Quadrants) -> Iterator[Slip]:
    """For a card that asks for an adjustment alone."""
    stacks, right = high_fives.stacks(side, quadrants), high_fives.adjustment(side, quadrants)
    yield from in_adjustment(side, quadrants, right)
    unsigned = sum(abs(high_fives.offset(point)) * count for point, count in stacks.items())
    yield Slip(HighFivesSlip.WRONG_SIGN, unsigned, f"You added every offset. {_SIGNS}")
    points = " and ".join(str(high_fives.reference_point(quadrant)) for quadrant in quadrants)
    for shift in (-1, 1):
        mistaken = right + shift * sum(stacks.values())
        yield Slip(HighFivesSlip.MEASURED_FROM_WRONG_POINT, mistaken, f"Measure from the {points}.")


def in_count(side: Side, other: Side) -> Iterator[Slip]:
    right, rough = pip_count(side), high_fives.rough_count(side)
    forgot_bar, *wrong_weights = in_weights(side, right, 5)
    yield forgot_bar
    yield Slip(HighFivesSlip.WRONG_SIDE, pip_count(other), "That is the count of the other colour.")
    adjust = f"The rough count is {rough}, and the offsets come to {signed(right - rough)}."
    yield Slip(HighFivesSlip.STOPPED_AT_ROUGH_COUNT, rough, adjust)
    yield Slip(HighFivesSlip.WRONG_SIGN, 2 * rough - right, f"{adjust} {_SIGNS}")
    for group in high_fives.GROUPS:
        yield next(in_adjustment(side, group, right))
    yield from wrong_weights
