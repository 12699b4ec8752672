"""Ways for a deck to choose the card that a lesson works through."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from lasttake_core.cards.card import Card
from lasttake_core.cards.prepare import generate
from lasttake_core.cards.skill import Example, NoCardError, Skill

_SEEDS = range(1, 500)


def any_card(skill: Skill) -> Card:
    return generate(skill, _SEEDS[0])


def card_where(suits: Callable[[Card], object]) -> Example:
    """The first of the skill's own cards that suits."""

    def example(skill: Skill) -> Card:
        for seed in _SEEDS:
            if suits(card := generate(skill, seed)):
                return card
        raise NoCardError(f"No card of “{skill.title}” suits its lesson.")

    return example


def card_with(slip: str) -> Example:
    """A card on which this mistake would matter."""
    return card_where(lambda card: any(each.name == slip for each in card.slips))


def card_answered(answer: str) -> Example:
    return card_where(lambda card: str(card.answer) == answer)


def card_made(make: Callable[[Random], Card]) -> Example:
    """For a lesson that speaks of one position in particular."""
    return lambda skill: any_card(replace(skill, make=lambda rng, _: make(rng)))
