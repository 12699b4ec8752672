"""Why a cube action is right, in one sentence that sets the chance against the take point."""

from lasttake_core.analysis.score import chance_needed
from lasttake_core.cards.value import Player
from lasttake_core.cube import (
    AS_DOUBLER,
    AS_TAKER,
    NEGLIGIBLE,
    CubeAction,
    best_action,
    cost,
    priced,
)
from lasttake_core.position import Owner, Situation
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
# With a centred cube, and with the roller's own.
_MISTAKES = {
    CubeAction.NO_DOUBLE: ("Not doubling is {}.", "Not redoubling is {}."),
    CubeAction.DOUBLE: ("Doubling is {}.", "Redoubling is {}."),
    CubeAction.TAKE: ("Taking is {}.", "Taking is {}."),
    CubeAction.PASS: ("Passing is {}.", "Passing is {}."),
}


def true_reason(situation: Situation, truth: Truth, you: Player) -> str:
    """For a race in which the roller may double."""
    action = best_action(truth)
    assert action
    if you is Player.OPPONENT or (situation.score and action is not CubeAction.TOO_GOOD):
        return comparison(situation, truth, you)
    return _filled(_TO_THE_DOUBLER[action], situation, truth)


def comparison(situation: Situation, truth: Truth, you: Player) -> str:
    """The taker's chance against the take point."""
    return _filled(_OF_THE_TAKER if you is Player.ROLLER else _TO_THE_TAKER, situation, truth)


def mistakes(situation: Situation, truth: Truth) -> list[str]:
    """What the wrong choice costs the doubler, and the taker."""
    losses = {action: cost(action, truth) for action in (*AS_DOUBLER, *AS_TAKER)}
    return [
        _MISTAKES[action][situation.owner is Owner.ROLLER].format(priced(lost))
        for action, lost in losses.items()
        if lost >= NEGLIGIBLE
    ]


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
