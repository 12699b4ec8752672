from statistics import fmean

import pytest

from lasttake_core.backgammon.match_equity import match_winning_chance
from lasttake_core.formulas import neil


@pytest.mark.parametrize(
    ("away", "chance"), [((3, 4), 59), ((4, 6), 64), ((7, 5), 37), ((9, 9), 50)]
)
def test_known_scores(away, chance):
    assert neil.chance(*away) == neil.steps(*away)[-1].value == chance


def test_it_is_as_near_the_table_as_is_published():
    errors = [
        abs(neil.chance(a, b) - 100 * match_winning_chance(a, b, post_crawford=False))
        for a in range(3, 16)
        for b in range(a + 1, 16)
    ]
    assert (round(fmean(errors), 1), round(max(errors), 1)) == (0.5, 2.5)
    assert not neil.applies(2, 5)
