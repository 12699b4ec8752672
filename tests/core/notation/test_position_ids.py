import random
import re
from dataclasses import replace
from urllib.parse import quote

import pytest
from gvformat import board_to_ogid

from lasttake_core.notation import (
    ImpossiblePositionError,
    MalformedIdError,
    NoPositionError,
    NotationError,
    TooLargeError,
    read_position,
    write_gnubg_id,
    write_xgid,
)
from lasttake_core.position import OPENING, Owner, Position, Score, Situation, side_of, side_on
from support.gnubg import needs_gnubg, run_gnubg
from support.reference import reference_lines

XGID = "XGID=---BADB------------bf---a-:1:1:1:00:4:0:0:7:10"
POSITION_ID, MATCH_ID = "4TcAALDeAAAAAA", "UQngAAAAIAAE"
GNUBG_ID = f"{POSITION_ID}:{MATCH_ID}"
OGID = "jjkkkklmm:155555566:W1N::B:C:4:0:7:0"
RACE = Situation(
    Position(side_of(0, 0, 2, 1, 4, 2), side_of(1, 0, 0, 0, 6, 2)), 2, Owner.ROLLER, Score((3, 7))
)


def random_situations(count):
    rng = random.Random(5)
    for _ in range(count):
        mine = rng.sample(range(1, 25), 8)
        theirs = [25 - point for point in range(1, 25) if point not in mine]
        sides = (rng.choices([*free, 25], k=rng.randint(1, 15)) for free in (mine, theirs))
        cube = rng.choice((1, 2, 4, 64))
        owner = Owner.CENTRE if cube == 1 else rng.choice((Owner.ROLLER, Owner.OPPONENT))
        away = rng.randint(1, 4), rng.randint(1, 25)
        crawford = away.count(1) == cube == 1 and rng.random() < 0.8
        score = rng.choice((None, Score(away, crawford, 25)))
        jacoby = score is None and rng.random() < 0.5
        yield Situation(Position(*(side_on(*side) for side in sides)), cube, owner, score, jacoby)


def test_every_reference_paste_gives_its_position_or_is_refused():
    for line in reference_lines("ids.jsonl"):
        if "error" in line:
            with pytest.raises(NotationError):
                read_position(line["text"])
            continue
        position = Position(tuple(line["roller"]), tuple(line["opponent"]))
        score = line["away"] and Score(tuple(line["away"]), line["crawford"])
        expected = Situation(position, line["cube"], Owner(line["owner"]), score)
        read = replace(read_position(line["text"]), jacoby=False, beavers=False, cube_limit=None)
        assert read == expected, line["form"]


def test_ids_are_written_as_other_programs_write_them():
    assert write_xgid(RACE) == XGID
    assert write_gnubg_id(RACE) == GNUBG_ID
    assert write_gnubg_id(Situation(OPENING)).startswith("4HPwATDgc/ABMA:")


def test_what_is_written_is_read_back():
    for situation in random_situations(300):
        assert read_position(write_xgid(situation)) == situation
        assert read_position(write_gnubg_id(situation)) == situation


@needs_gnubg
@pytest.mark.parametrize(("command", "write"), [("xgid", write_xgid), ("gnubgid", write_gnubg_id)])
def test_gnubg_reads_back_what_is_written(command, write):
    situations = list(random_situations(60))
    commands = ["set confirm new off", "set player 0 human", "set automatic roll off"]
    for situation in situations:
        commands += [f"set {command} {write(situation)}", "show board", "show version"]
    shown = re.findall(
        r"Position ID: (\S+)\s+Match ID +: (\S+)(?:(?!Position ID).)*?\nGNU Backgammon",
        run_gnubg(commands),
        re.DOTALL,
    )
    assert [read_position(":".join(ids)) for ids in shown] == situations


