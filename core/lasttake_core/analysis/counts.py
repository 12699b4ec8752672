"""The methods that need only the two pip counts."""

from collections.abc import Iterator

from lasttake_core.analysis.caveats import long_only, too_long, too_short
from lasttake_core.analysis.method_result import MethodResult
from lasttake_core.formulas import (
    eight_nine_twelve,
    kleinman,
    ross_benjamin,
    rules_20_10,
    trice,
)


def from_counts(roller: int, opponent: int, redouble: bool) -> Iterator[MethodResult]:
    yield by_trice(roller, opponent, redouble)
    yield _ross_benjamin(roller, opponent)
    yield _kleinman(roller, opponent)
    yield _rules_20_10(roller, opponent)
    verdict = eight_nine_twelve.verdict(roller, opponent, redouble=redouble)
    figures = {"lead_percent": float(verdict.steps[1].value)}
    caveats = long_only(roller, opponent)
    yield MethodResult("eight_nine_twelve", verdict.steps, figures, cube=verdict, caveats=caveats)


def by_trice(roller: int, opponent: int, redouble: bool) -> MethodResult:
    verdict = trice.verdict(roller, opponent, redouble=redouble)
    figures = {
        "roller": roller,
        "opponent": opponent,
        "last_take": trice.last_take(roller),
        "doubling_point": trice.doubling_point(roller),
        "redoubling_point": trice.doubling_point(roller, redouble=True),
    }
    caveats = too_short(roller, opponent) + too_long(roller)
    return MethodResult("trice", verdict.steps, figures, cube=verdict, caveats=caveats)


def _ross_benjamin(roller: int, opponent: int) -> MethodResult:
    if roller + opponent < ross_benjamin.FEWEST_TOTAL_PIPS:
        return MethodResult("rb", caveats=("The two counts must add up to more than 25.",))
    value = ross_benjamin.statistic(roller, opponent)
    chance = ross_benjamin.roller_chance(roller, opponent)
    return MethodResult(
        "rb",
        ross_benjamin.chance_steps(roller, opponent),
        {"d": ross_benjamin.difference(roller, opponent), "r": value},
        chance,
        _bound(chance) if ross_benjamin.is_past_table(value) else "",
        caveats=too_short(roller, opponent),
    )


def _bound(roller_chance: float) -> str:
    return "over" if roller_chance > 50 else "under"


def _kleinman(roller: int, opponent: int) -> MethodResult:
    if roller + opponent < kleinman.FEWEST_TOTAL_PIPS:
        return MethodResult("kleinman", caveats=("The two counts must add up to more than 4.",))
    return MethodResult(
        "kleinman",
        kleinman.chance_steps(roller, opponent),
        {"k": kleinman.statistic(roller, opponent)},
        kleinman.roller_chance(roller, opponent),
        caveats=too_short(roller, opponent),
    )


def _rules_20_10(roller: int, opponent: int) -> MethodResult:
    if not rules_20_10.applies(roller, opponent):
        return MethodResult("rules_20_10", caveats=long_only(roller, opponent))
    estimate = rules_20_10.estimate(roller, opponent)
    return MethodResult(
        "rules_20_10",
        estimate.steps,
        {"excess": rules_20_10.excess(roller, opponent)},
        estimate.roller_chance,
        _bound(estimate.roller_chance) if estimate.bound else "",
        caveats=too_long(roller),
    )
