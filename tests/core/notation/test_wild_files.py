"""The oddities of real files, each in every form that it takes. tests/data/README.md has them."""

import io
import struct
import zipfile
import zlib
from datetime import date
from pathlib import Path
from random import Random

import gvformat
import pytest

from lasttake_core.folder import DataFolder
from lasttake_core.matches.finding import files_in
from lasttake_core.matches.judging import examine
from lasttake_core.matches.players import own_among
from lasttake_core.notation import NotAMatchError, read_match, read_position, write_xgid
from lasttake_core.notation.files import read_contents
from lasttake_core.position import Owner, Score, Situation
from lasttake_core.sampling import game_position
from support.gnubg import needs_gnubg, run_gnubg
from support.reference import reference_path

WILD = Path(__file__).parents[2] / "data" / "wild"
CONTROL = (WILD / "control.mat").read_text()
RACES = read_match(CONTROL.encode()).races
XGID = "XGID=---BCED-A------a-abddba---:0:0:1:00:0:0:0:0:10"
XG_HEADER, XG_RECORD = 8232, 2560


def reports(path, *, judge=False):
    return [examine(found, judge=judge) for found in files_in(path, DataFolder(path / "data"))]


def judged(tmp_path, content, name="match"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    (report,) = reports(tmp_path / name, judge=True)
    return report


def on_the_cube(report):
    return [(each.player, each.played) for each in report.decisions if each.action]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", method) as opened:
        for name, content in files.items():
            opened.writestr(name, content)
    return archive.getvalue()


def xg_parts(data):
    start = XG_HEADER + struct.unpack_from("<I", data, 20)[0]
    return data[:start], bytearray(zlib.decompressobj().decompress(data[start:]))


@pytest.mark.parametrize(
    ("name", "turns", "warning"),
    [
        ("control.mat", 4, None),
        ("name-with-rating.mat", 4, None),
        ("opengammon.ogxm", 4, None),
        ("illegal-play.txt", 4, None),
        ("galaxy-resign-same-line.txt", 4, None),
        ("blank-plays.mat", 2, "line 9: A roll in a race has no play"),
        ("winner-play-repeated.mat", 5, "line 11: The last play is repeated"),
    ],
)
def test_the_sound_turns_are_kept(name, turns, warning):
    (report,) = reports(WILD / name)
    races = report.match.races
    assert (len(races), report.match.players) == (turns, ("Hare", "Tortoise"))
    assert [turn.situation for turn in races[:4]] == [turn.situation for turn in RACES[:turns]]
    assert [warning in each for each in report.warnings] == [True] * bool(warning)


def test_a_blank_play_stops_an_sgf_game_too():
    text = "(;GM[6];AE[a:y]AW[f][f][f][f][f][f]AB[s][s][s][s][s][s]PL[W];W[21fefd];B[21];W[21fefd])"
    match = read_match(text.encode())
    assert (len(match.races), "has no play" in match.skipped[0].cause) == (2, True)


@pytest.mark.parametrize("inside", ['; [Site "Here"]', "[Round 2]", "5 point match"])
def test_heading_text_inside_a_move_is_passed_over(inside):
    match = read_match(CONTROL.replace("8/5 7/6", f"8/5 {inside} 7/6").encode())
    assert (match.races, match.skipped) == (RACES, ())


def test_a_line_that_cannot_be_read_keeps_the_turns_before_it():
    match = read_match(CONTROL.replace("Drops", "Shrugs").encode())
    assert (match.races, match.skipped[0].line) == (RACES[:3], 10)


@pytest.mark.parametrize(
    ("wording", "length"),
    [
        *((words, 5) for words in ("5pt match", "5-Point Match", "Match to 5", "Match length: 5")),
        *((words, 5) for words in ("Match to 5 points", '; [MatchLength "5"]', "5 points match.")),
        *((words, 0) for words in ("Unlimited match", "Money game", "money session")),
    ],
)
def test_wordings_of_the_length(wording, length):
    assert read_match(CONTROL.replace("5 point match", wording).encode()).length == length


@pytest.mark.parametrize(
    ("written", "name"),
    [
        *((each, "Hare") for each in ("Hare, 1783.25", "Hare (1783)", "Hare (1783.5/120)")),
        *((each, each) for each in ("Hare1783", "Hare, J.", "Hare (2)", "Hare,007")),
    ],
)
def test_a_rating_is_no_part_of_a_name(written, name):
    assert read_match(CONTROL.replace("Hare", written).encode()).players[0] == name


def test_a_name_remembered_with_its_rating_is_still_known():
    assert own_among(["Hare", "Tortoise"], ["hare,1783"]) == ("Hare",)


def test_a_game_without_a_cube_has_no_cube_decisions(tmp_path):
    text = (WILD / "cubeless.mat").read_text()
    assert on_the_cube(judged(tmp_path, text.replace('"1"', '"64"')))
    assert not on_the_cube(judged(tmp_path, text))
    record = gvformat.mat_to_ogxm(text) | {"cube_limit": 1}
    report = judged(tmp_path, gvformat.write_gvab(record))
    assert (len(report.match.races), on_the_cube(report)) == (3, [])
    game = "(;GM[6]RU[{}];AE[a:y]AW[f][f][f][f]AB[s][s][s][s]PL[W];W[21fefd];B[21stsu])"
    assert on_the_cube(judged(tmp_path, game.format("Jacoby"))) == [("Player 2", "No double")]
    assert not on_the_cube(judged(tmp_path, game.format("NoCube")))


def test_a_limit_that_bars_the_recube_is_judged_with_that_limit(tmp_path):
    limited, free = (judged(tmp_path, f'; [CubeLimit "{n}"]\n{CONTROL}') for n in (2, 64))
    assert on_the_cube(limited) == on_the_cube(free)
    assert {each.situation.cube_limit for each in limited.decisions} == {2}


def test_an_xg_match_keeps_to_its_recorded_cube():
    head, content = xg_parts(reference_path("matches/binary-5pt.xg").read_bytes())
    whole = read_match(head + zlib.compress(content))
    assert whole.date == date(2026, 1, 10)
    records = [content[at : at + XG_RECORD] for at in range(0, len(content), XG_RECORD)]
    for record in records:
        if record[8] == 2 and struct.unpack_from("<2i", record, 16) == (1, 1):
            struct.pack_into("<i", record, 16, -2)
    undoubled = read_match(head + zlib.compress(b"".join(records)))
    last, before = undoubled.races[-1].situation, whole.races[-1].situation
    assert (last, last.cube > 1) == (before, True)


@pytest.mark.parametrize("name", ["race-position.xgp", "xg-text-export.txt", "snowie-position.txt"])
def test_a_file_of_one_position(name):
    (report,) = reports(WILD / name)
    ((situation, roll, _),) = report.to_save
    assert (situation.position, roll) == (read_position(XGID).position, None)
    assert (report.match, report.decisions) == (None, ())


def test_a_checker_play_xgp_is_a_position_with_its_dice_and_cube(tmp_path):
    head, content = xg_parts((WILD / "race-position.xgp").read_bytes())
    cube, move = 2 * XG_RECORD, bytearray(XG_RECORD)
    struct.pack_into("<i", content, cube + 16, -2)
    move[8], move[9:35] = 3, content[cube + 36 : cube + 62]
    struct.pack_into("<i", move, 64, -1)
    struct.pack_into("<3i", move, 100, 6, 1, 2)
    report = judged(tmp_path, head + zlib.compress(content + move))
    ((situation, roll, _),) = report.to_save
    assert (situation.position.pips, str(roll), report.decisions) == ((87, 75), "6-1", ())
    assert (situation.cube, situation.owner) == (4, Owner.OPPONENT)


@pytest.mark.parametrize(
    "export", ["export position snowietxt", "export position text", "save position"]
)
@needs_gnubg
def test_gnu_backgammons_exports_of_a_position(tmp_path, export):
    rng, commands, wanted = Random(1), ["set player both human", "set confirm new off"], []
    for number, owner in enumerate([*Owner] * 2):
        cube, score = 1 if owner is Owner.CENTRE else 2, Score((5, 3), length=7)
        situation = Situation(game_position(rng), cube, owner, score)
        xgid, turn = write_xgid(situation), number % 2
        commands += [
            f"set xgid {xgid}",
            *["swap players"] * turn,
            f'{export} "{tmp_path}/{number}"',
        ]
        wanted.append(situation)
    run_gnubg(commands)
    assert [report.positions[0].situation for report in reports(tmp_path)] == wanted


def test_an_archive_is_read_as_a_folder(tmp_path):
    files = {f"season/{path.name}": path.read_bytes() for path in WILD.iterdir()}
    hidden = {"__MACOSX/._control.mat": b"\0", "season/.DS_Store": b"\0"}
    (tmp_path / "all.zip").write_bytes(zipped(files | hidden))
    inside, plain = reports(tmp_path), reports(WILD)
    assert [(r.match, r.positions) for r in inside] == [(r.match, r.positions) for r in plain]
    assert inside[0].name == "all.zip/season/beaver.ogxm"


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.zip", zipped({"big.mat": bytes(50_000_001)}), "over 50 MB"),
        ("a.zip", zipped({"inner.zip": zipped({"a.mat": CONTROL})}), "is a zip archive"),
        ("a.zip", zipped({"a.mat": CONTROL})[:-30], "damaged or cut off"),
        ("a.zip", (whole := zipped({"a.mat": CONTROL}))[:50] + whole[60:], "damaged or cut off"),
        ("a.zip", zipped({"a.mat": CONTROL}, zipfile.ZIP_LZMA), "packed in an unusual way"),
        ("a.zip", zipped({}), "has no files"),
        ("a.docx", zipped({"[Content_Types].xml": ""}), "Office document"),
        ("a.rar", b"Rar!\x1a", "RAR archive"),
        ("a.png", b"\x89PNG\r\n", "a picture"),
        ("a.pos", b"\x7e\0\0\0\xff\xfe", "Jellyfish position"),
        ("a.ogxm", (WILD / "opengammon.ogxm").read_bytes()[:60], "OpenGammon file is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_told_for_what_it_is(tmp_path, name, content, words):
    assert words in judged(tmp_path, content, name).error


def test_the_match_reader_still_refuses_a_position():
    assert read_contents(XGID.encode()).positions
    with pytest.raises(NotAMatchError, match="a position, not a match"):
        read_match(XGID.encode())


def test_a_list_of_ids_gives_each_position_and_names_what_is_left_out(tmp_path):
    contact = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10"
    too_long = XGID.replace(":0:0:0:0:10", ":0:0:0:27:10")
    report = judged(tmp_path, f"{too_long}\n{contact}\nwith dice: {XGID.replace(':00:', ':61:')}\n")
    assert (len(report.positions), len(report.to_save)) == (3, 2)
    assert "table stops at 25" in report.warnings[0]
