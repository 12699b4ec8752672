"""The take point of one position: its recube, its gammons and the score all allowed for."""

from lasttake_core.backgammon.payoffs import payoffs_of
from lasttake_core.backgammon.truth import Truth
from lasttake_core.position import Situation

# With less of a chance than this, the ratio below is all rounding.
_HOPELESS = 1e-5
_FEW_GAMMONS = 0.01


def true_take_point(situation: Situation, truth: Truth) -> float | None:
    """The opponent's, in percent. None where there is no double, or where the race is hopeless
    and a plain one, so that the usual figure is all there is to say.

    What a take saves on a certain loss is taken to grow in step with the taker's chance. So the
    take is right just when that chance reaches this figure, which is exact for a dead cube.
    """
    chance, payoffs = 1 - truth.win, payoffs_of(situation, turned=True)
    double = payoffs.present_double
    if double is None or truth.double_take is None:
        return None
    single, gammon, backgammon = (double.factor * win for win in payoffs.wins[0][double.taken])
    extra = truth.gammon * (gammon - single) + truth.backgammon * (backgammon - gammon)
    # In a race a gammon is a race of its own. With contact it is a share of the wins.
    certain = single + (extra / truth.win if truth.by_engine and truth.win else extra)
    saved = certain - (truth.double_take if truth.plain_take is None else truth.plain_take)
    if chance >= _HOPELESS and saved > 0:
        return min(100 * chance * (certain - 1) / saved, 100)
    has_recube = any(each.state == double.taken for each in payoffs.doubles[1])
    if has_recube and certain - single < _FEW_GAMMONS:
        return None
    # With no hope to scale from, the cube counts as dead.
    return 100 * (certain - 1) / (certain + double.factor * payoffs.wins[1][double.taken][0])
