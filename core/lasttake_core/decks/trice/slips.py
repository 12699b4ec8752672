"""The known mistakes in the Trice rule."""

from lasttake_core.decks.shared.slips import SlipId


class TriceSlip(SlipId):
    FORGOT_NINE_RULE = "trice.forgot-nine-rule", "Forgot the 9 Rule"
    NINE_RULE_PAST_99 = "trice.nine-rule-past-99", "Took the 9 Rule past 99"
    USED_RULE_62 = "trice.used-rule-62", "Used Rule 62"
    FORGOT_TO_ADD_TWO = "trice.forgot-to-add-two", "Forgot to add 2"
    USED_SHORT_RACE_FORMULA = "trice.used-short-race-formula", "Used the short-race formula"
    USED_LONG_RACE_FORMULA = "trice.used-long-race-formula", "Used the long-race formula"
    FORGOT_TO_TAKE_OFF_FIVE = "trice.forgot-to-take-off-five", "Forgot to take off 5"
    GAVE_LEAD = "trice.gave-lead", "Gave the lead, not the count"
    GAVE_LAST_TAKE = "trice.gave-last-take", "Gave the last take"
    GAVE_OPTIONAL_PIP = "trice.gave-optional-pip", "Gave the optional pip"
    MISPLACED_OPTIONAL_PIP = "trice.misplaced-optional-pip", "Misplaced the optional pip"
    PASSED_ON_LAST_TAKE = "trice.passed-on-last-take", "Passed on the last take"
    IGNORED_LOW_POINTS = "trice.ignored-low-points", "Ignored the low points"
    SUBTRACTED_PENALTY = "trice.subtracted-penalty", "Subtracted the penalty"
    TRUSTED_FAILING_RULE = "trice.trusted-failing-rule", "Trusted the rule where it fails"
    DOUBTED_SOUND_RULE = "trice.doubted-sound-rule", "Doubted the rule where it holds"
