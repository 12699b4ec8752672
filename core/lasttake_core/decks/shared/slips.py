"""What a slip's id is, and the mistakes that several decks share."""

from enum import StrEnum
from typing import Self


class SlipId(StrEnum):
    """A member is its id and its title. The id is stored, and never changes."""

    words: str

    def __new__(cls, slip_id: str, words: str) -> Self:
        member = str.__new__(cls, slip_id)
        member._value_, member.words = slip_id, words
        return member


class CommonSlip(SlipId):
    ROUNDED_UP = "common.rounded-up", "Rounded up"
    CHARGED_EVERY_CHECKER = "common.charged-every-checker", "Charged every checker"
    CHARGED_ONE_PIP_EACH = "common.charged-one-pip-each", "Charged one pip each"
    GAVE_PENALTY_ALONE = "common.gave-penalty-alone", "Gave the penalty alone"
    COUNTED_CHECKERS_BORNE_OFF = "common.counted-checkers-borne-off", "Counted checkers borne off"
    OTHER_PLAYERS_CHANCE = "common.other-players-chance", "Gave the other player's chance"
    COUNTED_ONE_POINT_PIP = "common.counted-one-point-pip", "Counted one point a pip"
    SUBTRACTED_WRONG_WAY = "common.subtracted-wrong-way", "Subtracted the wrong way"
    FORGOT_FOUR_FOR_ROLL = "common.forgot-four-for-roll", "Forgot the 4 for the roll"
    FORGOT_VALUE_OF_ROLL = "common.forgot-value-of-roll", "Forgot the value of the roll"
    FOUR_TO_WRONG_SIDE = "common.four-to-wrong-side", "Gave the 4 to the wrong side"
    OVERLOOKED_WASTAGE = "common.overlooked-wastage", "Overlooked wastage"
    GAVE_WASTAGE_ALONE = "common.gave-wastage-alone", "Gave the wastage alone"


class CubeSlip(SlipId):
    MISSED_DOUBLE = "cube.missed-double", "Missed a double"
    DOUBLED_TOO_EARLY = "cube.doubled-too-early", "Doubled too early"
    TOOK_PASS = "cube.took-pass", "Took a pass"
    PASSED_TAKE = "cube.passed-take", "Passed a take"
    MISSED_BEAVER = "cube.missed-beaver", "Missed a beaver"
    WRONG_BEAVER = "cube.wrong-beaver", "Beavered as the underdog"
    OVERRATED_GAMMON = "cube.overrated-gammon", "Overrated the gammon"
    DOUBLED_WHEN_TOO_GOOD = "cube.doubled-when-too-good", "Doubled when too good"
    MIXED_UP_DOUBLE_AND_REDOUBLE = (
        "cube.mixed-up-double-and-redouble",
        "Mixed up double and redouble",
    )
