"""The true chances and equities of a race.

Numpy and the tables load on the first call, not on import. Any thread may call at any time.
"""

from lasttake_core.position import BAR, Side, Situation, rearmost
from lasttake_core.solver.limits import ContactError, check_solvable
from lasttake_core.solver.match_equity import MatchTooLongError
from lasttake_core.solver.truth import Truth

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
