from random import Random

import pytest

from lasttake_core.backgammon.moves import ROLLS, Move, Roll, legal_plays
from lasttake_core.backgammon.moving import IllegalPlayError, Moving, read_moves, written
from lasttake_core.position import side_on
from lasttake_core.sampling import game_race

RUNNING = Moving.of(side_on(13, 8, 8, 6, 6, 3), Roll(6, 1))


@pytest.mark.parametrize("seed", range(4))
def test_clicks_and_notation_reach_just_the_legal_plays(seed):
    rng = Random(seed)
    for _ in range(60):
        race, roll = game_race(rng), rng.choice(ROLLS)
        plays, moving = legal_plays(race, roll), Moving.of(race.roller, roll)
        for play in rng.sample(plays, min(len(plays), 2)):
            assert moving.typed(written(play.moves)).side == play.mover
        assert len({written(play.moves) for play in plays}) == len(plays)
        moving = moving.swapped() if rng.random() < 0.5 else moving
        while moving.left:
            moving = moving.stepped(rng.choice(moving.sources))
        assert moving.side in {play.mover for play in plays}


@pytest.mark.parametrize(
    "text", ["13/7 8/7", " 8/7,13/7. ", "13-7 8-7", "13 → 7; 8 → 7", "１３/７ ８/７", "13/8/7 8/7"]
)
def test_a_play_is_read_as_people_type_it(text):
    assert RUNNING.typed(text).side == side_on(8, 7, 7, 6, 6, 3)


@pytest.mark.parametrize("text", ["6/2(2) 4/off(2)", "6/2x2 4/0 4/O", "4/OFF (2) 6/2 6/2"])
def test_repeats_and_bearing_off(text):
    moving = Moving.of(side_on(6, 6, 4, 4, 1), Roll(4, 4)).typed(text)
    assert written(moving.moves) == "6/2(2) 4/off(2)"


def test_one_checkers_moves_are_joined():
    assert written(read_moves("7/6 13/7")) == "13/6"


@pytest.mark.parametrize(
    ("moving", "text", "reason"),
    [
        (RUNNING, "", "type a play such as"),
        (RUNNING, "13 7", "type a play such as"),
        (RUNNING, "137/8", "type a play such as"),
        (RUNNING, "8/7 " * 20, "type a play such as"),
        (RUNNING, "13/7", "a 1 still to play"),
        (RUNNING, "12/6 8/7", "no checker to move from the 12 point"),
        (RUNNING, "99/93", "no checker to move from the 99 point"),
        (RUNNING, "13/8 6/4", "13/8 is 5 pips, and you have a 6 and a 1 to play"),
        (RUNNING, "6/12", "towards the 1 point"),
        (RUNNING, "6/off 8/7", "until all of them are home"),
        (RUNNING, "13/7 8/7 6/5", "whole roll has been played"),
        (
            Moving.of(side_on(6, 6, 2), Roll(5, 4)),
            "2/off 6/2",
            "A 5 cannot take a checker off the 2",
        ),
        (Moving.of(side_on(6, 6, 6), Roll(2, 2)), "6/4", "three 2s still to play"),
    ],
)
def test_an_illegal_play_is_explained(moving, text, reason):
    with pytest.raises(IllegalPlayError, match=reason):
        moving.typed(text)


def test_landings_taking_back_and_swapping():
    assert set(RUNNING.landings(13)) == {12, 7, 6}
    assert RUNNING.stepped(8).moves == (Move(8, 2),)
    assert RUNNING.swapped().stepped(8).moves == (Move(8, 7),)
    # The 6 cannot be played from there, so the 1 is.
    assert RUNNING.stepped(3).faces == ((6, False), (1, True))
    assert RUNNING.stepped(8).taken_back() == RUNNING
