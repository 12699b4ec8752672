"""The known mistakes in the last few rolls."""

from lasttake_core.decks.shared.slips import SlipId


class EndingSlip(SlipId):
    ROLLS_NOT_THROWS = "endings.rolls-not-throws", "Counted 6-5 and 5-6 as one throw"
    FORGOT_SMALL_DOUBLES = (
        "endings.forgot-small-doubles",
        "Forgot that a double moves four times",
        "endings.two-checkers",
    )
    WENT_BY_PIPS = "endings.went-by-pips", "Went by the pips on the dice", "endings.two-checkers"
    COUNTED_OTHER_THROWS = "endings.counted-other-throws", "Counted the other throws"
    WAITED_ON_LAST_ROLL = "endings.waited-on-last-roll", "Waited, with no roll to come"
    FORGOT_REPLY = "endings.forgot-reply", "Took every miss for a loss"
    MULTIPLIED_MISSES = "endings.multiplied-misses", "Multiplied by the other side's misses"
    FORGOT_RECUBE = "endings.forgot-recube", "Left out the recube", "endings.recube"
    ROUNDED_ROLLS_DOWN = "endings.rounded-rolls-down", "Forgot the roll for an odd checker"
    OVERLOOKED_MISS = "endings.overlooked-miss", "Overlooked a miss", "endings.misses"
    FORGOT_SPARE_MISS = "endings.forgot-spare-miss", "Forgot that an odd number allows one miss"
    RECUBED_LAST_ROLL = "endings.recubed-last-roll", "Counted on a recube that never comes"
