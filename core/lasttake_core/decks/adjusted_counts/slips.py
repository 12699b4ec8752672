"""The known mistakes in the adjusted counts."""

from lasttake_core.decks.shared.slips import SlipId
from lasttake_core.formulas.adjusted import PenaltyKind


class AdjustedSlip(SlipId):
    IGNORED_PENALTIES = "adjusted-counts.ignored-penalties", "Ignored the penalties"
    RAISED_TOO_SOON = "adjusted-counts.raised-too-soon", "Raised the count too soon"
    DID_NOT_RAISE = "adjusted-counts.did-not-raise", "Did not raise the roller's count"
    ADDED_TENTH = "adjusted-counts.added-tenth", "Added a tenth"
    ROUNDED_TENTH = "adjusted-counts.rounded-tenth", "Rounded the tenth"
    TENTH_IN_SHORT_RACE = "adjusted-counts.tenth-in-short-race", "Added a tenth in a short race"
    ONLY_MADE_POINTS = "adjusted-counts.only-made-points", "Counted only made points"
    COUNTED_EMPTY_POINTS = "adjusted-counts.counted-empty-points", "Counted the empty points"
    WRONG_NUMBER_FREE = "adjusted-counts.wrong-number-free", "Left the wrong number free"
    CHARGED_TWO_PIPS_EACH = "adjusted-counts.charged-two-pips-each", "Charged two pips each"
    CHARGED_SHARED_GAP = "adjusted-counts.charged-shared-gap", "Charged a gap that both sides have"
    EXCUSED_SHARED_GAP = "adjusted-counts.excused-shared-gap", "Excused a gap that both sides have"
    CHARGED_LOW_GAP = "adjusted-counts.charged-low-gap", "Charged a gap on a low point"
    CHARGED_WRONG_SIDE = "adjusted-counts.charged-wrong-side", "Charged the wrong side"
    CHARGED_WHOLE = "adjusted-counts.charged-whole", "Charged the whole, not the difference"
    FORGOT_THIRD = "adjusted-counts.forgot-third", "Forgot the third"
    THIRD_OF_WRONG_COUNT = "adjusted-counts.third-of-wrong-count", "Took a third of the wrong count"
    DIVIDED_BY_OPPONENT = "adjusted-counts.divided-by-opponent", "Divided by the opponent's count"
    GAVE_LEAD_IN_PIPS = "adjusted-counts.gave-lead-in-pips", "Gave the lead in pips"
    SAW_TOO_MUCH_WASTAGE = "adjusted-counts.saw-too-much-wastage", "Saw too much wastage"
    MISJUDGED_LENGTH = "adjusted-counts.misjudged-length", "Did not go by the checkers left"
    MISSED_ACE_POINT = "adjusted-counts.missed-ace-point", "Missed a penalty: ace point"
    MISSED_TWO_POINT = "adjusted-counts.missed-two-point", "Missed a penalty: 2 point"
    MISSED_THREE_POINT = "adjusted-counts.missed-three-point", "Missed a penalty: 3 point"
    MISSED_GAPS = "adjusted-counts.missed-gaps", "Missed a penalty: gaps"
    MISSED_EXTRA_CHECKERS = (
        "adjusted-counts.missed-extra-checkers",
        "Missed a penalty: extra checkers",
    )
    MISSED_EXTRA_CROSSOVERS = (
        "adjusted-counts.missed-extra-crossovers",
        "Missed a penalty: extra crossovers",
    )
    MISSED_CHECKERS = "adjusted-counts.missed-checkers", "Missed a penalty: checkers"
    MISSED_HOME_POINTS = "adjusted-counts.missed-home-points", "Missed a penalty: home points"


MISSED_PENALTY = {
    PenaltyKind.ACE_POINT: AdjustedSlip.MISSED_ACE_POINT,
    PenaltyKind.TWO_POINT: AdjustedSlip.MISSED_TWO_POINT,
    PenaltyKind.THREE_POINT: AdjustedSlip.MISSED_THREE_POINT,
    PenaltyKind.GAPS: AdjustedSlip.MISSED_GAPS,
    PenaltyKind.EXTRA_CHECKERS: AdjustedSlip.MISSED_EXTRA_CHECKERS,
    PenaltyKind.EXTRA_CROSSOVERS: AdjustedSlip.MISSED_EXTRA_CROSSOVERS,
    PenaltyKind.CHECKERS: AdjustedSlip.MISSED_CHECKERS,
    PenaltyKind.HOME_POINTS: AdjustedSlip.MISSED_HOME_POINTS,
}
