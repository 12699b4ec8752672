"""The race before contact is broken: against an anchor, and against a closed board."""

from functools import partial

from lasttake_core.cards.skill import Deck, skills_in
from lasttake_core.decks.holding_games import closed_out, cube, plan, plays, shots, terms

DECK = Deck(
    id="holding-games",
    title="Holding games",
    summary="Choose your plan and judge the cube, while either side can still be hit.",
    skills=skills_in(plan, terms, cube, closed_out, shots, plays),
    figures={
        "few off": partial(closed_out.chance_table, 0, 4),
        "many off": partial(closed_out.chance_table, 5, 12),
    },
)
