"""The Trice rule: from the point of last take to the whole cube action."""

from functools import partial

from lasttake_core.cards.pictures import Table
from lasttake_core.cards.skill import Deck, skills_in
from lasttake_core.decks.trice import failures, low_points, rule
from lasttake_core.formulas import trice


def _last_takes(*counts: int) -> Table:
    row = tuple(str(trice.last_take(count)) for count in counts)
    return Table(("Count on roll", *map(str, counts)), (("Last take", *row),))


DECK = Deck(
    id="trice",
    title="The Trice rule",
    summary="Find the point of last take, and from that whether to double and whether to take.",
    skills=skills_in(rule, low_points, failures),
    figures={
        "nines": partial(_last_takes, *trice.NINE_RULE_COUNTS, 109),
        "short": partial(_last_takes, 33, 40, 47, 54, 60, 61),
    },
)
