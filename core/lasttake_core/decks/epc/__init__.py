"""The effective pip count: Trice's estimates, any bear-off, and pips against rolls."""

from lasttake_core.cards.pictures import Table
from lasttake_core.cards.skill import Deck, Kind, Skill
from lasttake_core.cube import CubeAction
from lasttake_core.decks.epc import against_rolls, estimates
from lasttake_core.decks.shared.examples import card_answered, card_choosing, card_where
from lasttake_core.formulas import epc
from lasttake_core.text.numbers import number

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
    summary="Pips plus wastage: the one count that is fair to every bear-off.",
    skills=(
        Skill(
            "epc.smooth", "Smooth positions", estimates.smooth, 4, requires=("trice.low-points",)
        ),
        Skill("epc.flat", "Flat positions", estimates.flat, 5, requires=("epc.smooth",)),
        Skill(
            "epc.rolls", "n-roll positions", estimates.roll_position, 5, requires=("epc.smooth",)
        ),
        Skill(
            "epc.straggler",
            "Stack and straggler",
            estimates.stack_and_straggler,
            9,
            requires=("epc.rolls",),
        ),
        Skill(
            "epc.estimate",
            "Any bear-off",
            estimates.any_bear_off,
            14,
            requires=("epc.flat", "epc.straggler"),
            whole_task=True,
        ),
        Skill(
            "epc.pips-against-rolls",
            "Pips against rolls",
            against_rolls.pips_against_rolls,
            22,
            Kind.CHOICE,
            ("epc.estimate",),
            whole_task=True,
        ),
    ),
    figures={"rolls": _roll_positions, "windows": _windows},
    examples={
        "flat": card_answered(52),
        "estimate": card_where(lambda card: len(card.marks) > 1),
        "pips-against-rolls": card_choosing(CubeAction.DOUBLE_TAKE, cube=1),
    },
)
