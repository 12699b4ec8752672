from random import Random

import pytest

from lasttake_core.backgammon.moves import OFF
from lasttake_core.backgammon.setup import BOTTOM, TOP, Setup
from lasttake_core.position import OPENING, IllegalPositionError, Owner, Score, Situation, side_on
from lasttake_core.sampling import game_position

START = Setup.of(Situation(OPENING))


@pytest.mark.parametrize("seat", [BOTTOM, TOP])
def test_a_situation_survives_being_seated(seat):
    rng = Random(1)
    for _ in range(50):
        score = Score((rng.randint(1, 7), rng.randint(1, 7)), length=7)
        situation = Situation(game_position(rng), 2, rng.choice(list(Owner)), score)
        assert Setup.of(situation, seat).situation() == situation


def test_an_empty_board_is_no_position_yet():
    with pytest.raises(IllegalPositionError, match="at least one checker"):
        Setup().situation()


def test_a_sixteenth_checker_is_refused():
    with pytest.raises(IllegalPositionError, match="more than 15"):
        START.with_checkers(BOTTOM, 5, 1)


def test_placing_on_the_other_colour_clears_it_but_a_move_there_is_refused():
    spare = START.with_move(BOTTOM, 24, OFF)
    assert spare.with_checkers(BOTTOM, 1, 1).situation().position.pips == (144, 167 - 48)
    with pytest.raises(IllegalPositionError, match="other player"):
        spare.with_move(BOTTOM, OFF, 1)


@pytest.mark.parametrize(
    ("points", "came_with", "full_set"),
    [((24, 23, 22), 15, 3), ((6, 5), 15, 15), ((6, 5), 3, 3), ((24, 23, 22, 21), 3, 15)],
)
def test_few_checkers_in_contact_are_hypergammon(points, came_with, full_set):
    assert Setup((side_on(*points), side_on(*points))).full_set(came_with) == full_set
