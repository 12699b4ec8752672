import pytest

from lasttake_core.cards.prepare import prepare
from lasttake_core.cards.request import Request
from lasttake_core.cube import CubeAction
from lasttake_core.decks import my_positions
from lasttake_core.notation import write_xgid
from lasttake_core.position import Position, Situation, side_of


@pytest.mark.parametrize(
    ("roller", "opponent", "played"),
    [
        (side_of(0, 1, 2, 2, 2, 2), side_of(0, 0, 1, 3, 3, 4), CubeAction.TAKE),
        (side_of(0, 1, 2, 2, 2, 2), side_of(0, 0, 1, 3, 3, 4), CubeAction.NO_DOUBLE),
        (side_of(0, 1, 2, 3, 2, 2), side_of(1, 1, 2, 2, 2, 2), CubeAction.DOUBLE),
        (side_of(6), side_of(6), CubeAction.TAKE),
    ],
)
def test_variations_fall_on_both_sides_of_the_decision(roller, opponent, played):
    xgid = write_xgid(Situation(Position(roller, opponent)))
    (skill,) = my_positions.deck_of([my_positions.Saved("a", xgid, "", "", played)]).skills
    original = prepare(skill, 0, Request(boundary=True))
    cards = [prepare(skill, seed) for seed in range(20)]
    assert 5 <= sum(card.answer.right[0] == original.answer.right[0] for card in cards) <= 15
    assert (original.case, {card.case for card in cards}) == ("as-it-was", {"varied"})
    for race in (card.situation.position for card in cards):
        assert (sum(race.roller), sum(race.opponent)) == (sum(roller), sum(opponent))
        assert not any(race.roller[6:] + race.opponent[6:])
