"""Counting pips by Pierre Viau's High Fives, from one quadrant to the lead."""

from lasttake_core.cards.pictures import Table
from lasttake_core.cards.skill import Deck, skills_in
from lasttake_core.decks.high_fives import counts
from lasttake_core.formulas import high_fives
from lasttake_core.wording import signed


def _offsets() -> Table:
    rows = tuple(
        (f"{first}–{first + 5}", *(signed(high_fives.offset(first + step)) for step in range(6)))
        for first in (1, 7, 13, 19)
    )
    zeros = tuple((row, cells.index("0")) for row, cells in enumerate(rows))
    header = ("Points", "1st", "2nd", "3rd", "4th", "5th", "6th")
    return Table(header, rows, "Offset of each point in its quadrant", zeros)


DECK = Deck(
    id="high-fives",
    title="High Fives",
    summary="Count any position exactly, with no number harder than a multiple of five.",
    skills=skills_in(counts),
    figures={"offsets": _offsets},
)
