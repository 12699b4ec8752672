from random import Random

import pytest

from lasttake_core.backgammon.moves import ROLLS, Move, Roll, legal_plays
from lasttake_core.backgammon.moving import IllegalPlayError, Moving, read_moves, written
from lasttake_core.position import Position, side_on
from lasttake_core.sampling import game_position, game_race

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


def facing(position, roll):
    return Moving.of(position.roller, roll, position.opponent)


@pytest.mark.parametrize("seed", range(3))
def test_with_contact_too_they_reach_just_the_legal_plays(seed):
    rng = Random(seed)
    for _ in range(80):
        position, roll = game_position(rng), rng.choice(ROLLS)
        plays, moving = legal_plays(position, roll), facing(position, roll)
        assert len({written(play.moves, play.hits) for play in plays}) == len(plays)
        for play in rng.sample(plays, min(len(plays), 2)) if plays[0].moves else ():
            typed = moving.typed(written(play.moves, play.hits))
            assert (typed.side, typed.hits) == (play.mover, play.hits)
        while moving.left:
            moving = moving.stepped(rng.choice(moving.sources))
        assert (moving.side, moving.hits) in {(play.mover, play.hits) for play in plays}


# The opponent holds the mover's 20 and 7 points, and has a blot on the 18.
OTHER = side_on(5, 5, 18, 18, 7)
ENTERING = facing(Position(side_on(25, 24, 13), OTHER), Roll(6, 1))


@pytest.mark.parametrize(
    ("text", "play"),
    [
        ("bar/24 24/18", "bar/18*"),
        ("Bar/18*", "bar/18*"),
        ("b/19 13/12", "bar/19 13/12"),
        ("25/24 24/18*", "bar/18*"),
    ],
)
def test_the_bar_and_hits_as_people_type_them(text, play):
    assert str(ENTERING.typed(text)) == play


def test_a_blot_on_the_way_is_hit_only_if_it_is_named():
    moving = facing(Position(side_on(24, 6), OTHER), Roll(6, 5))
    assert [str(moving.typed(text)) for text in ("24/13", "24/18/13")] == ["24/13", "24/18*/13"]


@pytest.mark.parametrize(
    ("moving", "text", "reason"),
    [
        (ENTERING, "24/18 13/12", "enter from the bar first"),
        (ENTERING, "bar/24 13/7", "holds your 7 point"),
        (facing(Position(side_on(13), OTHER), Roll(6, 6)), "13/1", "whole roll"),
        (facing(Position(side_on(13, 9), OTHER), Roll(3, 3)), "13/4 9/6", "block the way of 13/4"),
        (facing(Position(side_on(13, 3), OTHER), Roll(6, 1)), "3/2", "must play both dice"),
    ],
)
def test_what_the_opponent_forbids_is_explained(moving, text, reason):
    with pytest.raises(IllegalPlayError, match=reason):
        moving.typed(text)


def test_a_star_asks_for_the_hit_on_the_way_and_a_blocked_stop_is_refused():
    moving = facing(Position(side_on(8, 8), side_on(20, 24, 24)), Roll(3, 1))
    assert [str(moving.typed(text)) for text in ("8/4", "8/4*")] == ["8/4", "8/5*/4"]
    with pytest.raises(IllegalPlayError, match="holds your 7 point"):
        facing(Position(side_on(8, 8), OTHER), Roll(3, 1)).typed("8/7/4")
    with pytest.raises(IllegalPlayError, match="on the bar must enter before"):
        facing(Position(side_on(25, 25), side_on(6, 6)), Roll(6, 1)).typed("bar/18")
