"""The take point of one race: its recube, its gammons and the score all allowed for."""

from lasttake_core.position import Situation
from lasttake_core.solver.stakes import stakes_of
from lasttake_core.solver.truth import Truth

# With less of a chance than this, the ratio below is all rounding.
_HOPELESS = 1e-5


def true_take_point(situation: Situation, truth: Truth) -> float | None:
    """The opponent's, in percent. None where there is no double, or no hope to scale from.

    What a take saves on a certain loss is taken to grow in step with the taker's chance. So the
    take is right just when that chance reaches this figure, which is exact for a dead cube.
    """
    chance, stakes = 1 - truth.win, stakes_of(situation)
    double = stakes.present_double
    if double is None or truth.double_take is None or chance < _HOPELESS:
        return None
    single, gammon, backgammon = (double.factor * win for win in stakes.wins[0][double.taken])
    certain = single + truth.gammon * (gammon - single) + truth.backgammon * (backgammon - gammon)
    saved = certain - truth.double_take
    return min(100 * chance * (certain - 1) / saved, 100) if saved > 0 else None
