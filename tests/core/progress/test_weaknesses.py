from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.progress.weaknesses import weaknesses
from lasttake_core.store.tallies import Tally

TAKE = "over-the-board.take"


def ranked(days):
    return [(each.skill, each.cost) for each in weaknesses(days, SKILLS)]


def test_cost_counts_for_more_than_the_share_missed():
    days = {
        "contact-wastage.hit": [Tally("", 10, 0)],
        "high-fives.count": [Tally("", 10, 7)],
        TAKE: [Tally("", 10, 8, decisions=10, equity_lost=0.2)],
    }
    assert ranked(days) == [(TAKE, 0.02), ("high-fives.count", 0.012)]


def test_one_miss_is_no_weakness_and_nor_are_old_ones():
    assert ranked({TAKE: [Tally("", 10, 9, decisions=10, equity_lost=0.4)]}) == []
    assert ranked({TAKE: [Tally("", 10, 0), *[Tally("", 3, 3)] * 10]}) == []
