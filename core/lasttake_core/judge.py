"""The truth of any position: from our solver for a race, and from the engine with contact."""

from lasttake_core import engine, solver
from lasttake_core.backgammon.moves import Roll
from lasttake_core.backgammon.truth import PricedPlay, Truth
from lasttake_core.position import Situation


def truth_of(situation: Situation, *, turned: bool = False) -> Truth:
    """`turned` is for a double that was really made: it is priced even where the cube was dead."""
    if situation.position.has_contact:
        return engine.evaluate(situation, turned=turned)
    return solver.solve_turned(situation) if turned else solver.solve(situation)


def plays_of(situation: Situation, roll: Roll) -> tuple[PricedPlay, ...]:
    """Every distinct legal play, best first."""
    if situation.position.has_contact:
        return engine.price_plays(situation, roll)
    return solver.price_plays(situation, roll)
