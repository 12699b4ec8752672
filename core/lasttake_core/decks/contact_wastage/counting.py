"""Counting throws out of 36, as the cards on blocks, blots and shots all do."""

from collections.abc import Collection
from enum import StrEnum

from lasttake_core.backgammon.contact import hitting_rolls
from lasttake_core.backgammon.moves import Roll
from lasttake_core.cards.card import Slip
from lasttake_core.decks.contact_wastage.boards import listed, throws
from lasttake_core.decks.contact_wastage.slips import WastageSlip
from lasttake_core.decks.shared.cases import by_size, figure
from lasttake_core.formulas.working import Step, Steps
from lasttake_core.position import BAR, Position, side_on

_LONGEST_LIST = 8
BY_THROWS = by_size(figure, "under-12", {"from-12": 12})
BY_AVERAGE = by_size(figure, "under-a-pip", {"a-pip-or-more": 1})


class Counted(StrEnum):
    """The throws that are being counted. The values begin the ids of their steps."""

    BLOCKED = "blocked"
    BLOTS = "blots"
    SHOTS = "shots"


_LABELS = {
    Counted.BLOCKED: ("Doubles that are blocked", "Other rolls that are blocked"),
    Counted.BLOTS: ("Doubles that leave a shot", "Other rolls that leave a shot"),
    Counted.SHOTS: ("Doubles that hit", "Other rolls that hit"),
}


def throw_steps(rolls: Collection[Roll], counted: Counted) -> Steps:
    doubles_label, others_label = _LABELS[counted]
    doubles = [roll for roll in rolls if roll.is_double]
    others = [roll for roll in rolls if not roll.is_double]
    return (
        Step(doubles_label, len(doubles), listed(doubles), id=f"{counted}.doubles"),
        Step(
            others_label,
            len(others),
            listed(others) if len(others) <= _LONGEST_LIST else "",
            id=f"{counted}.other-rolls",
        ),
        Step(
            "Throws in 36",
            throws(rolls),
            f"{len(doubles)} + 2 × {len(others)}",
            id=f"{counted}.throws",
        ),
    )


def throw_slips(rolls: Collection[Roll]) -> tuple[Slip, ...]:
    return (
        Slip(
            WastageSlip.COUNTED_EACH_ROLL_ONCE,
            len(rolls),
            "A roll that is not a double comes up two ways, so it is two throws.",
        ),
        Slip(
            WastageSlip.COUNTED_DOUBLES_TWICE,
            2 * len(rolls),
            "A double comes up only one way, so it is one throw.",
        ),
        Slip(
            WastageSlip.FORGOT_DOUBLES,
            throws(roll for roll in rolls if not roll.is_double),
            f"These count too: {listed(roll for roll in rolls if roll.is_double)}.",
        ),
    )


def _hits_with_one_die(position: Position, roll: Roll, blot: int) -> bool:
    starts = (BAR - blot + die for die in roll.dice)
    return any(start <= BAR and position.roller[start - 1] for start in starts)


def shots_with_no_blocks(position: Position, blot: int) -> tuple[Roll, ...]:
    return hitting_rolls(Position(position.roller, side_on(blot)))


def shot_slips(position: Position, blot: int) -> tuple[Slip, ...]:
    """For the roller's shots at the opponent's one blot."""
    hitting, unblocked = hitting_rolls(position), shots_with_no_blocks(position, blot)
    direct = [roll for roll in hitting if _hits_with_one_die(position, roll, blot)]
    return (
        Slip(
            WastageSlip.FORGOT_COMBINATIONS,
            throws(direct),
            f"These hit by adding dice: {listed(set(hitting) - set(direct))}.",
        ),
        Slip(
            WastageSlip.IGNORED_BLOCKS,
            throws(unblocked),
            f"Your own points stop {listed(set(unblocked) - set(hitting))}.",
        ),
        *throw_slips(hitting),
    )
