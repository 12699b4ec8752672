"""What a card's answer says away from the window, where nobody knows what was answered."""

from collections.abc import Container
from itertools import islice

from msgspec import Struct

from lasttake_core.backgammon.cube import CubeAction, cost
from lasttake_core.cards.answers import ChoiceAnswer, PlayAnswer
from lasttake_core.cards.card import Card
from lasttake_core.engine import ESTIMATE
from lasttake_core.feedback.first_view import rule_applied, why_double
from lasttake_core.feedback.own_method import TRUE_CHANCE_STEPS, own_method, working_of
from lasttake_core.formulas.working import Steps
from lasttake_core.wording import fixed

# A double can have a hundred plays.
_MOST_PRICED = 24


class AnswerKey(Struct, frozen=True):
    reason: str
    # What each wrong answer loses. Empty where answers have no price.
    costs: str
    # The card's own, and then that of the learner's method.
    working: Steps
    # What that method makes of it.
    by_method: str


def answer_key(card: Card, met: Container[str]) -> AnswerKey:
    rule, own = rule_applied(card), own_method(card, met)
    working = working_of(card, card.working, met)
    if own and own.steps:
        working = (*(step for step in working if step.id not in TRUE_CHANCE_STEPS), *own.steps)
    reason = card.reason or (rule.rule if rule and not card.is_judgement else "")
    reason = f"{reason} {why_double(card)}".strip()
    costs = f"{_costs(card)} {ESTIMATE * _is_priced_by_engine(card)}".strip()
    return AnswerKey(reason, costs, working, own.sentence if own and own.steps else "")


def _is_priced_by_engine(card: Card) -> bool:
    return ESTIMATE in card.remarks or bool(card.truth and card.truth.by_engine and _losses(card))


def _costs(card: Card) -> str:
    wrong = sorted(_losses(card).items(), key=lambda each: each[1])
    if not (card.roll and wrong):
        return " ".join(f"“{label}” loses {fixed(lost)}." for label, lost in wrong)
    # No line breaks within a play.
    plays = (f"{play} ({fixed(lost)})".replace(" ", "\N{NO-BREAK SPACE}") for play, lost in wrong)
    rest = (f" Any other loses at least {fixed(lost)}." for _, lost in wrong[_MOST_PRICED:])
    return f"What the wrong plays lose: {', '.join(islice(plays, _MOST_PRICED))}.{next(rest, '')}"


def _losses(card: Card) -> dict[str, float]:
    answer, truth = card.answer, card.truth
    if isinstance(answer, PlayAnswer):
        losses = dict(zip(answer.ids, answer.losses, strict=True))
    elif isinstance(answer, ChoiceAnswer) and answer.is_cube_decision and truth:
        losses = {action: cost(CubeAction(action), truth) for action in answer.ids}
    else:
        return {}
    return {answer.label(id): lost for id, lost in losses.items() if id not in answer.right}
