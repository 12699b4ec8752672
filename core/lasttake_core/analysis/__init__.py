"""Every method's working and verdict for one situation, side by side."""

from lasttake_core.analysis.caveats import in_context
from lasttake_core.analysis.checkers import from_checkers
from lasttake_core.analysis.counts import from_counts
from lasttake_core.analysis.method_result import TITLES, MethodResult, side_by_side
from lasttake_core.analysis.score import at_the_score, offer_at
from lasttake_core.position import Owner, Situation

__all__ = ["TITLES", "MethodResult", "analyse", "analyse_counts", "offer_at", "side_by_side"]


def analyse(situation: Situation) -> tuple[MethodResult, ...]:
    """In the order of `TITLES`. The take point is there only where a match has a live double."""
    position, redouble = situation.position, situation.owner is Owner.ROLLER
    results = {result.method: result for result in from_counts(*position.pips, redouble)}
    results |= {result.method: result for result in from_checkers(position, redouble)}
    if situation.score and situation.may_double:
        results["take_point"] = at_the_score(situation.score, situation.cube)
    return tuple(in_context(results[method], situation) for method in TITLES if method in results)


def analyse_counts(
    roller: int, opponent: int, *, redouble: bool = False
) -> tuple[MethodResult, ...]:
    """The methods that need no more than two pip counts, for money."""
    return tuple(from_counts(roller, opponent, redouble))
