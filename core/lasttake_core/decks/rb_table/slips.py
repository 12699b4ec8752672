"""The known mistakes in the RB count and its table."""

from lasttake_core.decks.shared.slips import SlipId


class RbSlip(SlipId):
    FORGOT_TO_TAKE_OFF_25 = "rb-table.forgot-to-take-off-25", "Forgot to take off 25", "rb-table.r"
    FORGOT_TO_SQUARE_D = "rb-table.forgot-to-square-d", "Forgot to square D", "rb-table.r"
    READ_WRONG_LINE = "rb-table.read-wrong-line", "Read the wrong line"
    LEFT_OUT_COLUMN = "rb-table.left-out-column", "Left out the column"
    RECALLED_ANOTHER_ROW = "rb-table.recalled-another-row", "Recalled another row"
