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
    ROUNDED_UP = "common.rounded-up", "You rounded up"
    CHARGED_EVERY_CHECKER = "common.charged-every-checker", "You added pips for every checker"
    CHARGED_ONE_PIP_EACH = "common.charged-one-pip-each", "You added one pip for each checker"
    GAVE_PENALTY_ALONE = "common.gave-penalty-alone", "You gave only the extra pips"
    COUNTED_CHECKERS_BORNE_OFF = (
        "common.counted-checkers-borne-off",
        "You counted checkers borne off",
    )
    OTHER_PLAYERS_CHANCE = "common.other-players-chance", "You gave the other player's chance"
    COUNTED_ONE_POINT_PIP = "common.counted-one-point-pip", "You counted each pip as 1 point"
    SUBTRACTED_WRONG_WAY = "common.subtracted-wrong-way", "You subtracted the wrong way round"
    FORGOT_FOUR_FOR_ROLL = "common.forgot-four-for-roll", "You forgot the 4 pips for being on roll"
    FORGOT_VALUE_OF_ROLL = "common.forgot-value-of-roll", "You forgot what being on roll is worth"
    FOUR_TO_WRONG_SIDE = "common.four-to-wrong-side", "You gave the 4 pips to the wrong side"
    OVERLOOKED_WASTAGE = "common.overlooked-wastage", "You overlooked wastage"
    GAVE_WASTAGE_ALONE = "common.gave-wastage-alone", "You gave the wastage alone"


class CubeSlip(SlipId):
    MISSED_DOUBLE = "cube.missed-double", "You did not double when you should"
    DOUBLED_TOO_EARLY = "cube.doubled-too-early", "You doubled too early"
    TOOK_PASS = "cube.took-pass", "You took a double that you should pass"
    PASSED_TAKE = "cube.passed-take", "You passed a double that you should take"
    MISSED_BEAVER = "cube.missed-beaver", "You missed a beaver"
    WRONG_BEAVER = "cube.wrong-beaver", "You beavered with too small a chance"
    OVERRATED_GAMMON = "cube.overrated-gammon", "You overrated the gammon"
    DOUBLED_WHEN_TOO_GOOD = "cube.doubled-when-too-good", "You doubled when too good"
    MIXED_UP_DOUBLE_AND_REDOUBLE = (
        "cube.mixed-up-double-and-redouble",
        "You mixed up a double and a redouble",
    )
