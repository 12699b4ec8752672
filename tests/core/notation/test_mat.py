import re
import textwrap

import pytest

from lasttake_core.notation import RaceTurn, read_match
from lasttake_core.position import Owner, Position, Score, Situation, side_of

# Plays are not held to the dice, so one of them can bring every checker home.
HOME = "66: 24/6(2) 13/6(4) 13/6 8/6(3)"
ALL_ON_SIX = side_of(0, 0, 0, 0, 0, 15)


def game(*rows, number=1, points=(0, 0), names=("Hare", "Tortoise")):
    lines = [f" Game {number}", f" {names[0]} : {points[0]}{' ' * 20}{names[1]} : {points[1]}"]
    lines += [f"{n:3}) {left:<27} {right}" for n, (left, right) in enumerate(rows, 1)]
    return "\n".join(lines) + "\n\n"


def race(*rows, **heading):
    return game((HOME, HOME), *rows, **heading)


def read(*games, length=5, header=""):
    return read_match(f"{header}\n {length} point match\n\n{''.join(games)}".encode())


def test_a_double_and_its_roll_are_one_turn_with_the_cube_as_it_was():
    rows = ("Doubles => 2", "Takes"), ("66: 6/0(4)", "Doubles => 4"), ("Drops", "Wins 2 points")
    before = Position(ALL_ON_SIX, ALL_ON_SIX)
    after = Position(ALL_ON_SIX, side_of(0, 0, 0, 0, 0, 11))
    assert read(race(*rows, points=(1, 0))).races == (
        RaceTurn(1, 0, Situation(before, score=Score((4, 5))), doubled=True, taken=True),
        RaceTurn(1, 1, Situation(after, 2, Owner.ROLLER, Score((5, 4))), doubled=True, taken=False),
    )


def test_a_double_without_a_reply_is_neither_taken_nor_passed():
    (turn,) = read(race(("Doubles => 2", ""))).races
    assert (turn.doubled, turn.taken) == (True, None)


@pytest.mark.parametrize(
    ("rows", "cube"),
    [
        ([("21: 6/3", "21: 6/3")], 4),
        ([("Takes", ""), ("21: 6/3", "21: 6/3")], 4),
        ([("Raccoons => 8", ""), ("21: 6/3", "21: 6/3")], 8),
    ],
)
def test_a_beaver_is_a_take_that_keeps_the_cube(rows, cube):
    doubled, after = read(race(("Doubles => 2", "Beavers => 4"), *rows), length=0).races
    assert doubled.taken
    assert (after.player, after.situation.cube, after.situation.owner) == (1, cube, Owner.ROLLER)


def test_the_jacoby_rule_needs_its_header_and_money_play():
    def jacoby(**match):
        return read(race(("21:", "")), **match).races[0].situation.jacoby

    assert jacoby(length=0, header='; [Jacoby "On"]')
    assert not jacoby(length=0)
    assert not jacoby(length=5, header='; [Jacoby "On"]')


def test_the_crawford_game_is_the_first_with_a_player_one_away():
    def crawford(first_row=("21:", ""), header=""):
        scores = (3, 0), (4, 0), (4, 1)
        games = [race(first_row, number=n, points=points) for n, points in enumerate(scores, 1)]
        return [turn.situation.score.crawford for turn in read(*games, header=header).races]

    assert crawford() == [False, True, False]
    assert crawford(header='; [crawford "OFF"]') == [False] * 3
    assert crawford(first_row=("Doubles => 2", "Drops")) == [False] * 3


@pytest.mark.parametrize(
    "play", ["6/off 6/5 6/5", "6/0 6/5(2)", "6/OFF 6/5 (2)", "6/5/Off 6/5*(2)", "5/off 6/5(3)!"]
)
def test_every_spelling_of_a_play_moves_the_same_checkers(play):
    _, reply = read(race((f"61: {play}", "21:"))).races
    assert reply.situation.position.opponent == side_of(0, 0, 0, 0, 2, 12)


@pytest.mark.parametrize("hit", ["24/20", "24/20*", "24/20*/18"])
def test_landing_on_a_blot_hits_it_marked_or_not(hit):
    rear = hit.split("/")[-1].rstrip("*")
    rows = ("21: 6/5", f"31: {hit}"), (f"{HOME} bar/6", f"66: 24/6 {rear}/6 13/6(4) 13/6 8/6(3)")
    (turn,) = read(game(*rows, ("21:", ""))).races
    assert turn.situation.position == Position(ALL_ON_SIX, ALL_ON_SIX)


