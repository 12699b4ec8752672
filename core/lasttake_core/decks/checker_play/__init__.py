"""Playing the dice in a race."""

from functools import partial

from lasttake_core.cards.skill import Deck, skills_in
from lasttake_core.decks.checker_play import topics

DECK = Deck(
    id="checker-play",
    title="Checker play",
    summary="Play your rolls well when bearing in, bearing off and saving the gammon.",
    skills=skills_in(topics),
    figures={name: partial(topics.ways_table, name) for name in topics.TOPICS},
)
