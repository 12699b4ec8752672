"""Whether a difference is more than chance."""

from collections.abc import Sequence
from math import erfc, log1p, sqrt
from statistics import fmean, stdev

# The share of learners who have not changed that may be told that they have.
FALSE_ALARMS = 0.05
# Nine times in ten, a normal value lies within this many standard errors.
_NINE_IN_TEN = 1.645
_ROUNDING = 1e-9


def p_of_trend(values: Sequence[float], least_spread: float) -> float:
    """Student's two-sided p for the slope of a line through values in order. A few values in
    line prove little, so their spread about it is taken to be at least `least_spread`."""
    size, mean = len(values), sum(values) / len(values)
    places = [place - (size - 1) / 2 for place in range(size)]
    width, freedom = sum(x * x for x in places), size - 2
    slope = sum(x * y for x, y in zip(places, values, strict=True)) / width
    squares = sum((y - mean) ** 2 for y in values) - slope**2 * width
    return _p_of_t(slope / sqrt(max(squares / freedom, least_spread**2) / width), freedom)


def p_of_mean(values: Sequence[float], least_spread: float) -> float:
    """Student's two-sided p for a mean of zero."""
    spread = max(stdev(values), least_spread)
    return _p_of_t(fmean(values) / spread * sqrt(len(values)), len(values) - 1)


def _p_of_t(t: float, freedom: int) -> float:
    # Wallace's normal approximation.
    z = (8 * freedom + 1) / (8 * freedom + 3) * sqrt(freedom * log1p(t * t / freedom))
    return erfc(z / sqrt(2))


def p_of_shares(
    hits: float, tries: int, later_hits: float, later_tries: int, *, whole: bool
) -> float:
    """The two-sided p for two proportions. Hits that are `whole` get Yates's correction."""
    share, weight = (hits + later_hits) / (tries + later_tries), 1 / tries + 1 / later_tries
    gap = abs(hits / tries - later_hits / later_tries) - whole * weight / 2
    return erfc(gap / sqrt(2 * share * (1 - share) * weight)) if gap > _ROUNDING else 1.0


def cutoff(ps: Sequence[float]) -> float:
    """The largest p to believe when so many things are tested at once, by Benjamini and Hochberg.
    It is negative if there is none."""
    believed = (p for rank, p in enumerate(sorted(ps), 1) if p * len(ps) <= rank * FALSE_ALARMS)
    return max(believed, default=-1.0)


def likely_share(hits: float, tries: int) -> tuple[float, float]:
    """Wilson's 90% interval for a proportion."""
    added = _NINE_IN_TEN**2
    middle = hits + added / 2
    reach = _NINE_IN_TEN * sqrt(hits * (1 - hits / tries) + added / 4)
    return max(0.0, middle - reach) / (tries + added), (middle + reach) / (tries + added)
