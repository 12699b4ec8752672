import pytest

from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.cards.prepare import prepare
from lasttake_core.cards.request import Request
from lasttake_core.decks import my_positions
from lasttake_core.notation import read_position, write_xgid
from lasttake_core.position import Position, Situation, pip_count, side_of


@pytest.mark.parametrize(
    ("roller", "opponent", "played"),
    [
        (side_of(0, 1, 2, 3, 2, 2), side_of(1, 2, 2, 2, 2, 3), CubeAction.TAKE),
        (side_of(0, 1, 2, 3, 2, 2), side_of(1, 2, 2, 2, 2, 3), CubeAction.NO_DOUBLE),
        (side_of(0, 1, 2, 3, 2, 2), side_of(1, 1, 2, 2, 2, 2), CubeAction.DOUBLE),
        (side_of(5, 1), side_of(6), CubeAction.TAKE),
    ],
)
@pytest.mark.slow
def test_variations_of_a_close_decision_fall_on_both_sides_of_it(roller, opponent, played):
    xgid = write_xgid(Situation(Position(roller, opponent)))
    (skill,) = my_positions.deck_of([my_positions.Saved("a", xgid, "", "", played)]).skills
    original = prepare(skill, 0, Request(boundary=True))
    cards = [prepare(skill, seed) for seed in range(20)]
    assert 5 <= sum(card.answer.right[0] == original.answer.right[0] for card in cards) <= 15
    assert (original.case, {card.case for card in cards}) == ("as-it-was", {"varied"})
    for race in (card.situation.position for card in cards):
        assert (sum(race.roller), sum(race.opponent)) == (sum(roller), sum(opponent))
        assert not any(race.roller[6:] + race.opponent[6:])


@pytest.mark.parametrize("played", [CubeAction.TAKE, CubeAction.DOUBLE])
@pytest.mark.parametrize(
    "xgid",
    [
        "XGID=-EBBBBB------------bbcbbd-:0:0:1:00:0:0:0:0:10",
        "XGID=---BCED-A------b-abdcba---:0:0:1:00:0:0:0:0:10",
        "XGID=---BCED-A------b-abdcba---:0:0:1:21:0:0:0:0:10",
    ],
)
def test_a_variation_says_so_and_stays_near(xgid, played):
    saved = my_positions.Saved("a", xgid, "A race", "", played)
    (skill,), original = my_positions.deck_of([saved]).skills, read_position(xgid).position
    for card in (prepare(skill, seed) for seed in range(4)):
        race = card.situation.position
        assert ("variation" in card.question) == (race != original)
        for side, was in ((race.roller, original.roller), (race.opponent, original.opponent)):
            assert abs(pip_count(side) - pip_count(was)) <= 3
            assert max(abs(now - before) for now, before in zip(side, was, strict=True)) <= 3
