"""One line that sets the truth beside a rule's answer, or a rule beside the true one."""

from collections.abc import Container

from lasttake_core.analysis import MethodResult
from lasttake_core.analysis.reasons import true_reason
from lasttake_core.cards.answers import ChoiceAnswer
from lasttake_core.cards.card import Card
from lasttake_core.cards.soundness import true_chance
from lasttake_core.cube import CubeAction, Doubling, advised
from lasttake_core.feedback.methods import advice, chance_for, methods_met
from lasttake_core.text.numbers import number

_ON_THIS_BOARD = {
    "last_take": {
        True: "At {} your opponent takes.",
        False: "At {} your opponent passes.",
    },
    "doubling_point": {
        True: "Against {} you double.",
        False: "Against {} you wait.",
    },
    "redoubling_point": {
        True: "Against {} you redouble.",
        False: "Against {} you wait.",
    },
}
_HOLDING = "{}: {}."
_FAILING = "{}: {}. It fails on this board."


def truth_line(card: Card, met: Container[str]) -> str:
    """Empty for a card that involves neither a chance nor the cube."""
    if card.truth is None or card.situation is None or card.roll:
        return ""
    if card.claim.may_fail:
        return true_reason(card.situation, card.truth, card.view.you)
    has_claim = card.claim.cube or card.claim.chance_method
    if card.is_judgement:
        return "" if has_claim else _by_a_rule(card, methods_met(card, met))
    return f"{_on_this_board(card)} {_chance_in_words(card)}".strip() if has_claim else ""


def _chance_in_words(card: Card) -> str:
    assert card.truth
    whose = card.chance_asked or card.view.you
    chance = number(true_chance(card.truth, whose), 1)
    if whose is card.view.you:
        return f"Your true chance is {chance}%."
    return f"Your opponent's true chance is {chance}%."


def _on_this_board(card: Card) -> str:
    words, verdict = _ON_THIS_BOARD.get(card.quantity), card.claim.cube
    if not (words and verdict and card.pips):
        return ""
    acts = verdict.take if card.quantity == "last_take" else verdict.doubling is Doubling.YES
    return words[acts].format(card.pips[1])


def _by_a_rule(card: Card, results: list[MethodResult]) -> str:
    """The first method that is in its range. At a score, only their chances are."""
    assert card.situation
    wants_chance = card.chance_asked or card.situation.score
    for result in results:
        said = chance_for(result, card.view.you) if wants_chance else advice(result, card)
        if said and not result.caveats:
            fails = not wants_chance and _fails(result, card)
            return (_FAILING if fails else _HOLDING).format(result.title, said)
    return next((result.caveats[0] for result in results if result.caveats), "")


def _fails(result: MethodResult, card: Card) -> bool:
    assert result.cube
    assert isinstance(card.answer, ChoiceAnswer)
    offered = tuple(map(CubeAction, card.answer.ids))
    return not set(advised(offered, result.cube)) & set(card.answer.right)
