"""Why a cube action is right, in one sentence that sets the chance against the take point."""

from lasttake_core.analysis.score import chance_needed
from lasttake_core.cards.value import Player
from lasttake_core.cube import CubeAction, best_action
from lasttake_core.position import Situation
from lasttake_core.solver.truth import Truth
from lasttake_core.text.numbers import number

_TO_THE_TAKER = "You have {chance}%, and need {needed}%."
_TO_THE_DOUBLER = {
    CubeAction.NO_DOUBLE_TAKE: "You have {win}%, and gain by waiting. It is a take up to {cash}%.",
    CubeAction.DOUBLE_TAKE: "You have {win}%: enough to turn the cube, and a take up to {cash}%.",
    CubeAction.DOUBLE_PASS: "You have {win}%, and your opponent must pass from {cash}%.",
    CubeAction.TOO_GOOD: "Playing on wins you a gammon {gammon}% of the time, which beats cashing.",
}
_OF_THE_TAKER = "Your opponent has {chance}%, and needs {needed}% to take."


def true_reason(situation: Situation, truth: Truth, you: Player) -> str:
    """For a race in which the roller may double."""
    action = best_action(truth)
    assert action
    return _filled(
        _TO_THE_DOUBLER[action] if you is Player.ROLLER else _TO_THE_TAKER, situation, truth
    )


def takers_reason(situation: Situation, truth: Truth) -> str:
    """To a doubler who has been reckoning in the taker's chances."""
    return _filled(_OF_THE_TAKER, situation, truth)


def _filled(sentence: str, situation: Situation, truth: Truth) -> str:
    win, needed = 100 * truth.win, chance_needed(situation, truth)
    figures = {
        "win": win,
        "chance": 100 - win,
        "needed": needed,
        "cash": 100 - needed,
        "gammon": 100 * truth.gammon,
    }
    return sentence.format_map({name: number(value, 1) for name, value in figures.items()})
