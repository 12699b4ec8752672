"""The known mistakes in effective pip counts."""

from lasttake_core.decks.shared.slips import SlipId


class EpcSlip(SlipId):
    GAVE_PLAIN_COUNT = "epc.gave-plain-count", "Gave the plain pip count"
    ROUNDED_ROLLS_DOWN = "epc.rounded-rolls-down", "Rounded the rolls down", "epc.rolls"
    CHECKERS_NOT_ROLLS = "epc.checkers-not-rolls", "Counted checkers, not rolls", "epc.rolls"
    FORGOT_DOUBLES = "epc.forgot-doubles", "Forgot that doubles save rolls", "epc.rolls"
    LEFT_OUT_STRAGGLER = (
        "epc.left-out-straggler",
        "Left the straggler out of the checkers",
        "epc.straggler",
    )
    FORGOT_STRAGGLERS_POINT = (
        "epc.forgot-stragglers-point",
        "Forgot the straggler's point",
        "epc.straggler",
    )
    MISTOOK_SHAPE = "epc.mistook-shape", "Mistook the shape"
    COMPARED_PLAIN_COUNTS = "epc.compared-plain-counts", "Compared plain pip counts"
