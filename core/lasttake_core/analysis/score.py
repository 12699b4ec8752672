"""Take points. Those at a match score are on the Kazaross-XG2 table."""

from functools import partial

from lasttake_core.analysis.method_result import MethodResult
from lasttake_core.formulas import take_point
from lasttake_core.position import Score, Situation
from lasttake_core.solver.match_equity import MAX_AWAY, match_winning_chance
from lasttake_core.solver.take_point import true_take_point
from lasttake_core.solver.truth import Truth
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
    needed = number(figures["in_a_race"], 1)
    finding = f"By rule of thumb, {needed}% in a typical long race with no gammons"
    return MethodResult("take_point", take_point.steps(offer), figures, finding=finding)


def chance_needed(situation: Situation, truth: Truth) -> float:
    """The opponent's take point in this race, in percent, where the roller may double."""
    if (found := true_take_point(situation, truth)) is not None:
        return found
    score = situation.score
    return take_point.in_a_race(offer_at(score, situation.cube)) if score else take_point.FOR_MONEY
