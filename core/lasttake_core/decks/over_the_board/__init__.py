"""The real thing: a board with no counts and no named method, marked against the truth."""

from lasttake_core.cards.skill import Deck, skills_in
from lasttake_core.decks.over_the_board import skills

DECK = Deck(
    id="over-the-board",
    title="Over the board",
    summary="You get a board with no counts and no named method, and are marked against the truth.",
    skills=skills_in(skills),
)
