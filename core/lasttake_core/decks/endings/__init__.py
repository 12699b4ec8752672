"""The last few rolls, where throws are counted and not pips."""

from lasttake_core.cards.pictures import Table
from lasttake_core.cards.skill import Deck, skills_in
from lasttake_core.decks.endings import at_a_score, last_roll, n_rolls, two_rolls
from lasttake_core.formulas import endings
from lasttake_core.position import side_on

_POINTS = range(1, 7)


def _throws_table() -> Table:
    def cell(high: int, low: int) -> str:
        return str(endings.throws(side_on(high, low))) if low <= high else ""

    rows = tuple((str(high), *(cell(high, low) for low in _POINTS)) for high in _POINTS)
    return Table(("Points", *map(str, _POINTS)), rows, "Throws that take two checkers off")


DECK = Deck(
    id="endings",
    title="Endings",
    summary="In the last few rolls a pip count is no use, so you count the throws instead.",
    skills=skills_in(last_roll, two_rolls, n_rolls, at_a_score),
    figures={"throws": _throws_table, "level rolls": n_rolls.level_table},
)