@pytest.mark.parametrize(
    ("ending", "turns"),
    [("21: ????", 1), ("21:", 1), ("Resigns", 0), ("Losses 1 point", 0), ("Lost on time", 0)],
)
def test_a_resignation_counts_as_a_turn_only_after_the_roll(ending, turns):
    match = read(race((ending, "Wins 1 point and the match")))
    assert (len(match.races), match.games, match.skipped) == (turns, 1, ())


@pytest.mark.parametrize(
    "name",
    ["Doubles => 2", "1) 31: 8/5", "<b>Zoë</b>", "a : 1 b", "; x", "7 point match", "山田 42"],
)
def test_odd_names_are_only_names(name):
    for names in (name, "Tortoise"), ("Hare", name):
        match = read(race(("21:", ""), names=names, points=(1, 2)))
        assert match.players == names
        assert match.races[0].situation.score == Score((4, 3))


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: re.sub(" +", " ", text),
        lambda text: re.sub(" {2,}", "\t", text),
        lambda text: text.replace(" ", "\t"),
        lambda text: "\n".join(textwrap.fill(line, 50) for line in text.split("\n")),
        lambda text: text.replace("Takes", "Accepts").replace("Drops", "Passes"),
        lambda text: text.replace("5 point match", "Match of 5 points"),
        lambda text: re.sub(r"(\d\d): (?=\d+/)", r"\1 ", text),
        lambda text: text.replace("\n  5)", "\n; a comment\nWhat a roll that was\n  5)"),
    ],
)
def test_layout_and_wording_change_nothing(mat_text, edit):
    assert edit(mat_text) != mat_text
    assert read_match(edit(mat_text).encode()) == read_match(mat_text.encode())


@pytest.mark.parametrize(
    ("line", "damage", "cause"),
    [
        (12, "  2) 21: 5/3", "no checker to move from the 5 point"),
        (12, "  2) 21: bar/23", "no checker to move from the bar"),
        (12, "  2) 21: 6/19", "blocked"),
        (12, "  2) 21: 66/3", "not a move on the board"),
        (12, "  2) 71: 6/3", "71 is not a roll"),
        (12, "  2) 21: 6/x", "“6/x” is not understood"),
        (12, "  2) Takes", "never offered"),
        (12, "  2) 21: 21: 21:", "more than one action"),
        (12, "  2)" + " " * 30 + "21: 6/3", "two turns in a row"),
        (12, "#$%&", "Move 2 is missing"),
        (12, "  ?) 21: 6/3", "not understood"),
        (10, " Hare : x", "names and scores"),
        (10, " Hare : 5     Tortoise : 0", "the match is over"),
        (9, " G@me 2", "title"),
    ],
)
def test_a_damaged_game_is_named_and_the_others_load(line, damage, cause):
    short = race(("21: 6/3", "21: 6/3"))
    longer = race(("21: 6/3", "21: 6/3"), ("21: 6/3", ""), number=2)
    lines = f"\n\n 5 point match\n{short}{longer}{short.replace('Game 1', 'Game 3')}".split("\n")
    lines[line - 1] = damage
    match = read_match("\n".join(lines).encode())
    (skipped,) = match.skipped
    assert (match.games, [turn.game for turn in match.races]) == (3, [1, 1, 3, 3])
    assert cause in skipped.cause
    assert str(skipped).startswith(f"Game 2, line {11 if cause == 'title' else line}: ")


def test_an_illegal_play_without_a_whole_position_ends_the_game_there():
    match = read(race(("21: 6/3", "21: Illegal play (0;1;2)"), ("21: 6/3", "")))
    assert len(match.races) == 2
    assert "Illegal play" in match.skipped[0].cause


def test_a_first_game_that_lost_its_title_is_still_counted():
    match = read(race(("21:", "")).replace("Game", "G@me"), race(("21:", ""), number=2))
    assert ([skipped.game for skipped in match.skipped], match.races[0].game) == ([1], 2)


def test_a_garbled_last_line_is_named_but_a_remark_after_the_result_is_not():
    garbled = read(race(("21: 6/3", "")) + "#$%&\n  Wins 1 point")
    assert (len(garbled.races), garbled.skipped[0].line) == (1, 9)
    assert not read(race(("21: 6/3", "Wins 1 point")) + "Well played").skipped