def test_ogids_written_by_gammonview_are_read():
    owners = {Owner.CENTRE: "centered", Owner.ROLLER: "player", Owner.OPPONENT: "opponent"}
    for index, situation in enumerate(random_situations(200)):
        roller, opponent = situation.position.roller, situation.position.opponent
        board = [opponent[24], *(roller[i] - opponent[23 - i] for i in range(24)), roller[24]]
        is_white, score = bool(index % 2), situation.score
        white, black = (score.points if score else (0, 0))[:: 1 if is_white else -1]
        ogid = board_to_ogid(
            board,
            mover_is_white=is_white,
            cube_value=situation.cube,
            cube_owner=owners[situation.owner],
            game_state="C",
            score_white=white,
            score_black=black,
            match_length=score.length if score else 0,
            crawford=bool(score and score.crawford),
        )
        assert read_position(ogid) == replace(situation, jacoby=False)


@pytest.mark.parametrize("position_id", [XGID, XGID.removeprefix("XGID="), GNUBG_ID, OGID])
@pytest.mark.parametrize(
    "surroundings",
    [
        "{}",
        "\ufeff\u200b {}\u00a0\r\n",
        "At 10:30 my well-known-partner-in-crime said: {}. Troubleshooting: welcome!",
        "[code]{}[/code]",
        "<p><b>{}</b></p>",
        "**{}**",
        "_{}_",
        "“{}”",
        "({})",
        '{{"id": "{}"}}',
        "https://example.org/position/{}/analysis",
        "https://example.org/?p={}&theme=dark#top",
        "Here is the XGID: I hope it works.\n\n{}\n12 replies",
        "BackgammonKing wrote: {}",
        "> > {}\n> what now?",
    ],
)
def test_an_id_is_found_whatever_surrounds_it(position_id, surroundings):
    assert read_position(surroundings.format(position_id)) == RACE


@pytest.mark.parametrize("position_id", [XGID, GNUBG_ID, OGID])
def test_an_id_survives_being_encoded_or_escaped(position_id):
    assert read_position(quote(position_id)) == RACE
    assert read_position(quote(quote(position_id))) == RACE
    assert read_position(position_id.replace("-", "\\-")) == RACE
    assert read_position("\u00ad".join(position_id)) == RACE


@pytest.mark.parametrize(
    "text",
    [
        f"{MATCH_ID}:{POSITION_ID}",
        f"{POSITION_ID} {MATCH_ID}",
        f"Match ID: {MATCH_ID}\nPosition ID: {POSITION_ID}",
        f"**Position ID:** `{POSITION_ID}`\n**Match ID:** `{MATCH_ID}`",
        f"ID de position : {POSITION_ID}\nID du match : {MATCH_ID}",
        f"https://example.org/?posid={POSITION_ID}&matchid={MATCH_ID}",
        f"Position ID: {POSITION_ID} Match ID: {MATCH_ID}\nPosition ID: 4HPwATDgc/ABMA",
        f"Position-ID: {POSITION_ID} Match-ID: {MATCH_ID}\nXGID=-BADB-bf-a-:1:1:1:00:4:0:0:7:10",
    ],
)
def test_the_two_gnubg_ids_are_paired(text):
    assert read_position(text) == RACE


@pytest.mark.parametrize("form", ["{}", "`{}`.", "({})", "{}==", "The position ID is {}, I think"])
def test_a_position_id_alone_is_money_play(form):
    assert read_position(form.format("4HPwATDgc/ABMA")) == Situation(OPENING)


@pytest.mark.parametrize(
    "typography",
    [
        lambda text: text.replace("---", "—").replace("--", "–"),
        lambda text: text.replace("--", "—"),
        lambda text: text.replace("--", "–"),
        lambda text: text.replace("-", "–"),
        lambda text: text.replace("-", "\u2011"),
        lambda text: text.replace("-", "−"),
    ],
)
def test_long_dashes_are_turned_back_into_hyphens(typography):
    assert read_position(typography(XGID.replace(":1:1:1:", ":1:1:-1:"))) == RACE.swapped()


