import pytest

from lasttake_core.backgammon.match_equity import match_winning_chance
from lasttake_core.formulas import take_point
from lasttake_core.formulas.take_point import Offer, Recube


def offer(taker, doubler, cube=1):
    return Offer(
        taker, doubler, cube, lambda *away: match_winning_chance(*away, post_crawford=False)
    )


def test_the_published_take_point_when_trailing_3_to_5_in_a_match_to_7():
    assert offer(4, 2).recube is Recube.AUTOMATIC
    assert take_point.in_a_race(offer(4, 2)) == pytest.approx(18.5, abs=0.1)


@pytest.mark.parametrize(
    ("taker", "doubler", "cube", "passed", "won", "lost"),
    [
        (2, 2, 1, 32.264, 100, 0),
        (2, 3, 1, 50, 100, 32.264),
        (3, 3, 1, 40.053, 75.076, 24.924),
        (5, 2, 1, 15.821, 67.736, 0),
        (3, 5, 2, 50, 100, 24.924),
    ],
)
def test_take_points_from_table_entries(taker, doubler, cube, passed, won, lost):
    expected = 100 * (passed - lost) / (won - lost)
    steps = take_point.dead_cube_steps(offer(taker, doubler, cube))
    assert [step.value for step in steps] == pytest.approx([passed, won, lost, expected])


def test_a_match_that_plays_like_money_has_the_money_take_points():
    money = Offer(100, 100, 1, lambda away, other: 0.5 + (other - away) / 100)
    assert take_point.dead_cube(money) == pytest.approx(25)
    assert take_point.in_a_race(money) == pytest.approx(22, abs=1)


def test_only_a_live_cube_has_recube_steps():
    assert [len(take_point.steps(offer(*away))) for away in ((2, 5), (5, 2), (5, 5))] == [4, 4, 7]
