"""Ways for a deck to choose the card that a lesson works through."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from lasttake_core.cards.answers import ChoiceAnswer, NumberAnswer
from lasttake_core.cards.card import Card
from lasttake_core.cards.prepare import checked, generate
from lasttake_core.cards.request import ANY, Request
from lasttake_core.cards.skill import Example, NoCardError, Skill
from lasttake_core.decks.shared.cases import has_slip

_SEEDS = range(1, 500)


def any_card(skill: Skill) -> Card:
    return card_where(lambda _: True)(skill)


def card_where(suits: Callable[[Card], object], request: Request = ANY) -> Example:
    """The first of the skill's own cards that suits, and on which its rule is right."""

    def example(skill: Skill) -> Card:
        for seed in _SEEDS:
            if suits(card := generate(skill, seed, request)) and checked(card):
                return card
        raise NoCardError(f"No card of “{skill.title}” suits its lesson.")

    return example


def card_asked(request: Request) -> Example:
    return card_where(lambda _: True, request)


def card_with(slip_id: str) -> Example:
    """A card on which this mistake would matter."""
    return card_where(has_slip(slip_id))


def card_answered(value: float) -> Example:
    return card_where(
        lambda card: isinstance(card.answer, NumberAnswer) and card.answer.value == value
    )


def card_choosing(option_id: str, *, cube: int | None = None) -> Example:
    """A card whose answer is this option."""

    def suits(card: Card) -> bool:
        is_answer = isinstance(card.answer, ChoiceAnswer) and card.answer.right[0] == option_id
        return is_answer and Request(cube=cube).allows(card)

    return card_where(suits)


def card_made(make: Callable[[Random], Card]) -> Example:
    """For a lesson that speaks of one position in particular."""
    return lambda skill: any_card(replace(skill, make=lambda rng, _: make(rng)))
