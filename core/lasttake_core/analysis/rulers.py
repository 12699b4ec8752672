"""The ruler for a race that is judged by its truth. It never contradicts that truth."""

from statistics import NormalDist

from lasttake_core.analysis.score import chance_needed
from lasttake_core.cards.pictures import Ruler
from lasttake_core.cards.ruler import SHORTEST_RACE, Chances, chance_ruler
from lasttake_core.cards.value import Player
from lasttake_core.formulas import ross_benjamin
from lasttake_core.position import Situation
from lasttake_core.solver.truth import Truth

_NORMAL = NormalDist()
# A scale of pips says nothing of gammons, nor of a race that is all but over.
_FEW_GAMMONS = 0.01
_OPEN_RACE = (0.02, 0.98)


def true_ruler(situation: Situation, truth: Truth, you: Player | None) -> Ruler | None:
    """Take or pass at this cube and score, with the RB table's step from each pip to the next."""
    roller, opponent = situation.position.pips
    is_open = _OPEN_RACE[0] < truth.win < _OPEN_RACE[1] and min(roller, opponent) >= SHORTEST_RACE
    if truth.double_take is None or truth.gammon > _FEW_GAMMONS or not is_open:
        return None

    def deviations(pips: int) -> float:
        return _NORMAL.inv_cdf(ross_benjamin.roller_chance(roller, pips) / 100)

    def chance_at(pips: int) -> float:
        shifted = _NORMAL.inv_cdf(truth.win) + deviations(pips) - deviations(opponent)
        return 100 * (1 - _NORMAL.cdf(shifted))

    method = "estimated for this board and score" if situation.score else "estimated for this board"
    chances = Chances(method, chance_at, chance_needed(situation, truth))
    return chance_ruler(roller, opponent, you, chances, you or Player.OPPONENT)
