"""The player's own positions, each a skill."""

from collections.abc import Iterable

from lasttake_core.cards.skill import Deck
from lasttake_core.decks.my_positions.posed import posed_card
from lasttake_core.decks.my_positions.saved import (
    AS_IT_WAS,
    VARIED,
    Origin,
    Saved,
    position_id,
    title,
)
from lasttake_core.decks.my_positions.skills import ID, skill_id, skill_of

__all__ = [
    "AS_IT_WAS",
    "ID",
    "VARIED",
    "Origin",
    "Saved",
    "deck_of",
    "posed_card",
    "position_id",
    "skill_id",
    "title",
]


def deck_of(saved: Iterable[Saved]) -> Deck:
    summary = "Positions from your own matches, as they were and with checkers moved."
    return Deck(ID, "My positions", summary, tuple(map(skill_of, saved)))
