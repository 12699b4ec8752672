from lasttake_core.progress.weaknesses import weaknesses
from lasttake_core.store.tallies import Tally


def test_only_losses_really_made_are_ranked_and_the_greatest_in_all_comes_first():
    found = weaknesses(
        [
            Tally("high-fives.count", 10, 0),
            Tally("trice.double", 4, 2, decisions=4, equity_lost=0.2),
            Tally("trice.take", 30, 26, decisions=30, equity_lost=0.6),
        ]
    )
    assert [(each.skill, each.cost) for each in found] == [
        ("trice.take", 0.02),
        ("trice.double", 0.05),
    ]
    assert found[0].why == "You missed 4 of 30, and lost 0.600 in equity altogether."


def test_one_miss_is_no_weakness():
    assert weaknesses([Tally("trice.take", 10, 9, decisions=10, equity_lost=0.4)]) == []
