"""What is set beside a card's answer: the truth, the learner's methods, a ruler, the costs."""

from collections.abc import Container, Iterator

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.backgammon.cube import AS_DOUBLER, HALVES, CubeAction, cost, half_costs
from lasttake_core.cards.answers import ChoiceAnswer, PlayAnswer
from lasttake_core.cards.board_view import compared
from lasttake_core.cards.card import Card
from lasttake_core.cards.marking import Verdict
from lasttake_core.cards.pictures import Picture, Ruler, Table, methods_table
from lasttake_core.cards.reasons import true_reason
from lasttake_core.cards.rulers import true_ruler
from lasttake_core.cards.scales import joined_scale
from lasttake_core.cards.soundness import true_chance
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.feedback.failing_rule import failure_of
from lasttake_core.feedback.own_method import methods_met, own_method
from lasttake_core.formulas import rules_20_10
from lasttake_core.formulas.method import SHORTEST_PIP_RACE
from lasttake_core.formulas.verdict import Doubling
from lasttake_core.wording import fixed, number

_MOST_PLAYS = 8
BOTH_ARROWS = "The solid arrows are the best play, and the dashed ones yours."
# By whether the chance is the learner's own.
_BY_THE_ENGINE = (
    "The engine gives your opponent a chance of {}%.",
    "The engine gives you a chance of {}%.",
)
_ON_THIS_BOARD = {
    "last_take": {
        True: "Here your opponent has {}, and should take.",
        False: "Here your opponent has {}, and should pass.",
    },
    "doubling_point": {
        True: "Here your opponent has {}, so you should double.",
        False: "Here your opponent has {}, so you should wait.",
    },
    "redoubling_point": {
        True: "Here your opponent has {}, so you should redouble.",
        False: "Here your opponent has {}, so you should wait.",
    },
}


class InFull(Struct, frozen=True):
    truth: str
    pictures: tuple[Picture, ...]


def in_full(card: Card, met: Container[str] = SKILLS) -> InFull:
    """To go with the card's own steps and remarks."""
    return InFull(truth_line(card, met), tuple(_pictures(card, met)))


def _pictures(card: Card, met: Container[str]) -> Iterator[Picture]:
    if isinstance(card.answer, PlayAnswer):
        yield plays_table(card.answer, _MOST_PLAYS)
        return
    yield from first_pictures(card, met)
    if costs := _costs(card):
        yield costs
    if card.is_judgement and card.truth and (results := methods_met(card, met)):
        yield methods_table(results, you=card.view.you)


def _costs(card: Card) -> Table | None:
    answer, truth = card.answer, card.truth
    if not (truth and isinstance(answer, ChoiceAnswer) and answer.is_cube_decision):
        return None
    losses = tuple(fixed(cost(CubeAction(action), truth)) for action in answer.ids)
    title = "The equity that each answer loses" + ("" if truth.exact else " (estimated)")
    rows = [("Loses", *losses)]
    if all(action in HALVES for action in answer.ids):
        halves = zip(*(half_costs(CubeAction(each), truth) for each in answer.ids), strict=True)
        named = zip(("As the doubler", "As the taker"), halves, strict=True)
        rows = [*((name, *map(fixed, costs)) for name, costs in named), ("Together", *losses)]
    return Table(("", *answer.labels), tuple(rows), title)


def first_pictures(card: Card, met: Container[str]) -> tuple[Picture, ...]:
    """The race on a ruler or a scale, and those that the card brings."""
    return tuple(dict.fromkeys(filter(None, (_race_picture(card, met), *card.pictures))))


def _race_picture(card: Card, met: Container[str]) -> Picture | None:
    situation, truth, skill = card.situation, card.truth, SKILLS.get(card.skill)
    if situation is None or truth is None or min(situation.position.pips) < SHORTEST_PIP_RACE:
        return None
    if not card.is_judgement:
        return skill.picture(card, met) if skill and skill.picture else None
    if truth.by_engine or any(isinstance(each, Ruler) for each in card.pictures):
        return None
    if card.chance_asked and any(
        each.method is rules_20_10.METHOD for each in methods_met(card, met)
    ):
        return replace(joined_scale(*situation.position.pips), title="By the Rules of 20 and 10")
    # Its zones are the taker's, so it has nothing to say of a double alone.
    only_doubles = isinstance(card.answer, ChoiceAnswer) and card.answer.ids == AS_DOUBLER
    return None if only_doubles else true_ruler(situation, truth, card.view.you)


def as_answered(card: Card, verdict: Verdict, met: Container[str]) -> Card:
    """With the learner's own play drawn on its board, or the checkers that made a rule fail."""
    if failure := failure_of(card, verdict, met):
        return replace(card, marks=failure.marks)
    if not isinstance(card.answer, PlayAnswer):
        return card
    return replace(card, marks=compared(verdict.main.option, str(card.answer)))


def plays_table(answer: PlayAnswer, best_few: int, chosen: str = "") -> Table:
    ranked = sorted(answer.ids, key=lambda play: (play != str(answer), answer.loss(play)))
    shown = list(dict.fromkeys([*ranked[:best_few], *filter(None, [chosen])]))
    rows = tuple(
        (play, fixed(answer.loss(play)), answer.figures[answer.ids.index(play)]) for play in shown
    )
    highlights = ((shown.index(chosen), 0),) if chosen else ()
    return Table(("Play", "Loses", answer.figure_name), rows, highlights=highlights)


def truth_line(card: Card, met: Container[str]) -> str:
    """Empty for a card that involves neither a chance nor the cube."""
    if card.truth is None or card.situation is None or card.roll:
        return ""
    if card.claim.may_fail:
        return true_reason(card.situation, card.truth, card.view.you)
    if card.is_judgement:
        return own.sentence if (own := own_method(card, met)) else ""
    has_claim = card.claim.cube or card.claim.chance_method
    return f"{_on_this_board(card)} {_chance_in_words(card)}".strip() if has_claim else ""


def _chance_in_words(card: Card) -> str:
    assert card.truth
    whose = card.chance_asked or card.view.you
    chance = number(true_chance(card.truth, whose), 1)
    if card.truth.by_engine:
        return _BY_THE_ENGINE[whose is card.view.you].format(chance)
    if whose is card.view.you:
        return f"With these checkers, your true chance is {chance}%."
    return f"With these checkers, your opponent's true chance is {chance}%."


def _on_this_board(card: Card) -> str:
    words, verdict = _ON_THIS_BOARD.get(card.quantity), card.claim.cube
    if not (words and verdict and card.pips):
        return ""
    acts = verdict.take if card.quantity == "last_take" else verdict.doubling is Doubling.YES
    return words[acts].format(card.pips[1])