@pytest.mark.parametrize("gap", ["\n", "\r\n> ", " "])
@pytest.mark.parametrize("position_id", [XGID, GNUBG_ID, f"OGID={OGID}"])
def test_a_wrapped_id_is_rejoined_or_refused_but_never_misread(position_id, gap):
    refused = []
    for cut in range(1, len(position_id)):
        try:
            situation = read_position(f"Look: {position_id[:cut]}{gap}{position_id[cut:]}\nWell?")
        except NotationError:
            refused.append(cut)
        else:
            assert situation == RACE, cut
    assert set(refused) <= {1, 2, 3}


def test_a_match_length_wrapped_between_its_digits_is_rejoined():
    assert read_position(XGID.replace(":7:10", ":1\n7:10")).score == Score((13, 17))


def test_only_money_play_has_the_jacoby_rule():
    money = XGID.replace(":0:7:10", ":{}:0:10")
    assert [read_position(money.format(flags)).jacoby for flags in range(4)] == [0, 1, 0, 1]
    assert not read_position(f"{POSITION_ID}:UQngAAAAIAAA").jacoby


def test_an_ogid_may_leave_out_its_score():
    assert read_position(OGID.removesuffix(":4:0:7:0")) == replace(RACE, score=None)


def test_an_ogid_from_ankigammon_names_the_roller():
    assert read_position("jjkkkklmm:155555566:W1N:51:W::4:0:7:") == RACE


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        (" \n", NoPositionError, "empty"),
        ("Understandingw", NoPositionError, "No XGID"),
        (f"I saw {POSITION_ID} once", NoPositionError, "No XGID"),
        ("I lost the position id somewhere", NoPositionError, "No XGID"),
        (XGID.replace("a-:", "a--:"), MalformedIdError, "27 characters"),
        (XGID.replace("XGID=-", "It is a "), MalformedIdError, "25 characters"),
        (XGID.replace("B", "7", 1), MalformedIdError, "“7”"),
        (XGID.replace("=-", "=A"), MalformedIdError, "other player's bar"),
        (XGID[:20], MalformedIdError, "15 characters"),
        (XGID[:-5], MalformedIdError, "8 fields"),
        (XGID.replace(":00:", ":07:"), MalformedIdError, "dice"),
        (XGID.replace(":1:1:1:", ":1:2:1:"), MalformedIdError, "owner"),
        (XGID.replace(":1:1:1:", ":1:1:0:"), MalformedIdError, "on roll"),
        (XGID.replace("---", "—").replace("a-", "a"), MalformedIdError, "long dashes"),
        (XGID.replace(":1:1:1:", ":999999999:1:1:"), ImpossiblePositionError, "cube"),
        (XGID.replace(":4:0:", ":-4:0:"), ImpossiblePositionError, "negative"),
        (XGID.replace(":0:7:", ":1:7:"), ImpossiblePositionError, "Crawford"),
        (XGID.replace(":7:", ":99999:"), ImpossiblePositionError, "points long"),
        (GNUBG_ID[:-1], MalformedIdError, "11 characters"),
        (f"GNUbg ID: {POSITION_ID}:", MalformedIdError, "0 characters"),
        (GNUBG_ID[1:], MalformedIdError, "13 characters"),
        (f"Position ID: {POSITION_ID}\nMatch ID: UQng", MalformedIdError, "4 characters"),
        (MATCH_ID, MalformedIdError, "holds no checkers"),
        (OGID[:23], MalformedIdError, "whose turn"),
        (OGID.replace("j", "z"), MalformedIdError, "“z”"),
        (XGID + " " * 1_000_000, TooLargeError, "1 MB"),
    ],
    ids=lambda value: ascii(value)[:50],
)
def test_a_bad_paste_is_refused_with_its_cause(text, error, cause):
    with pytest.raises(error, match=cause):
        read_position(text)


