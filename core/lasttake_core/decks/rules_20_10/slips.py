"""The known mistakes in the Rules of 20 and 10."""

from lasttake_core.decks.shared.slips import SlipId


class RulesSlip(SlipId):
    COUNTED_WHOLE_ROLL = "rules-20-10.counted-whole-roll", "Counted a whole roll"
    RULE_OUTSIDE_RANGE = "rules-20-10.rule-outside-range", "Used a rule outside its range"
    SWAPPED_WITHOUT_ROLLING = (
        "rules-20-10.swapped-without-rolling",
        "Swapped without rolling",
        "rules-20-10.swap",
    )
    STEPPED_WRONG_WAY = (
        "rules-20-10.stepped-wrong-way",
        "Stepped the wrong way",
        "rules-20-10.around",
    )
    FIRST_TEN_AGAIN = (
        "rules-20-10.first-ten-again",
        "Counted the first ten pips again",
        "rules-20-10.ten",
    )
