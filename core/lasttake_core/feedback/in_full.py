"""All that can be said of a card: what one key opens, and what an export shows."""

from collections.abc import Container, Iterator

from msgspec import Struct

from lasttake_core.cards.answers import ChoiceAnswer, PlayAnswer
from lasttake_core.cards.card import Card
from lasttake_core.cards.pictures import Picture, Table
from lasttake_core.cube import HALVES, CubeAction, cost, half_costs
from lasttake_core.feedback.methods import EVERY_METHOD, methods_met, methods_table
from lasttake_core.feedback.plays import plays_table
from lasttake_core.feedback.rulers import ruler_of
from lasttake_core.feedback.truth_line import truth_line
from lasttake_core.text.numbers import fixed

_MOST_PLAYS = 8


class InFull(Struct, frozen=True):
    truth: str
    pictures: tuple[Picture, ...]


def in_full(card: Card, met: Container[str] = EVERY_METHOD) -> InFull:
    """To go with the card's own steps and remarks."""
    return InFull(truth_line(card, met), tuple(_pictures(card, met)))


def _pictures(card: Card, met: Container[str]) -> Iterator[Picture]:
    if isinstance(card.answer, PlayAnswer):
        yield plays_table(card.answer, _MOST_PLAYS)
        return
    if ruler := ruler_of(card, met):
        yield ruler
    if costs := _costs(card):
        yield costs
    if card.is_judgement and card.truth and (results := methods_met(card, met)):
        yield methods_table(card, results)
    yield from card.pictures


def _costs(card: Card) -> Table | None:
    answer, truth = card.answer, card.truth
    if not (truth and isinstance(answer, ChoiceAnswer) and answer.is_cube_decision):
        return None
    losses = tuple(fixed(cost(CubeAction(action), truth)) for action in answer.ids)
    title = "What each costs, exactly" if truth.exact else "What each costs, by the solver"
    rows = [("Loses", *losses)]
    if all(action in HALVES for action in answer.ids):
        halves = zip(*(half_costs(CubeAction(each), truth) for each in answer.ids), strict=True)
        named = zip(("The doubler's choice", "The reply it implies"), halves, strict=True)
        rows = [*((name, *map(fixed, costs)) for name, costs in named), ("Together", *losses)]
    return Table(("", *answer.labels), tuple(rows), title)
