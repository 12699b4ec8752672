"""Builds cube cards: their options and slips, marked by a method or by the truth."""

from collections.abc import Callable, Iterator
from random import Random

from msgspec.structs import replace

from lasttake_core.backgammon.cube import (
    AS_DOUBLER,
    REPLIES,
    WHOLE_ACTION,
    CubeAction,
    accepted,
    best_action,
    is_beaver,
    is_too_good,
)
from lasttake_core.cards.answers import ChoiceAnswer, Option
from lasttake_core.cards.card import Card, Claim, Slip
from lasttake_core.cards.reasons import true_reason
from lasttake_core.cards.skill import NoCardError
from lasttake_core.decks.shared.races import counts_given
from lasttake_core.decks.shared.slips import CubeSlip
from lasttake_core.engine import ESTIMATE
from lasttake_core.formulas.method import Method
from lasttake_core.formulas.verdict import CubeVerdict, Window, advised, follows
from lasttake_core.formulas.working import Step, Steps
from lasttake_core.position import Player, Situation
from lasttake_core.solver import Truth
from lasttake_core.wording import MINUS, fixed

_WORTH = "Waiting is worth {}. A double that is taken is worth {}."
_WITH_A_BEAVER = "Waiting is worth {}. A double that is beavered is worth {}."


def by_method(actions: tuple[CubeAction, ...], verdict: CubeVerdict) -> ChoiceAnswer:
    """For a formula card. Where the double is optional, the double is shown and both count."""
    return cube_choice(actions, advised(actions, verdict), redouble=verdict.redouble)


def by_truth(actions: tuple[CubeAction, ...], truth: Truth, *, redouble: bool) -> ChoiceAnswer:
    """For a decision card: the best action, and any other that loses too little to matter."""
    return cube_choice(actions, accepted(actions, truth), redouble=redouble)


def cube_choice(
    actions: tuple[CubeAction, ...], right: tuple[CubeAction, ...], *, redouble: bool
) -> ChoiceAnswer:
    options = tuple(Option(action, action.label(redouble=redouble)) for action in actions)
    return ChoiceAnswer(options, right, is_cube_decision=True)


def misjudgements(answer: ChoiceAnswer, explanation: str) -> Iterator[Slip]:
    """A slip for each option. They run from the most timid action to the boldest."""
    right, right_place = CubeAction(answer.right[0]), answer.ids.index(answer.right[0])
    for place, action in enumerate(map(CubeAction, answer.ids)):
        yield Slip(_misjudgement(action, right, too_bold=place > right_place), action, explanation)


def _misjudgement(action: CubeAction, right: CubeAction, *, too_bold: bool) -> CubeSlip:
    if action in (CubeAction.PASS, CubeAction.DOUBLE_PASS):
        return CubeSlip.PASSED_TAKE
    if CubeAction.BEAVER in (action, right):
        return CubeSlip.WRONG_BEAVER if action is CubeAction.BEAVER else CubeSlip.MISSED_BEAVER
    if action is CubeAction.TOO_GOOD:
        return CubeSlip.OVERRATED_GAMMON
    if action is CubeAction.NO_DOUBLE_TAKE and right is CubeAction.TOO_GOOD:
        return CubeSlip.TOOK_PASS
    if action in (CubeAction.NO_DOUBLE, CubeAction.NO_DOUBLE_TAKE):
        return CubeSlip.MISSED_DOUBLE
    return CubeSlip.DOUBLED_TOO_EARLY if too_bold else CubeSlip.TOOK_PASS


def score_in_words(situation: Situation, you: Player) -> str:
    """The board has it too, but in a run of cards it must not be overlooked."""
    score = situation.score
    if score is None:
        return ""
    yours, theirs = score.away if you is Player.ROLLER else score.swapped().away
    said = f"You are {yours}-away, and your opponent is {theirs}-away."
    return f"{said} The Crawford game is over." if min(score.away) == 1 < score.length else said


