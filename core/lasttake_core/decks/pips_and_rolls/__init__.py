"""Our own count, for races of at most ten checkers a side."""

from lasttake_core.cards.skill import Deck, skills_in
from lasttake_core.decks.pips_and_rolls import counts, verdicts

DECK = Deck(
    id="pips-and-rolls",
    title="Pips and rolls",
    summary="This is our own count for the bear-off. It loses half as much as the published ones.",
    skills=skills_in(counts, verdicts),
)
