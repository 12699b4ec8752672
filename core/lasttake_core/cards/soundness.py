"""Whether a card's marks, and what it claims for a rule, agree with the truth of its board."""

from collections.abc import Collection

from lasttake_core.backgammon.cube import ERROR, NEGLIGIBLE, WHOLE_ACTION, CubeAction, cost
from lasttake_core.backgammon.truth import Truth
from lasttake_core.cards.answers import Answer, ChoiceAnswer, NumberAnswer
from lasttake_core.cards.card import Card, Claim
from lasttake_core.formulas.verdict import Doubling, advised
from lasttake_core.position import Player

# A rule's chance is right when it is within this many points of the truth.
CHANCE_ALLOWANCE = 2.5


def true_chance(truth: Truth, player: Player) -> float:
    """In percent."""
    return 100 * (truth.win if player is Player.ROLLER else 1 - truth.win)


def is_sound(card: Card, truth: Truth) -> bool:
    answers_hold = all(_answer_holds(answer, truth) for _, answer in card.parts)
    return answers_hold and (card.claim.may_fail or _claim_holds(card.claim, truth))


def _answer_holds(answer: Answer, truth: Truth) -> bool:
    if isinstance(answer, NumberAnswer):
        return _chance_holds(answer, truth)
    if answer.is_cube_decision:
        return _actions_hold(answer.ids, answer.right, truth)
    return set(answer.ids) != set(Doubling) or _zone_holds(answer, truth)


def _claim_holds(claim: Claim, truth: Truth) -> bool:
    chance = claim.roller_chance
    if chance is not None and abs(chance - 100 * truth.win) > CHANCE_ALLOWANCE:
        return False
    return not claim.cube or _actions_hold(WHOLE_ACTION, advised(WHOLE_ACTION, claim.cube), truth)


def _actions_hold(offered: Collection[str], accepted: Collection[str], truth: Truth) -> bool:
    """No accepted action is an error, and each refused one loses more than any of them."""
    costs = {action: cost(CubeAction(action), truth) for action in offered}
    worst = max(costs[action] for action in accepted)
    refused = (lost for action, lost in costs.items() if action not in accepted)
    return worst < ERROR and all(lost >= NEGLIGIBLE and lost > worst for lost in refused)


def _zone_holds(answer: ChoiceAnswer, truth: Truth) -> bool:
    """A double is optional just where neither choice is an error."""
    if abs(truth.doubling_gain) < ERROR:
        return Doubling.OPTIONAL in answer.right
    return (Doubling.YES if truth.doubling_gain > 0 else Doubling.NO) in answer.right


def _chance_holds(answer: NumberAnswer, truth: Truth) -> bool:
    if answer.chance_of is None:
        return True
    excess = true_chance(truth, answer.chance_of) - answer.value
    return {"under": excess, "over": -excess}.get(answer.bound, abs(excess)) <= CHANCE_ALLOWANCE
