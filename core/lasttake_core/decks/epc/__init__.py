"""The effective pip count: Trice's estimates, any bear-off, and pips against rolls."""

from lasttake_core.cards.pictures import Table
from lasttake_core.cards.skill import Deck, skills_in
from lasttake_core.decks.epc import cards
from lasttake_core.formulas import epc
from lasttake_core.wording import number

_ROLLS = range(2, 9)


def _roll_positions() -> Table:
    row = (str(epc.roll_position_epc(rolls)) for rolls in _ROLLS)
    return Table(("Rolls", *map(str, _ROLLS)), (("EPC", *row),))


def _windows() -> Table:
    windows = {rolls: epc.window_against(rolls) for rolls in range(3, 8)}
    rows = tuple(
        tuple(map(number, (rolls, window.double, window.redouble, window.take)))
        for rolls, window in windows.items()
    )
    return Table(("Rolls", "Double", "Redouble", "Last take"), rows, "The opponent's deficit")


DECK = Deck(
    id="epc",
    title="Effective pip counts",
    summary="Add the wastage to the pips, for a count that is fair to every bear-off.",
    skills=skills_in(cards),
    figures={"rolls": _roll_positions, "windows": _windows},
)
