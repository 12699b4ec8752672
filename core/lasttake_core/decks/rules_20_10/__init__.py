"""Winning chances in the head: Art Benjamin's Rules of 20 and 10."""

from functools import partial

from lasttake_core.cards.pictures import Table
from lasttake_core.cards.skill import Deck, skills_in
from lasttake_core.decks.rules_20_10 import cards
from lasttake_core.formulas import rules_20_10 as rules
from lasttake_core.wording import number, signed


def _table(low: int, high: int) -> Table:
    span = range(low, high + 1)
    chances = (number(rules.TABLE[past]) for past in span)
    return Table(("Pips past", *map(signed, span)), (("Chance, %", *chances),))


DECK = Deck(
    id="rules-20-10",
    title="The Rules of 20 and 10",
    summary="Work out the chances of a long race in your head, with no squaring or dividing.",
    skills=skills_in(cards),
    figures={
        "short": partial(_table, -5, 0),
        "past": partial(_table, 0, 5),
        "twenty": partial(_table, 5, 10),
        "ten": partial(_table, 11, 15),
        "fifteen": partial(_table, 16, 20),
    },
)
