"""Why a cube action is right, in one sentence that sets the chance against the take point."""

from lasttake_core.backgammon.cube import (
    AS_DOUBLER,
    NEGLIGIBLE,
    REPLIES,
    CubeAction,
    Grade,
    best_action,
    best_of,
    cost,
    grade,
    is_beaver,
    replies,
)
from lasttake_core.backgammon.truth import Truth
from lasttake_core.formulas import take_point
from lasttake_core.formulas.take_point import offer_at
from lasttake_core.position import Owner, Player, Situation
from lasttake_core.solver.take_point import true_take_point
from lasttake_core.wording import fixed, number

_TO_THE_TAKER = "You have {chance}%, and need {needed}%."
_TO_THE_DOUBLER = {
    CubeAction.NO_DOUBLE_TAKE: (
        "You have {win}%, which is too little to double yet. It is a take up to {cash}%."
    ),
    CubeAction.DOUBLE_TAKE: "You have {win}%, so double. It is a take up to {cash}%.",
    CubeAction.DOUBLE_PASS: "You have {win}%, and your opponent must pass from {cash}%.",
    CubeAction.TOO_GOOD: "Playing on wins you a gammon {gammon}% of the time, which beats cashing.",
}
_AT_A_SCORE: dict[CubeAction | None, str] = {
    CubeAction.NO_DOUBLE_TAKE: (
        "At this score your {0}% is too little to {double}: waiting is worth {1}, and a {double} "
        "only {2}."
    ),
    CubeAction.DOUBLE_TAKE: (
        "At this score your {0}% is enough to {double}: that is worth {2}, and waiting only {1}."
    ),
}
_OF_THE_TAKER = "Your opponent has {chance}%, and needs {needed}% to take."
_ON_THIS_BOARD = "Your opponent has {chance}%, and with these checkers needs {needed}% to take."
# With a centred cube, and with the roller's own.
_MISTAKES = {
    CubeAction.NO_DOUBLE: ("Not doubling loses {:.3f}.", "Not redoubling loses {:.3f}."),
    CubeAction.DOUBLE: ("Doubling loses {:.3f}.", "Redoubling loses {:.3f}."),
    CubeAction.TAKE: ("Taking loses {:.3f}.", "Taking loses {:.3f}."),
    CubeAction.PASS: ("Passing loses {:.3f}.", "Passing loses {:.3f}."),
    CubeAction.BEAVER: ("A beaver loses {:.3f}.", "A beaver loses {:.3f}."),
}
_GRADED = {
    Grade.INACCURACY: "",
    Grade.ERROR: "That is an error.",
    Grade.BLUNDER: "That is a blunder.",
}
_PLAIN_TAKE = "Taking without a beaver loses {:.3f}."
_BEAVER = {
    Player.ROLLER: "You have only {win}%. If you doubled, your opponent would beaver.",
    Player.OPPONENT: "With {chance}% and the cube you are the favourite, so beaver.",
}
_WRONGLY_DOUBLED = "Your opponent was wrong to double, and lost {:.3f} by it."
# By whether it is a beaver.
_REPLY = ("you have {chance}%, and need {needed}%", "you have {chance}%, and will own the cube")
_FAR_FROM_A_BEAVER = 0.75
_DEAD = "The cube is dead: a win gives the player on roll the match, even without a double."


def chance_needed(situation: Situation, truth: Truth) -> float:
    """The opponent's take point in this race, in percent, where the roller may double."""
    if (found := true_take_point(situation, truth)) is not None:
        return found
    score = situation.score
    return take_point.in_a_race(offer_at(score, situation.cube)) if score else take_point.FOR_MONEY


def true_reason(situation: Situation, truth: Truth, you: Player) -> str:
    """For a race in which the roller may double, or has turned a dead cube."""
    action = best_action(truth)
    assert action
    if you is Player.ROLLER and not situation.may_double:
        return _DEAD
    is_by_score = situation.score and action is not CubeAction.TOO_GOOD
    if you is Player.OPPONENT or is_by_score or is_beaver(truth):
        return comparison(situation, truth, you)
    return _filled(_TO_THE_DOUBLER[action], situation, truth)


def comparison(situation: Situation, truth: Truth, you: Player) -> str:
    """The taker's chance against the take point."""
    if is_beaver(truth):
        return _filled(_BEAVER[you], situation, truth)
    return _filled(_OF_THE_TAKER if you is Player.ROLLER else _TO_THE_TAKER, situation, truth)


def on_this_board(situation: Situation, truth: Truth) -> str:
    """As `comparison`, for a doubler who is also shown the take point of a typical race."""
    return _filled(_ON_THIS_BOARD, situation, truth)


def reply_in_words(situation: Situation, truth: Truth) -> str:
    """The verdict for a player who has been doubled."""
    reply = best_of(replies(truth), truth)
    return f"{reply.label()}: {_filled(_REPLY[reply is CubeAction.BEAVER], situation, truth)}"


def mistakes(situation: Situation, truth: Truth, *, doubled: bool = False) -> list[str]:
    """What the wrong choice costs the doubler, and the taker. Once `doubled`, you are the taker."""
    losses = {action: cost(action, truth) for action in (*AS_DOUBLER, *replies(truth))}
    words = {action: each[situation.is_redouble] for action, each in _MISTAKES.items()}
    if is_beaver(truth):
        words[CubeAction.TAKE] = _PLAIN_TAKE
    elif truth.taking_gain < _FAR_FROM_A_BEAVER:
        losses.pop(CubeAction.BEAVER, None)
    if doubled:
        losses = {each: losses[each] for each in (*REPLIES, CubeAction.DOUBLE) if each in losses}
        words[CubeAction.DOUBLE] = _WRONGLY_DOUBLED
    return [
        f"{words[each].format(lost)} {_GRADED[grade(lost)]}".rstrip()
        for each, lost in losses.items()
        if lost >= NEGLIGIBLE
    ]


def why_no_double(situation: Situation) -> str:
    """Empty where the roller may."""
    if situation.may_turn_cube:
        return "" if situation.may_double else _DEAD
    if situation.cube_limit and situation.cube >= situation.cube_limit:
        return f"The cube is at its limit of {situation.cube_limit}."
    if situation.owner is Owner.OPPONENT:
        return "The player who is not on roll owns the cube."
    return "There is no cube in the Crawford game."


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


def why_at_a_score(situation: Situation, truth: Truth) -> str:
    """For the doubler, whom the take point alone does not tell whether to double."""
    words = _AT_A_SCORE.get(best_action(truth))
    if not (words and situation.score and truth.double_take is not None):
        return ""
    figures = number(100 * truth.win, 1), fixed(truth.no_double), fixed(truth.double_take)
    return words.format(*figures, double="redouble" if situation.is_redouble else "double")
