"""Our own count, for races of at most ten checkers a side."""

from lasttake_core.cards.skill import Deck, skills_in
from lasttake_core.decks.pips_and_rolls import counts, verdicts

DECK = Deck(
    id="pips-and-rolls",
    title="Pips and rolls",
    summary="Our own count for the bear-off, where it loses half of what the published ones do.",
    skills=skills_in(counts, verdicts),
    share_of_races=0.4,
)
