"""The RB count and its table, and the Kleinman count before it."""

from lasttake_core.cards.skill import Deck, skills_in
from lasttake_core.decks.rb_table import cards, rows

DECK = Deck(
    id="rb-table",
    title="The RB table",
    summary="Finer winning chances, long race or short, by the count of Ross, Benjamin and Munson.",
    skills=skills_in(cards),
    figures={
        "table": rows.whole_table,
        "landmarks": rows.landmark_table,
        "kleinman": cards.kleinman_table,
    },
)
