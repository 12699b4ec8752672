"""What a slip's id is, and the mistakes that several decks share."""

from enum import StrEnum
from typing import Self


class SlipId(StrEnum):
    """A member is its id, its title, and the skills of the steps in which it can be made.

    The id is stored, and never changes. A mistake that lists no skill is one in the card's own.
    """

    words: str
    skills: tuple[str, ...]

    def __new__(cls, slip_id: str, words: str, *skills: str) -> Self:
        member = str.__new__(cls, slip_id)
        member._value_, member.words, member.skills = slip_id, words, skills
        return member


class CommonSlip(SlipId):
    ROUNDED_UP = (
        "common.rounded-up",
        "Rounded up",
        "trice.last-take",
        "trice.short-race",
        "adjusted-counts.keith-seventh",
    )
    CHARGED_EVERY_CHECKER = "common.charged-every-checker", "Charged every checker"
    CHARGED_ONE_PIP_EACH = "common.charged-one-pip-each", "Charged one pip each"
    GAVE_PENALTY_ALONE = "common.gave-penalty-alone", "Gave the penalty alone"
    COUNTED_CHECKERS_BORNE_OFF = (
        "common.counted-checkers-borne-off",
        "Counted checkers borne off",
        "high-fives.weighted-sum",
        "adjusted-counts.thorp-checkers",
    )
    OTHER_PLAYERS_CHANCE = "common.other-players-chance", "Gave the other player's chance"
    COUNTED_ONE_POINT_PIP = (
        "common.counted-one-point-pip",
        "Counted one point a pip",
        "rules-20-10.close-race",
        "adjusted-counts.isight-chance",
    )
    SUBTRACTED_WRONG_WAY = "common.subtracted-wrong-way", "Subtracted the wrong way"
    FORGOT_FOUR_FOR_ROLL = (
        "common.forgot-four-for-roll",
        "Forgot the 4 for the roll",
        "rules-20-10.even-race",
        "rb-table.d",
    )
    FORGOT_VALUE_OF_ROLL = (
        "common.forgot-value-of-roll",
        "Forgot the value of the roll",
        "rules-20-10.even-race",
    )
    FOUR_TO_WRONG_SIDE = "common.four-to-wrong-side", "Gave the 4 to the wrong side"
    OVERLOOKED_WASTAGE = (
        "common.overlooked-wastage",
        "Overlooked wastage",
        "adjusted-counts.too-much-wastage",
    )
    GAVE_WASTAGE_ALONE = "common.gave-wastage-alone", "Gave the wastage alone"
