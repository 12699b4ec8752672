"""Counting throws out of 36, as the cards on blocks, blots and shots all do."""

from collections.abc import Collection

from lasttake_core.cards.card import Slip
from lasttake_core.decks.contact_wastage.boards import listed, throws
from lasttake_core.moves import Roll
from lasttake_core.step import Step, Steps

_LONGEST_LIST = 8


def throw_steps(rolls: Collection[Roll], what: str) -> Steps:
    """`what` finishes "Doubles that …"."""
    doubles = [roll for roll in rolls if roll.weight == 1]
    others = [roll for roll in rolls if roll.weight == 2]
    return (
        Step(f"Doubles that {what}", len(doubles), listed(doubles)),
        Step(
            f"Other rolls that {what}",
            len(others),
            listed(others) if len(others) <= _LONGEST_LIST else "",
        ),
        Step("Throws in 36", throws(rolls), f"{len(doubles)} + 2 × {len(others)}"),
    )


def throw_slips(rolls: Collection[Roll]) -> tuple[Slip, ...]:
    return (
        Slip(
            len(rolls),
            "Counted each roll once",
            "A roll that is not a double comes up two ways, so it is two throws.",
        ),
        Slip(
            2 * len(rolls),
            "Counted doubles twice",
            "A double comes up only one way, so it is one throw.",
        ),
        Slip(
            throws(roll for roll in rolls if roll.weight == 2),
            "Forgot the doubles",
            f"These count too: {listed(roll for roll in rolls if roll.weight == 1)}.",
        ),
    )
