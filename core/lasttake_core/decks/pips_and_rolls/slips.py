"""The known mistakes in our own count."""

from lasttake_core.decks.shared.slips import SlipId

_STACKS, _GAPS = "pips-and-rolls.stacks", "pips-and-rolls.gaps"
_BY_PIPS, _COUNT = "pips-and-rolls.by-pips", "pips-and-rolls.count"
_CHANCE = "pips-and-rolls.chance"


class CountSlip(SlipId):
    TWO_ACES_FREE = "pips-and-rolls.two-aces-free", "Left two checkers free on the ace point"
    TWO_PIPS_AN_ACE = "pips-and-rolls.two-pips-an-ace", "Charged two pips for a spare ace"
    ONE_TWO_FREE = "pips-and-rolls.one-two-free", "Left one checker free on the 2 point"
    CHARGED_ACE_GAP = "pips-and-rolls.charged-ace-gap", "Charged for an empty ace point"
    CHARGED_CLEARED_POINT = "pips-and-rolls.charged-cleared-point", "Charged for a cleared point"
    ONLY_HIGH_GAPS = "pips-and-rolls.only-high-gaps", "Charged only the high gaps"
    ONE_PIP_A_CHECKER = "pips-and-rolls.one-pip-a-checker", "Added one pip a checker", _BY_PIPS
    FORGOT_CHECKERS = "pips-and-rolls.forgot-checkers", "Added nothing for the checkers", _BY_PIPS
    FORGOT_STACKS = "pips-and-rolls.forgot-stacks", "Forgot the stacks", _STACKS
    FORGOT_GAPS = "pips-and-rolls.forgot-gaps", "Forgot the gaps", _GAPS
    FORGOT_ROLLS = "pips-and-rolls.forgot-rolls", "Did not count the rolls", _COUNT
    TOOK_SMALLER = "pips-and-rolls.took-smaller", "Took the smaller count", _COUNT
    HALF_A_ROLL = "pips-and-rolls.half-a-roll", "Counted an odd checker as half a roll", _COUNT
    FORGOT_FIFTH = "pips-and-rolls.forgot-fifth", "Forgot the fifth", _CHANCE
    FIFTH_ROUNDED_UP = "pips-and-rolls.fifth-rounded-up", "Rounded the fifth up", _CHANCE
    DID_NOT_DOUBLE = "pips-and-rolls.did-not-double", "Did not multiply by 2", _CHANCE