@pytest.mark.parametrize("after", [":", ": what would you do?", ":)"])
def test_an_xgid_may_be_followed_by_a_colon(after):
    xgid = "XGID=---BCED-A------a-abddba---:0:0:1:00:0:0:0:0:10"
    assert read_position(xgid + after).position.pips == (75, 87)


@pytest.mark.parametrize(
    ("fields", "beavers", "limit"),
    [
        ("0:0:1:00:0:0:3:0:10", True, None),
        ("0:0:1:00:0:0:2:0:8", True, 256),
        ("3:1:1:00:0:0:0:0:3", False, 8),
        ("1:1:1:00:2:0:0:9:2", False, 4),
        ("10:1:1:00:0:0:0:0:10", False, 1024),
        ("10:1:1:00:0:0:0:0:0", False, None),
    ],
)
def test_an_xgid_keeps_beavers_and_the_limit_there_and_back(fields, beavers, limit):
    xgid = f"XGID=--ABCDC---A-A--a-a-dcbbb--:{fields}"
    situation = read_position(xgid)
    assert (situation.beavers, situation.cube_limit) == (beavers, limit)
    assert write_xgid(situation) == write_xgid(situation.swapped().swapped()) == xgid


@pytest.mark.parametrize("gap", ["\n", "\r\n> "])
@pytest.mark.parametrize(
    "ogid",
    [
        "jjkkmn:112566:N0N::B:C:0:0:5:17",
        "11ccccchhhjjjjj:66666888dddddoo:N0N::B:C:0:0:5:17",
    ],
)
def test_an_ogid_broken_inside_its_first_field_is_the_same_position(ogid, gap):
    for cut in range(2 if ogid[0] == "1" else 1, ogid.index(":") + 1):
        assert read_position(f"See\n{ogid[:cut]}{gap}{ogid[cut:]}") == read_position(ogid), cut


@pytest.mark.parametrize(
    "words",
    [
        "Here is a ",
        "Here is a\n",
        "12\n",
        "7\n",
        "It must be ",
        "b ",
        "c ",
        "fill ",
        "hmm ",
        "look\n",
        "That's all\n",
    ],
)
def test_a_word_before_an_ogid_is_not_taken_for_checkers(words):
    assert read_position(f"{words}jjkkmn:112566:N0N::B:C:0:0:5:17").position.pips == (27, 21)


def fibs(points, turn, dice, cube, sides, rest="0:0:0:0:2:0:0:0", score="7:4:0"):
    board = ":".join(str(points.get(point, 0)) for point in range(26))
    return f"board:You:some_one:{score}:{board}:{turn}:{dice}:{cube}:{sides}:{rest}"


def test_a_fibs_line_is_read_from_the_side_on_roll():
    as_o, as_x = "1:-1:0:25", "-1:1:25:0"
    position = Position(side_on(6, 5), side_on(4, 4))
    expected = Situation(position, 2, Owner.ROLLER, Score((3, 7)))
    for line in (
        fibs({6: 1, 5: 1, 21: -2}, 1, "0:0:0:0", "2:1:0:0", as_o),
        fibs({19: -1, 20: -1, 4: 2}, -1, "0:0:0:0", "2:1:0:0", as_x),
        fibs({19: -1, 20: -1, 4: 2}, -1, "0:0:0:0", "2:0:1:0", as_o, score="7:0:4"),
        fibs({19: -1, 20: -1, 4: 2}, 1, "0:0:0:0", "2:0:0:1", as_o, score="7:0:4"),
    ):
        assert read_position(f"> {line}\n") == expected
    with pytest.raises(MalformedIdError, match="FIBS"):
        read_position(line[:-10])


def test_a_letter_that_may_or_may_not_be_an_ogids_first_checker_is_refused():
    with pytest.raises(MalformedIdError, match="may be broken"):
        read_position("c\njjkkmn:112566:N0N::B:C:0:0:5:17")
