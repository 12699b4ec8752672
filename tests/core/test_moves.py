import os
import random
import re

import pytest

from lasttake_core.backgammon.moves import ROLLS, Roll, legal_plays
from lasttake_core.position import BAR, OPENING, Position, pip_count, points_of, side_on
from support.gnubg import needs_gnubg, run_gnubg

# LASTTAKE_MOVE_POSITIONS=6000 runs the long comparison.
POSITIONS = int(os.environ.get("LASTTAKE_MOVE_POSITIONS", 400))


def outcomes(roller, opponent, roll):
    plays = legal_plays(Position(side_on(*roller), side_on(*opponent)), Roll(*roll))
    return {(points_of(play.mover), points_of(play.opponent), play.blocked) for play in plays}


def test_the_rolls_cover_36_throws_and_average_49_sixths():
    assert len(set(ROLLS)) == 21
    assert sum(roll.weight for roll in ROLLS) == 36
    assert sum(roll.weight * roll.pips for roll in ROLLS) == 49 * 6


@pytest.mark.parametrize(
    ("roller", "opponent", "roll", "expected"),
    [
        pytest.param((25, 13), (6, 6, 5, 5), (6, 5), {((13, 25), (5, 5, 6, 6), 11)}, id="dance"),
        pytest.param((25, 25, 13), (6, 6), (6, 1), {((13, 24, 25), (6, 6), 6)}, id="bar first"),
        pytest.param((24,), (12, 12), (6, 5), {((18,), (12, 12), 5)}, id="the larger die"),
        pytest.param((24,), (7, 7, 12, 12), (6, 5), {((19,), (7, 7, 12, 12), 6)}, id="the smaller"),
        pytest.param((24,), (7, 7), (6, 5), {((13,), (7, 7), 0)}, id="the other way round"),
        pytest.param((7,), (24, 24), (2, 2), {((3,), (24, 24), 4)}, id="half a double"),
        pytest.param((5, 2), (24, 24), (4, 4), {((2, 5), (24, 24), 16)}, id="not the rearmost"),
        pytest.param((2,), (24, 24), (6, 6), {((), (24, 24), 0)}, id="dice to spare"),
        pytest.param((3,), (24,), (2, 1), {((), (24,), 0), ((), (25,), 0)}, id="hit or not"),
    ],
)
def test_rules(roller, opponent, roll, expected):
    assert outcomes(roller, opponent, roll) == expected


def test_a_play_is_written_with_its_hits():
    position = Position(side_on(25, 6), side_on(3, 3, 4, 8))
    assert {str(play) for play in legal_plays(position, Roll(4, 3))} == {
        "bar/21* 21/18",
        "bar/21* 6/3",
    }
    (win,) = legal_plays(Position(side_on(6), side_on(1)), Roll(6, 6))
    assert (str(win), win.position) == ("6/off", None)


def random_games(count, seed):
    """Positions and rolls from games played at random, some with few checkers."""
    rng = random.Random(seed)
    starts = [OPENING, OPENING, Position(side_on(24, 23, 22), side_on(24, 23, 22))]
    starts.append(Position(side_on(9, 8, *[6, 5, 4, 3] * 2), side_on(25, 24, 24, 23, 6, 6, 5, 5)))
    position, cases = None, []
    while len(cases) < count:
        position = position or rng.choice(starts)
        roll = rng.choice(ROLLS)
        if rng.random() < 0.3:
            cases.append((position, roll))
        position = rng.choice(legal_plays(position, roll)).position
    return cases


def test_plays_keep_their_checkers_and_account_for_every_pip():
    for position, roll in random_games(300, seed=1):
        for play in legal_plays(position, roll):
            assert sum(play.opponent) == sum(position.opponent)
            assert pip_count(play.opponent) - position.pips[1] == sum(play.hits)
            if sum(play.mover) == sum(position.roller):
                assert position.pips[0] - pip_count(play.mover) == roll.pips - play.blocked


def simple_board(position):
    points = [position.roller[p - 1] - position.opponent[BAR - 1 - p] for p in range(1, BAR)]
    return " ".join(map(str, [position.roller[-1], *points, position.opponent[-1]]))


def after_written_play(position, written):
    """Apply a play as GNU Backgammon writes it, such as `bar/22*/18 6/off(2)`."""
    mover, opponent = [0, *position.roller], list(position.opponent)
    for path, times in re.findall(r"([\w/*]+/[\w*]+)(?:\((\d)\))?", written):
        stops = path.replace("bar", "25").replace("off", "0").split("/")
        mover[int(stops[0])] -= int(times or 1)
        mover[int(stops[-1].rstrip("*"))] += int(times or 1)
        for point in (int(stop[:-1]) for stop in stops if stop.endswith("*")):
            opponent[-1] += opponent[BAR - 1 - point]
            opponent[BAR - 1 - point] = 0
    return tuple(mover[1:]), tuple(opponent)


@needs_gnubg
@pytest.mark.slow
def test_gnubg_finds_the_same_plays():
    cases = random_games(POSITIONS, seed=2)
    commands = ["set display off", "set player 0 human", "set automatic roll off", "new game"]
    commands += ["set evaluation chequerplay evaluation plies 0", "set turn 1"]
    for position, roll in cases:
        commands += [f"set board simple {simple_board(position)}"]
        commands += [f"set dice {roll.high} {roll.low}", "hint 9999"]
    answers = run_gnubg(commands).split("The dice have been set")[1:]
    for (position, roll), answer in zip(cases, answers, strict=True):
        written = re.findall(r"^ *\d+\. \w+ \d-ply +(.*?) +Eq\.", answer, re.MULTILINE)
        assert written or "no legal moves" in answer
        theirs = [after_written_play(position, play) for play in written or [""]]
        ours = [(play.mover, play.opponent) for play in legal_plays(position, roll)]
        assert sorted(ours) == sorted(theirs), (position, roll)
