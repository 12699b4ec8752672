"""The player's own races, each a skill."""

from collections.abc import Iterable
from functools import partial
from random import Random

from lasttake_core.cards.card import Card
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Cases, Deck, Skill
from lasttake_core.decks.my_positions.saved import Saved, position_id, title
from lasttake_core.decks.shared.tracing import traced

__all__ = ["ID", "Saved", "deck_of", "position_id", "skill_id", "title"]

ID = "my-positions"
SECONDS = 40
_CASES = Cases(("as-it-was", "varied"))


def skill_id(position: str) -> str:
    return f"{ID}.{position}"


def deck_of(saved: Iterable[Saved]) -> Deck:
    skills = (
        Skill(
            skill_id(each.id),
            each.title,
            partial(_card, each),
            SECONDS,
            shared_lesson="own",
            cases=_CASES,
        )
        for each in saved
    )
    summary = "Races from your own matches, as they were and with checkers moved."
    return traced(Deck(ID, "My positions", summary, tuple(skills)))


def _card(saved: Saved, rng: Random, request: Request) -> Card:
    # Deferred, with the readers of IDs and match files behind it.
    from lasttake_core.decks.my_positions.cards import saved_card

    return saved_card(saved, rng, request)
