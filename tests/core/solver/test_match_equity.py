from itertools import product
from pathlib import Path

import pytest

from lasttake_core.backgammon.match_equity import MatchTooLongError, match_winning_chance
from lasttake_resources import resource

DEBIAN_COPY = Path("/usr/share/gnubg/met/Kazaross-XG2.xml")


@pytest.mark.parametrize(
    ("away", "post_crawford", "chance"),
    [
        ((1, 2), False, 0.67736),
        ((2, 4), False, 0.66870),
        ((1, 25), False, 0.99905),
        ((1, 1), True, 0.5),
        ((2, 1), True, 0.48803),
        ((1, 3), True, 0.67736),
        ((2, 4), True, 0.66870),
        ((0, 5), False, 1),
        ((-3, 1), True, 1),
        ((5, 0), False, 0),
    ],
)
def test_published_values(away, post_crawford, chance):
    assert match_winning_chance(*away, post_crawford=post_crawford) == pytest.approx(chance)


@pytest.mark.parametrize("post_crawford", [False, True])
def test_the_two_chances_add_up_and_every_point_helps(post_crawford):
    for own, other in product(range(1, 26), repeat=2):
        chance = match_winning_chance(own, other, post_crawford=post_crawford)
        reverse = match_winning_chance(other, own, post_crawford=post_crawford)
        assert chance + reverse == pytest.approx(1, abs=2e-5)
        if not post_crawford or 1 in (own, other):
            assert match_winning_chance(own - 1, other, post_crawford=post_crawford) > chance


def test_a_score_beyond_the_table_is_refused():
    with pytest.raises(MatchTooLongError, match="needs 26 points"):
        match_winning_chance(3, 26, post_crawford=False)


@pytest.mark.skipif(not DEBIAN_COPY.exists(), reason="GNU Backgammon's data is not installed")
def test_the_table_ships_unchanged_with_its_notice():
    shipped = resource("tables", DEBIAN_COPY.name).read_text(encoding="utf-8")
    assert "Copyright (C) 2011 Neil Kazaross" in shipped
    assert shipped.partition("<met>")[2] == DEBIAN_COPY.read_text("utf-8").partition("<met>")[2]
