"""The player's own races, each a skill."""

from collections.abc import Iterable
from functools import partial

from lasttake_core.cards.skill import Deck, Skill
from lasttake_core.decks.my_positions.cards import saved_card
from lasttake_core.decks.my_positions.saved import Saved, position_id, title
from lasttake_core.decks.shared.tracing import traced

__all__ = ["ID", "Saved", "deck_of", "position_id", "skill_id", "title"]

ID = "my-positions"
SECONDS = 40


def skill_id(position: str) -> str:
    return f"{ID}.{position}"


def deck_of(saved: Iterable[Saved]) -> Deck:
    skills = (
        Skill(
            skill_id(each.id), each.title, partial(saved_card, each), SECONDS, shared_lesson="own"
        )
        for each in saved
    )
    summary = "Races from your own matches, as they were and with a checker or two moved."
    return traced(Deck(ID, "My positions", summary, tuple(skills)))
