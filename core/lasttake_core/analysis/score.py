"""The take point at a match score, on the Kazaross-XG2 table."""

from functools import partial

from lasttake_core.analysis.method_result import MethodResult
from lasttake_core.formulas import (
    take_point,
)
from lasttake_core.position import Score
from lasttake_core.solver.match_equity import MAX_AWAY, match_winning_chance
from lasttake_core.text.numbers import number


def offer_at(score: Score, cube: int = 1) -> take_point.Offer:
    """The roller's double at this score."""
    equity = partial(match_winning_chance, post_crawford=min(score.away) == 1)
    return take_point.Offer(score.away[1], score.away[0], cube, equity)


def at_the_score(score: Score, cube: int) -> MethodResult:
    if max(score.away) > MAX_AWAY:
        return MethodResult(
            "take_point", caveats=(f"The match equity table stops at {MAX_AWAY}-away.",)
        )
    offer = offer_at(score, cube)
    figures = {"dead_cube": take_point.dead_cube(offer), "in_a_race": take_point.in_a_race(offer)}
    finding = f"The opponent needs {number(figures['in_a_race'], 1)}% to take"
    return MethodResult("take_point", take_point.steps(offer), figures, finding=finding)
