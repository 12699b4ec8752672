"""Beavers, automatic doubles, set-up games and variants, on which every format must agree."""

from pathlib import Path

import gvformat
import pytest

from lasttake_core.decks.my_positions import posed_card
from lasttake_core.matches.finding import Found
from lasttake_core.matches.judging import CUBE_IN_DOUBT, examine
from lasttake_core.matches.players import in_doubt, race_decisions_of
from lasttake_core.notation import UnsupportedVariantError, read_match
from lasttake_core.notation.paste import read_posed
from lasttake_core.position import Owner, side_on
from support.brute_force import winning_chance
from support.gnubg import needs_gnubg, run_gnubg

WILD = Path(__file__).parents[2] / "data" / "wild"
CONTROL = (WILD / "control.mat").read_text()
MONEY = CONTROL.replace("5 point", "0 point")
BEAVERED = """ 0 point match
 Game 1
 Hare : 0                       Tortoise : 0
  1) 65: 24/18 18/13             65: 24/18 18/13
  2) 65: 24/18 18/13              Doubles => 2
  3)  Beavers => 4               65: 24/18 18/13
  4) 55: 13/8 13/8 13/8 13/8     55: 13/8 13/8 13/8 13/8
  5) 66: 13/7 13/7 13/7 8/2      21: 13/11 13/12
  6) 31: 8/5 7/6                 42: 13/9 12/10
  7)  Doubles => 8                Drops
      Wins 4 points
"""
NEVER_DOUBLED = (WILD / "heading-repeated-in-move-1.mat").read_text().split("  7)")[0]


def ogxm(plies=None, top=None, **game):
    """The control for money, by gammonview's own writer."""
    record = gvformat.mat_to_ogxm(MONEY) | (top or {})
    record["games"][0] |= game
    if plies:
        plies(record["games"][0]["plies"])
    return gvformat.write_gvab(record)


def cubes(data):
    """At each race turn: the cube, and who has it."""
    match = read_match(data if isinstance(data, bytes) else data.encode())
    assert not match.skipped
    seats = {Owner.ROLLER: 0, Owner.OPPONENT: 1}
    return {
        (s.cube, match.players[t.player ^ seats[s.owner]] if s.owner in seats else None)
        for t in match.races
        for s in [t.situation]
    }


def judged(tmp_path, data, name="match"):
    (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return examine(Found(tmp_path / name))


def test_after_a_beaver_the_cube_is_on_4_with_the_player_who_beavered():
    assert cubes((WILD / "beaver.ogxm").read_bytes()) == cubes(BEAVERED) == {(4, "Hare")}


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (ogxm(top={"auto_doubles": True}, auto_doubles=2), (4, None)),
        (ogxm(initial_cube_value=2, initial_cube_owner=0), (2, "Hare")),
        (
            ogxm(
                lambda p: p.insert(
                    2, {"color": 1, "action_id": 36, "cube_value": 8, "cube_owner": 0}
                )
            ),
            (8, "Hare"),
        ),
    ],
    ids=["automatic doubles", "starts owned", "set"],
)
def test_an_ogxm_cube_is_the_one_that_gammonview_derives(data, expected):
    (double,) = (
        p for p in gvformat.read_gvab(data)["games"][0]["plies"][5:] if p["action_id"] == 21
    )
    derived = gvformat.parse_ogid(double["ogid_before"])
    assert (derived.cube_value, derived.cube_owner == "player") == (expected[0], bool(expected[1]))
    assert cubes(data) == {expected}


@pytest.mark.parametrize(("rows", "owner"), [(5, "Tortoise"), (6, "Hare")])
def test_after_a_raccoon_the_beaver_has_the_cube_unless_the_other_redoubles(rows, owner):
    """GNU Backgammon leaves it with the beaver, Tortoise. In the last row Hare redoubles."""
    text = MONEY.split(f"  {rows + 1})")[0]
    record = gvformat.mat_to_ogxm(text) | {"beaver": True, "raccoon": True}
    actions = (1, 21), (0, 32), (1, 33)
    record["games"][0]["plies"][2:2] = [{"color": c, "action_id": a} for c, a in actions]
    doubles = f"  2)  Doubles => 2{' ' * 16}Beavers => 4\n  2)  Raccoons => 8{' ' * 15}Takes\n  2)"
    as_text = text.replace("=> 2", "=> 16").replace("  2)", doubles)
    assert cubes(gvformat.write_gvab(record)) == cubes(as_text) == {(8, owner)}


def test_a_text_match_shows_its_automatic_doubles_in_its_first_double():
    assert cubes(MONEY.replace("=> 2", "=> 8")) == {(4, None)}


def test_a_game_from_a_set_up_position_has_the_races_of_the_whole_game():
    whole = read_match(MONEY.encode()).races
    assert read_match((WILD / "set-up-game.ogxm").read_bytes()).races == whole
    heading, moves = MONEY.split("  1)")[0], MONEY.split("13/7 8/2")[1].replace("5)", "2)")
    set_up = "; Set Pos=--A---ECF---c----g-e------/0"
    text = f"{heading}{set_up}\n  1){' ' * 24}{moves.replace('6)', '3)')}"
    assert read_match(text.encode()).races == whole
    assert cubes(text.replace("/0\n", "/-1\n").replace("=> 2", "=> 4")) == {(2, "Hare")}


@pytest.mark.parametrize(
    "data",
    [
        (WILD / "hypergammon.ogxm").read_bytes(),
        ogxm(top={"variant": 1}),
        b"(;GM[6];AE[a:y]AW[v][w][x]AB[a][b][c]PL[W];W[21xvxw])",
        MONEY.replace("  1)", "; Set Pos=-bb---D-C---dD---c-d---BB-/0\n  1)").encode(),
    ],
    ids=["named", "Nackgammon", "set up in .sgf", "set up in .mat"],
)
def test_a_variant_is_refused(data):
    with pytest.raises(UnsupportedVariantError):
        read_match(data)


