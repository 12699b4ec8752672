"""The known mistakes in contact wastage."""

from lasttake_core.decks.shared.slips import SlipId


class WastageSlip(SlipId):
    MISSED_WASTAGE = "contact-wastage.missed-wastage", "You missed the wastage"
    MIXED_UP_KINDS = "contact-wastage.mixed-up-kinds", "You mixed up the kinds"
    COUNTED_BEAR_OFF_WASTAGE = (
        "contact-wastage.counted-bear-off-wastage",
        "You counted bear-off wastage",
    )
    LOST_WHOLE_ROLL = "contact-wastage.lost-whole-roll", "You lost the whole roll"
    DOUBLE_AS_TWO_DICE = "contact-wastage.double-as-two-dice", "You played a double as two dice"
    GAVE_PIPS_PLAYED = "contact-wastage.gave-pips-played", "You gave the pips played"
    MISSED_PARTLY_BLOCKED = (
        "contact-wastage.missed-partly-blocked",
        "You missed the partly blocked rolls",
    )
    COUNTED_EACH_ROLL_ONCE = "contact-wastage.counted-each-roll-once", "You counted each roll once"
    COUNTED_DOUBLES_TWICE = "contact-wastage.counted-doubles-twice", "You counted doubles twice"
    FORGOT_DOUBLES = "contact-wastage.forgot-doubles", "You forgot the doubles"
    FORGOT_TO_DIVIDE = "contact-wastage.forgot-to-divide", "You forgot to divide by 36"
    THROWS_NOT_PIPS = "contact-wastage.throws-not-pips", "You counted throws, not pips"
    COUNTED_SAFE_THROWS = "contact-wastage.counted-safe-throws", "You counted the safe throws"
    FORGOT_COMBINATIONS = "contact-wastage.forgot-combinations", "You forgot the combinations"
    IGNORED_BLOCKS = "contact-wastage.ignored-blocks", "You ignored the blocks"
    POINT_FOR_LOSS = (
        "contact-wastage.point-for-loss",
        "You gave the blot's point instead of the pips lost",
    )
    FORGOT_CHANCE_OF_HIT = "contact-wastage.forgot-chance-of-hit", "You forgot the chance of a hit"
    FORGOT_CHANCE_OF_BLOT = (
        "contact-wastage.forgot-chance-of-blot",
        "You forgot the chance of a blot",
    )
    BACK_TO_24_POINT = "contact-wastage.back-to-24-point", "You sent it back to the 24 point"
    OVERRATED_NEXT_SHOT = "contact-wastage.overrated-next-shot", "You overrated the next shot"
    UNDERRATED_NEXT_SHOT = "contact-wastage.underrated-next-shot", "You underrated the next shot"
    LEFT_OUT_HITS = "contact-wastage.left-out-hits", "You left out the hits"
    LEFT_OUT_BEAR_OFF = "contact-wastage.left-out-bear-off", "You left out the bear-off"
    SUBTRACTED_WASTAGE = "contact-wastage.subtracted-wastage", "You subtracted the wastage"
    LEFT_OUT_WASTAGE = "contact-wastage.left-out-wastage", "You left out the wastage"
    ROLL_AS_SEVEN = "contact-wastage.roll-as-seven", "You counted a roll as 7 pips"
    ROLL_AS_EIGHT = "contact-wastage.roll-as-eight", "You counted a roll as 8 pips"
    GAVE_EPC = "contact-wastage.gave-epc", "You gave the EPC"
    BROKE_NO_TIE = "contact-wastage.broke-no-tie", "You used a tie-break where there was no tie"
    CHOSE_LONGER_GAME = "contact-wastage.chose-longer-game", "You chose the longer game"
    CHOSE_HIGHER_EPC = "contact-wastage.chose-higher-epc", "You chose the higher EPC"
    GAVE_HITS_ALONE = "contact-wastage.gave-hits-alone", "You gave the hits alone"
    GAVE_OTHER_KINDS = "contact-wastage.gave-other-kinds", "You gave the other kinds"
    PIPS_NOT_SHARE = "contact-wastage.pips-not-share", "You gave the pips, not the share"
    GAVE_ROLL_ITSELF = "contact-wastage.gave-roll-itself", "You gave the roll itself"
