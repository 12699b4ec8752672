"""The player's own races, each a skill."""

from collections.abc import Iterable
from functools import partial
from random import Random

from msgspec.structs import replace

from lasttake_core.cards.card import Card
from lasttake_core.cards.reach import Reach
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Cases, Deck, Skill
from lasttake_core.cards.value import Player
from lasttake_core.decks.my_positions.saved import AS_IT_WAS, VARIED, Saved, position_id, title
from lasttake_core.decks.shared.tracing import traced
from lasttake_core.sampling import ANY_LENGTH

__all__ = ["AS_IT_WAS", "ID", "VARIED", "Saved", "deck_of", "position_id", "skill_id", "title"]

ID = "my-positions"
SECONDS = 40
_CASES = Cases((AS_IT_WAS, VARIED))
# A saved race has its own length, cube and score, which only reading its ID would tell.
_REACH = Reach(ANY_LENGTH, tuple(Player), owned=True, match=lambda _score, _cube: True)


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
            reach=replace(_REACH, can_meet=partial(_can_meet, each)),
        )
        for each in saved
    )
    summary = "Races from your own matches, as they were and with checkers moved."
    return traced(Deck(ID, "My positions", summary, tuple(skills)))


def _card(saved: Saved, rng: Random, request: Request) -> Card:
    # Deferred, with the readers of IDs and match files behind it.
    from lasttake_core.decks.my_positions.cards import saved_card

    return saved_card(saved, rng, request)


def _can_meet(saved: Saved, request: Request) -> bool:
    from lasttake_core.decks.my_positions.cards import can_meet

    return can_meet(saved, request)