@pytest.mark.parametrize("inside", ["Hare : 0", "Hare : 0    Tortoise : 0", "Game 1"])
def test_the_heading_inside_a_move_is_passed_over(inside):
    match = read_match(CONTROL.replace("8/5 7/6", f"8/5 {inside} 7/6").encode())
    assert (match.races, match.skipped) == (read_match(CONTROL.encode()).races, ())


def test_the_heading_in_place_of_the_first_play_lets_the_other_player_open():
    match = read_match((WILD / "heading-repeated-in-move-1.mat").read_bytes())
    assert (len(match.races), match.skipped) == (4, ())


def test_a_dead_cube_that_is_turned_is_judged_and_so_is_the_reply():
    report = examine(Found(WILD / "dead-cube-redouble.mat"))
    errors = {(each.player, each.played): each.cost for each in report.decisions if each.is_error}
    by_gnubg = {("Hare", "Redouble"): 0.36, ("Tortoise", "Pass"): 0.60}
    assert errors == pytest.approx(by_gnubg, abs=0.03)


def test_a_beaver_in_a_race_is_judged_and_the_play_after_it_has_its_cube(tmp_path):
    text = MONEY.split("  5)")[0] + "  5)  Doubles => 2     Beavers => 4\n  6) 31: 8/5 7/6"
    *_, beaver, play = judged(tmp_path, text).decisions
    assert (beaver.player, beaver.played, beaver.best) == ("Tortoise", "Beaver", "Pass")
    assert (play.situation.cube, play.situation.owner) == (4, Owner.OPPONENT)


def test_a_text_match_with_no_double_though_one_was_due_has_its_cube_in_doubt(tmp_path):
    report = judged(tmp_path, NEVER_DOUBLED)
    assert report.warnings == (CUBE_IN_DOUBT,)
    assert in_doubt([report, report]) == [report]
    for with_cube in (False, True):
        settled = report.settled(with_cube=with_cube)
        assert (any(each.action for each in settled.decisions), settled.warnings) == (with_cube, ())
    assert report.decisions == report.settled(with_cube=False).decisions
    assert {each.situation.cube_limit for each in report.decisions} == {1}
    assert not judged(tmp_path, f'; [Cube "On"]\n{NEVER_DOUBLED}').warnings


def test_a_play_in_a_cubeless_game_is_priced_and_saved_without_a_cube(tmp_path, collection):
    """With 2-1 from 6-5-2 against 6-4-3, White plays 6/3, and takes no checker off."""
    game = "(;GM[6]RU[NoCube];AE[a:y]AW[f][e][b]AB[s][u][v]PL[W];W[21fddc])"
    report = judged(tmp_path, game)
    (play,) = report.decisions
    opponent = side_on(6, 4, 3)
    chosen, *others = (
        1 - 2 * winning_chance(opponent, side_on(*left)) for left in ((5, 3, 2), (6, 4), (5, 5))
    )
    assert play.cost == pytest.approx(max(others) - chosen, abs=1e-4)
    collection.positions.add_import([report], [play], ())
    (saved,) = collection.positions.all()
    situation, roll, _ = read_posed(saved.xgid)
    assert situation == play.situation
    assert posed_card(situation, roll, (), turned=False).situation.cube_limit == 1


def test_another_format_of_the_same_match_settles_that_doubt(tmp_path):
    record = gvformat.mat_to_ogxm(NEVER_DOUBLED.replace("1) Hare : 0", "1)         "))
    sure = judged(tmp_path, gvformat.write_gvab(record | {"cube_limit": 64}))
    reports = [judged(tmp_path, NEVER_DOUBLED), sure]
    assert in_doubt(reports) == []
    assert race_decisions_of(reports, ["Hare"]) == race_decisions_of([sure], ["Hare"])


@needs_gnubg
@pytest.mark.parametrize("text", [MONEY, MONEY.split("  6)")[0]])
def test_a_session_with_automatic_doubles_is_one_in_both_of_gnubgs_formats(tmp_path, text):
    sgf, mat = tmp_path / "session.sgf", tmp_path / "session.mat"
    (tmp_path / "plain.mat").write_text(text)
    run_gnubg([f"import mat {tmp_path / 'plain.mat'}", f"save match {sgf}"])
    sgf.write_text(sgf.read_text().replace("\n;", "\n;CV[2]\n;", 1))
    run_gnubg([f"load match {sgf}", f"export match mat {mat}"])
    reports = [examine(Found(path)) for path in (sgf, mat)]
    assert reports[0].match.races[0].situation.cube == 2
    assert race_decisions_of(reports, ["Hare"]) == race_decisions_of(reports[:1], ["Hare"]) != []


@pytest.mark.parametrize(
    ("encoding", "name", "said"),
    [("cp1252", "Jürgen Müller", "Windows-1252"), ("cp1251", "Владимир", "Windows-1251")],
)
def test_the_report_says_which_encoding_it_assumed_for_the_names(tmp_path, encoding, name, said):
    text = CONTROL.replace("Hare", name).replace("Tortoise", name[:-1])
    (warning,) = judged(tmp_path, text.encode(encoding)).warnings
    assert said in warning
    assert not judged(tmp_path, text).warnings


@pytest.mark.parametrize("names", [("Zoë", "ÄÖÜ"), ("Jürgen", "ÄÖÜ"), ("佐藤", "渡辺")])
def test_valid_utf_8_is_never_taken_for_anything_else(names):
    text = CONTROL.replace("Hare", names[0]).replace("Tortoise", names[1])
    assert read_match(text.encode()).players == names
