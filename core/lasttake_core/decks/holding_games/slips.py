"""The known mistakes in holding games and against a closed board."""

from lasttake_core.decks.shared.slips import SlipId


class HoldingSlip(SlipId):
    RACED_FROM_BEHIND = "holding-games.raced-from-behind", "You chose to race from behind"
    HELD_WHEN_AHEAD = "holding-games.held-when-ahead", "You chose to hold with the lead"
    COUNTED_WHOLE_LEAD = "holding-games.whole-lead", "You counted the whole lead"
    FORGOT_LAST_TAKE = "holding-games.forgot-last-take", "You did not start from the last take"
    QUARTERED_IT_ALL = "holding-games.quartered-it-all", "You took a quarter of the first 5 too"
    FORGOT_POINTS = "holding-games.forgot-points", "You forgot the points still to clear"
    CHARGED_NEAR_POINTS = "holding-games.near-points", "You charged for a point below the 10"
    FORGOT_BURIED = "holding-games.forgot-buried", "You forgot the buried checkers"
    FORGOT_BOARD = "holding-games.forgot-board", "You overlooked the broken board"
    FORGOT_ANCHOR = "holding-games.forgot-anchor", "You overlooked the anchor on the 22 point"
    JUDGED_AS_A_RACE = "holding-games.as-a-race", "You judged it as a plain race"
    RAN_TOO_SOON = "holding-games.ran-too-soon", "You ran too soon"
    STAYED_TOO_LONG = "holding-games.stayed-too-long", "You stayed too long"
    BROKE_THE_BOARD = "holding-games.broke-the-board", "You broke your board to keep the anchor"
    PAID_TOO_SOON = "holding-games.paid-too-soon", "You paid now, when waiting was safer"
    PAID_TOO_LATE = "holding-games.paid-too-late", "You waited, when paying now was safer"
    ONE_CHECKER_OUT = "holding-games.one-checker-out", "You were one checker out"
    USED_THE_GUIDE_TOO_EARLY = (
        "holding-games.guide-too-early",
        "You used the 9 points a checker with fewer than five off",
    )
