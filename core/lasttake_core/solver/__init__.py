"""The true chances and equities of a race.

Numpy and the tables load on the first call, not on import. Any thread may call at any time.
"""

from collections.abc import Sequence

from lasttake_core.backgammon.match_equity import MatchTooLongError
from lasttake_core.backgammon.moves import Roll
from lasttake_core.backgammon.truth import PricedPlay, Truth
from lasttake_core.position import BAR, Side, Situation, rearmost
from lasttake_core.solver.limits import ContactError, check_solvable

__all__ = ["ContactError", "MatchTooLongError", "Truth", "effective_pips", "solve"]


def solve(situation: Situation) -> Truth:
    """The roller's chances and cubeful equities, for money or at a score of up to 25-away."""
    check_solvable(situation)
    from lasttake_core.solver.race import solve_race

    return solve_race(situation)


def solve_turned(situation: Situation) -> Truth:
    """For a double that was really made: it is priced even where the cube was dead."""
    check_solvable(situation)
    from lasttake_core.solver.race import solve_race

    return solve_race(situation, turned=situation.may_turn_cube)


def effective_pips(side: Side) -> float:
    """The mean number of rolls that a side needs to bear off, times the average roll."""
    if rearmost(side) >= BAR - 1:
        raise ContactError("A side with a checker on the bar or its 24 point is not yet racing.")
    from lasttake_core.solver.bear_in import bear_in

    return float(bear_in(side).effective_pips[0])


def price_plays(situation: Situation, roll: Roll) -> tuple[PricedPlay, ...]:
    """Every distinct legal play of a race, best first. Numpy loads on the first call."""
    from lasttake_core.solver.pricing import ranked_plays

    return ranked_plays(situation, roll)


def estimated_wastage(sides: Sequence[Side]) -> list[float]:
    """A quick figure for each, to compare shapes by."""
    from lasttake_core.solver import bear_in

    return bear_in.estimated_wastage(sides)
