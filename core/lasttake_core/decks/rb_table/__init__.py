"""The RB count and its table, and the Kleinman count before it."""

from lasttake_core.cards.skill import Deck, skills_in
from lasttake_core.decks.rb_table import cards, rows

DECK = Deck(
    id="rb-table",
    title="The RB table",
    summary="Find your chance in any race, long or short, from one sum and a few landmarks.",
    skills=skills_in(cards),
    figures={
        "table": rows.whole_table,
        "ladder": rows.ladder_table,
        "kleinman": cards.kleinman_table,
    },
)
