from collections import Counter

import pytest

from lasttake_core.formulas import isight, trice
from support.cards import cards_of, mark_typed

CARDS = "trice.when-it-fails", 60
PENALTIES = {
    "gap": ("gaps",),
    "stacks": ("ace-point", "2-point", "3-point"),
    "crossovers": ("extra-crossovers",),
    "checkers-off": ("extra-checkers",),
}


@pytest.mark.slow
def test_the_rule_holds_on_about_half_and_every_cause_turns_up():
    cases = Counter(card.case for card in cards_of(*CARDS))
    assert 20 <= cases.pop("holds") <= 40
    assert set(cases) == set(PENALTIES)


def test_following_the_rule_is_right_just_where_it_holds():
    for card in cards_of(*CARDS):
        verdict = mark_typed(card, "Take" if trice.verdict(*card.pips).take else "Pass")
        if card.case == "holds":
            assert (verdict.right, verdict.equity_lost, card.marks) == (True, 0, ())
        else:
            assert verdict.equity_lost >= 0.04
            assert verdict.slip.id == "trice.trusted-failing-rule"
            assert card.marks


def test_the_cause_alone_puts_the_rule_right_and_is_marked_on_the_side_that_suffers():
    for card in (card for card in cards_of(*CARDS) if card.case != "holds"):
        race, kinds = card.situation.position, PENALTIES[card.case]
        theirs, yours = (
            sum(isight.penalties_by_kind(seen.roller, seen.opponent)[kind].pips for kind in kinds)
            for seen in (race, race.swapped())
        )
        takes = trice.verdict(race.pips[0], race.pips[1] + yours - theirs).take
        assert takes == (card.truth.double_take < 1)
        assert card.marks[0].player == ("roller" if takes else "opponent")
        assert card.slips[0].explanation.startswith("Your opponent") == takes