def decision_card(
    situation: Situation,
    truth: Truth,
    actions: tuple[CubeAction, ...],
    steps: Steps,
    *,
    as_posed: bool = False,
) -> Card:
    """A card that names no method. `steps` lead up to the equities.

    Raises NoCardError where the best action is not on offer, or, unless the decision must be asked
    `as_posed`, where no option is wrong.
    """
    owned = situation.is_redouble
    if actions == WHOLE_ACTION and best_action(truth) is CubeAction.TOO_GOOD:
        raise NoCardError("The position is too good to double, and the card cannot say so.")
    answer = by_truth(actions, truth, redouble=owned)
    if truth.double_take is None or (len(answer.right) == len(actions) and not as_posed):
        raise NoCardError("There is nothing to decide.")
    is_reply = actions[0] in REPLIES
    if is_reply:
        question = "You are redoubled. Do you take?" if owned else "You are doubled. Do you take?"
        taking = fixed(-(truth.plain_take or truth.double_take))
        equities = f"Taking is worth {taking}, and passing {MINUS}1."
        if truth.beavered is not None:
            equities += f" A beaver is worth {fixed(-truth.beavered)}."
    else:
        doubling = "Do you redouble?" if owned else "Do you double?"
        asked = doubling if actions == AS_DOUBLER else "What is the cube action?"
        question = f"You are on roll. {asked}"
        worth = _WITH_A_BEAVER if is_beaver(truth) else _WORTH
        equities = worth.format(fixed(truth.no_double), fixed(truth.double_take))
    you = Player.OPPONENT if is_reply else Player.ROLLER
    reason = true_reason(situation, truth, you)
    slips = tuple(misjudgements(answer, reason))
    if not is_reply and is_too_good(truth):
        slips = tuple(
            slip
            if slip.answer == CubeAction.NO_DOUBLE_TAKE
            else replace(slip, id=CubeSlip.DOUBLED_WHEN_TOO_GOOD)
            for slip in slips
        )
    return Card(
        question=f"{score_in_words(situation, you)} {question}".lstrip(),
        quantity="cube_decision",
        answer=answer,
        steps=(*steps, Step("Cube action", str(answer), equities, id="cube.action")),
        reason=reason,
        slips=slips,
        situation=situation,
        truth=truth,
        remarks=(ESTIMATE,) * truth.by_engine,
    )


def _judged_figure(verdict: CubeVerdict) -> float:
    return float(verdict.steps[-2].value)


def close_call(rng: Random, reach: float) -> Callable[[CubeVerdict, Window], bool]:
    """A test for verdicts within `reach` of an edge of the window, that end in one action.

    The action is drawn first, so that each of the three is as likely as another.
    """
    wanted = rng.choice(WHOLE_ACTION)

    def suits(verdict: CubeVerdict, window: Window) -> bool:
        distance = window.distance_to_edge(_judged_figure(verdict), redouble=verdict.redouble)
        return distance <= reach and follows(wanted, verdict)

    return suits


def window_card(
    situation: Situation,
    method: Method,
    verdict: CubeVerdict,
    window: Window,
    wrong_figures: tuple[Slip, ...] = (),
) -> Card:
    """For a method that judges one figure against a doubling window.

    `wrong_figures` are mistakes in the figure; each becomes the action that it leads to.
    """
    owned = verdict.redouble
    answer = by_method(WHOLE_ACTION, verdict)
    limits = (
        f"The figure is {verdict.steps[-2].result}. The rule is: {window.describe(redouble=owned)}."
    )
    place = "You own the cube." if owned else "The cube is in the centre."

    def action_at(figure: float, *, redouble: bool = owned) -> CubeAction:
        return advised(WHOLE_ACTION, window.action(figure, redouble=redouble))[0]

    other_cube = action_at(_judged_figure(verdict), redouble=not owned)
    return Card(
        question=f"By {method.name}, what is the cube action?",
        quantity="cube_action",
        answer=answer,
        steps=verdict.steps,
        reason=limits,
        slips=(
            Slip(CubeSlip.MIXED_UP_DOUBLE_AND_REDOUBLE, other_cube, place),
            *(
                Slip(slip.id, action_at(float(slip.answer)), slip.explanation)
                for slip in wrong_figures
            ),
            *misjudgements(answer, limits),
        ),
        situation=situation,
        givens=counts_given(*situation.position.pips),
        claim=Claim(cube=verdict),
    )
