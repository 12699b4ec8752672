"""The known mistakes in contact wastage."""

from lasttake_core.decks.shared.slips import SlipId


class WastageSlip(SlipId):
    MISSED_WASTAGE = "contact-wastage.missed-wastage", "Missed the wastage"
    MIXED_UP_KINDS = "contact-wastage.mixed-up-kinds", "Mixed up the kinds"
    COUNTED_BEAR_OFF_WASTAGE = (
        "contact-wastage.counted-bear-off-wastage",
        "Counted bear-off wastage",
    )
    LOST_WHOLE_ROLL = "contact-wastage.lost-whole-roll", "Lost the whole roll"
    DOUBLE_AS_TWO_DICE = "contact-wastage.double-as-two-dice", "Took a double as two dice"
    GAVE_PIPS_PLAYED = "contact-wastage.gave-pips-played", "Gave the pips played"
    MISSED_PARTLY_BLOCKED = (
        "contact-wastage.missed-partly-blocked",
        "Missed the partly blocked rolls",
    )
    COUNTED_EACH_ROLL_ONCE = "contact-wastage.counted-each-roll-once", "Counted each roll once"
    COUNTED_DOUBLES_TWICE = "contact-wastage.counted-doubles-twice", "Counted doubles twice"
    FORGOT_DOUBLES = "contact-wastage.forgot-doubles", "Forgot the doubles"
    FORGOT_TO_DIVIDE = "contact-wastage.forgot-to-divide", "Forgot to divide by 36"
    THROWS_NOT_PIPS = "contact-wastage.throws-not-pips", "Counted throws, not pips"
    COUNTED_SAFE_THROWS = "contact-wastage.counted-safe-throws", "Counted the safe throws"
    FORGOT_COMBINATIONS = "contact-wastage.forgot-combinations", "Forgot the combinations"
    IGNORED_BLOCKS = "contact-wastage.ignored-blocks", "Ignored the blocks"
    POINT_FOR_LOSS = "contact-wastage.point-for-loss", "Took the point for the loss"
    FORGOT_CHANCE_OF_HIT = "contact-wastage.forgot-chance-of-hit", "Forgot the chance of a hit"
    FORGOT_CHANCE_OF_BLOT = "contact-wastage.forgot-chance-of-blot", "Forgot the chance of a blot"
    BACK_TO_24_POINT = "contact-wastage.back-to-24-point", "Sent it back to the 24 point"
    OVERRATED_NEXT_SHOT = "contact-wastage.overrated-next-shot", "Overrated the next shot"
    UNDERRATED_NEXT_SHOT = "contact-wastage.underrated-next-shot", "Underrated the next shot"
    LEFT_OUT_HITS = "contact-wastage.left-out-hits", "Left out the hits"
    LEFT_OUT_BEAR_OFF = "contact-wastage.left-out-bear-off", "Left out the bear-off"
    SUBTRACTED_WASTAGE = "contact-wastage.subtracted-wastage", "Subtracted the wastage"
    LEFT_OUT_WASTAGE = "contact-wastage.left-out-wastage", "Left out the wastage"
    ROLL_AS_SEVEN = "contact-wastage.roll-as-seven", "Took a roll as 7 pips"
    ROLL_AS_EIGHT = "contact-wastage.roll-as-eight", "Took a roll as 8 pips"
    GAVE_EPC = "contact-wastage.gave-epc", "Gave the EPC"
    BROKE_NO_TIE = "contact-wastage.broke-no-tie", "Broke a tie that was none"
    CHOSE_LONGER_GAME = "contact-wastage.chose-longer-game", "Chose the longer game"
    CHOSE_HIGHER_EPC = "contact-wastage.chose-higher-epc", "Chose the higher EPC"
    GAVE_HITS_ALONE = "contact-wastage.gave-hits-alone", "Gave the hits alone"
    GAVE_OTHER_KINDS = "contact-wastage.gave-other-kinds", "Gave the other kinds"
    PIPS_NOT_SHARE = "contact-wastage.pips-not-share", "Gave the pips, not the share"
    GAVE_ROLL_ITSELF = "contact-wastage.gave-roll-itself", "Gave the roll itself"
