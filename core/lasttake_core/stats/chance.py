"""Whether a difference is more than chance."""

from collections.abc import Sequence
from math import erfc, log1p, sqrt

# The share of learners who have not changed that may be told that they have.
FALSE_ALARMS = 0.05


def of_trend(values: Sequence[float], least_spread: float) -> float:
    """Student's two-sided p for the slope of a line through values in order. A few values in
    line prove little, so their spread about it is taken to be at least `least_spread`."""
    size, mean = len(values), sum(values) / len(values)
    places = [place - (size - 1) / 2 for place in range(size)]
    width = sum(x * x for x in places)
    slope = sum(x * y for x, y in zip(places, values, strict=True)) / width
    squares = sum((y - mean) ** 2 for y in values) - slope**2 * width
    return of_t(slope / sqrt(max(squares / (size - 2), least_spread**2) / width), size - 2)


def of_t(t: float, freedom: int) -> float:
    # Wallace's normal approximation.
    z = (8 * freedom + 1) / (8 * freedom + 3) * sqrt(freedom * log1p(t * t / freedom))
    return erfc(z / sqrt(2))


def of_shares(hits: int, tries: int, later_hits: int, later_tries: int) -> float:
    """The two-sided p for two proportions, with Yates's correction."""
    share, weight = (hits + later_hits) / (tries + later_tries), 1 / tries + 1 / later_tries
    gap = abs(hits / tries - later_hits / later_tries) - weight / 2
    return erfc(gap / sqrt(2 * share * (1 - share) * weight)) if gap > 0 else 1.0
