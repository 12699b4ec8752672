"""The mental steps that each method takes for a whole cube action, once the pips are counted.

A step is one look at the board or at a table, one sum, or one comparison.
"""

from lasttake_core.formulas import isight, keith, pips_and_rolls, thorp, trice
from lasttake_core.formulas.pips_and_rolls import Case

# With the doubling point, and with the last take.
_LIMITS = 2


def _adjusting(race, penalties):
    """Each penalty is looked for on each side, and added if it is there."""
    both = (
        *penalties(race.roller, race.opponent).values(),
        *penalties(race.opponent, race.roller).values(),
    )
    return len(both) + sum(bool(penalty.pips) for penalty in both)


def _trice(race):
    spares = len(trice.spare_checkers(race.roller)) + len(trice.spare_checkers(race.opponent))
    # Three sums for the last take, and one for the doubling point.
    return 2 * len(trice.LOW_POINT_PENALTIES) + spares + 4 + _LIMITS


def _isight(race):
    # A third, the lead, twice that, and two sums.
    return _adjusting(race, isight.penalties_by_kind) + 5 + _LIMITS


def _ours(race):
    case = pips_and_rolls.case_of(race)
    if case is Case.LONG:
        return 1 + _isight(race)
    if case is Case.ENDING:
        # Two look-ups, the misses, two sums for the recube, and the product.
        return 1 + 6 + _LIMITS
    adjusting = _adjusting(race, lambda side, _: pips_and_rolls.penalties_by_kind(side).values())
    # A side's rolls, times 8, and the larger. Then a fifth, the lead, and three sums.
    return 1 + adjusting + 2 * 3 + 5 + _LIMITS


STEPS = {
    "pips_and_rolls": _ours,
    "trice": _trice,
    "isight": _isight,
    # A share of the roller's count, its addition, and the difference.
    "keith": lambda race: _adjusting(race, keith.penalties_by_kind) + 3 + _LIMITS,
    "thorp": lambda race: _adjusting(race, thorp.penalties_by_kind) + 3 + _LIMITS,
    # The lead, and a division.
    "eight_nine_twelve": lambda _: 2 + _LIMITS,
}
