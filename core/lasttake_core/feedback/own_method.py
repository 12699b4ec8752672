"""The learner's own way to the answer, on a card that named no method."""

import dataclasses
from collections.abc import Container, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.cards.answers import ChoiceAnswer
from lasttake_core.cards.card import Card
from lasttake_core.cards.skill import deck_id_of
from lasttake_core.cards.soundness import CHANCE_ALLOWANCE
from lasttake_core.decks.curriculum import LOW_POINTS, SKILLS
from lasttake_core.formulas import pips_and_rolls, trice
from lasttake_core.formulas.method import Method, MethodResult
from lasttake_core.formulas.methods import BY_PREFERENCE, applied
from lasttake_core.formulas.verdict import advised
from lasttake_core.formulas.working import Steps
from lasttake_core.position import Player

# The steps that give the true chance, and no way to reach it.
TRUE_CHANCE_STEPS = ("over-the-board.chance", "match-score.chance")
_FOR_THE_CUBE = ("cube.action", "endings.worth", "endings.risk", "endings.redouble-risk")
_FOR_THE_DOUBLER = ("trice.doubling-point", "trice.redoubling-point", "endings.redouble-risk")
_CHANCE = "By {}, your chance is {}."
_HOLDING = "By {}, the answer is “{}”."
_FAILING = "By {}, the answer would be “{}”, which is wrong on this board."
_NONE_FITS = "None of the methods that you have learnt fits this board."
_ROUGH = "That method is rough here. {}"
# By whether the method's figure is the higher.
_OUT_BY = ("On this board that is {} points too low.", "On this board that is {} points too high.")


class OwnMethod(Struct, frozen=True):
    # What it makes of the race. With no steps, that no method fits.
    sentence: str
    title: str = ""
    steps: Steps = ()


def own_method(card: Card, met: Container[str]) -> OwnMethod | None:
    """The first that applies. In a race at a score there is always a way to the chance."""
    situation, has_claim = card.situation, card.claim.cube or card.claim.chance_method
    if (
        not (situation and card.truth and card.is_judgement)
        or card.roll
        or has_claim
        or card.claim.may_fail
    ):
        return None
    wants_chance = bool(card.chance_asked or situation.score)
    for result in methods_met(card, met):
        if result.roller_chance is not None if wants_chance else result.cube:
            return _worked(result, card, wants_chance=wants_chance)
    if card.truth.by_engine:
        return None
    if situation.score:
        return _any_way_to_the_chance(card, met)
    return OwnMethod(_NONE_FITS) if _known(met) else None


def methods_met(card: Card, met: Container[str]) -> list[MethodResult]:
    """Those that apply to this board."""
    return [each for each in _results(card, _known(met), met) if not each.caveats]


def _known(met: Container[str]) -> set[Method]:
    return {skill.method for skill in SKILLS.values() if skill.method and skill.id in met}


def _results(card: Card, methods: Iterable[Method], met: Container[str]) -> Iterator[MethodResult]:
    """At a score their cube actions, which are for money, are left out."""
    assert card.situation
    money, wanted = dataclasses.replace(card.situation, score=None), set(methods)
    if pips_and_rolls.case_of(money.position) is pips_and_rolls.Case.LONG:
        # It would only repeat Isight, which may not have been met.
        wanted.discard(pips_and_rolls.METHOD)
    for method in filter(wanted.__contains__, BY_PREFERENCE):
        result = applied(method, money, card.view.you, by_counts=LOW_POINTS.id not in met)
        if result and card.situation.score:
            result = replace(result, cube=None)
        if result and (result.cube or result.roller_chance is not None):
            yield result


def _any_way_to_the_chance(card: Card, met: Container[str]) -> OwnMethod:
    """The learner's own if it comes near in spite of its range, or else the one that fits best."""
    assert card.truth
    known, true = _known(met), 100 * card.truth.win

    def unfitness(result: MethodResult) -> tuple[bool, bool, bool]:
        is_far = abs((result.roller_chance or 0) - true) > CHANCE_ALLOWANCE
        return is_far or result.method not in known, bool(result.caveats), is_far

    best = min(_results(card, BY_PREFERENCE, met), key=unfitness)
    worked = _worked(best, card, wants_chance=True)
    sentences = (
        _NONE_FITS * bool(known and best.method not in known),
        worked.sentence,
        *map(_ROUGH.format, best.caveats[:1]),
    )
    title = worked.title if best.method in known else f"A method for this board: {best.method.name}"
    return OwnMethod(" ".join(filter(None, sentences)), title, worked.steps)


def _worked(result: MethodResult, card: Card, *, wants_chance: bool) -> OwnMethod:
    name, you = result.method.name, card.view.you
    if wants_chance:
        sentence = f"{_CHANCE.format(name, result.chance_for(you))} {_gap(result, card)}".strip()
    else:
        sentence = (_FAILING if _fails(result, card) else _HOLDING).format(
            name, result.advice_for(you)
        )
    left_out = {step.id for step in card.steps} - {"cube.action"}
    if wants_chance or result.method is trice.METHOD:
        left_out.update(_FOR_THE_CUBE)
    if you is Player.OPPONENT:
        left_out.update(_FOR_THE_DOUBLER)
    steps = tuple(step for step in result.steps if step.id not in left_out)
    return OwnMethod(sentence, f"Your method: {name}", steps)


def _gap(result: MethodResult, card: Card) -> str:
    """Empty where the method's chance is as near the truth as a rule's should be."""
    assert card.truth
    excess = (result.roller_chance or 0) - 100 * card.truth.win
    if result.bound or abs(excess) <= CHANCE_ALLOWANCE:
        return ""
    is_high = (excess > 0) == (card.view.you is Player.ROLLER)
    return _OUT_BY[is_high].format(round(abs(excess)))


def _fails(result: MethodResult, card: Card) -> bool:
    assert result.cube
    assert isinstance(card.answer, ChoiceAnswer)
    offered = tuple(map(CubeAction, card.answer.ids))
    return not set(advised(offered, result.cube)) & set(card.answer.right)


def working_of(card: Card, steps: Steps, met: Container[str]) -> Steps:
    """A count is shown by High Fives only to those who count that way."""
    if not card.is_judgement:
        return steps
    return tuple(
        dataclasses.replace(step, working="")
        if deck_id_of(step.skill) == "high-fives" and step.skill not in met
        else step
        for step in steps
    )
