"""The known mistakes in the adjusted counts."""

from lasttake_core.decks.shared.slips import SlipId
from lasttake_core.formulas.adjusted import PenaltyKind


class AdjustedSlip(SlipId):
    IGNORED_PENALTIES = "adjusted-counts.ignored-penalties", "You ignored the penalties"
    RAISED_TOO_SOON = "adjusted-counts.raised-too-soon", "You raised the count too soon"
    DID_NOT_RAISE = "adjusted-counts.did-not-raise", "You did not raise the roller's count"
    ADDED_TENTH = "adjusted-counts.added-tenth", "You added a tenth"
    ROUNDED_TENTH = "adjusted-counts.rounded-tenth", "You rounded the tenth"
    TENTH_IN_SHORT_RACE = "adjusted-counts.tenth-in-short-race", "You added a tenth in a short race"
    ONLY_MADE_POINTS = "adjusted-counts.only-made-points", "You counted only made points"
    COUNTED_EMPTY_POINTS = "adjusted-counts.counted-empty-points", "You counted the empty points"
    WRONG_NUMBER_FREE = (
        "adjusted-counts.wrong-number-free",
        "You let the wrong number of checkers go free",
    )
    CHARGED_TWO_PIPS_EACH = "adjusted-counts.charged-two-pips-each", "You charged two pips each"
    CHARGED_SHARED_GAP = (
        "adjusted-counts.charged-shared-gap",
        "You charged a gap that both sides have",
    )
    EXCUSED_SHARED_GAP = (
        "adjusted-counts.excused-shared-gap",
        "You excused a gap that both sides have",
    )
    CHARGED_LOW_GAP = "adjusted-counts.charged-low-gap", "You charged a gap on a low point"
    CHARGED_WRONG_SIDE = "adjusted-counts.charged-wrong-side", "You charged the wrong side"
    CHARGED_WHOLE = (
        "adjusted-counts.charged-whole",
        "You added the whole number instead of the difference",
    )
    FORGOT_THIRD = "adjusted-counts.forgot-third", "You forgot the third"
    THIRD_OF_WRONG_COUNT = (
        "adjusted-counts.third-of-wrong-count",
        "You took a third of the wrong count",
    )
    DIVIDED_BY_OPPONENT = (
        "adjusted-counts.divided-by-opponent",
        "You divided by the opponent's count",
    )
    GAVE_LEAD_IN_PIPS = "adjusted-counts.gave-lead-in-pips", "You gave the lead in pips"
    SAW_TOO_MUCH_WASTAGE = "adjusted-counts.saw-too-much-wastage", "You saw too much wastage"
    MISJUDGED_LENGTH = "adjusted-counts.misjudged-length", "You did not go by the checkers left"
    MISSED_ACE_POINT = (
        "adjusted-counts.missed-ace-point",
        "You missed the penalty for the ace point",
    )
    MISSED_TWO_POINT = "adjusted-counts.missed-two-point", "You missed the penalty for the 2 point"
    MISSED_THREE_POINT = (
        "adjusted-counts.missed-three-point",
        "You missed the penalty for the 3 point",
    )
    MISSED_GAPS = "adjusted-counts.missed-gaps", "You missed the penalty for the gaps"
    MISSED_EXTRA_CHECKERS = (
        "adjusted-counts.missed-extra-checkers",
        "You missed the penalty for the extra checkers",
    )
    MISSED_EXTRA_CROSSOVERS = (
        "adjusted-counts.missed-extra-crossovers",
        "You missed the penalty for the extra crossovers",
    )
    MISSED_CHECKERS = "adjusted-counts.missed-checkers", "You missed the penalty for the checkers"
    MISSED_HOME_POINTS = (
        "adjusted-counts.missed-home-points",
        "You missed the penalty for the home points",
    )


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
