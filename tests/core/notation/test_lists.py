"""Files that list positions, in the layouts in which people keep them."""

from pathlib import Path

import pytest

from lasttake_core.notation import NotAMatchError, TooLargeError, read_position, write_xgid
from lasttake_core.notation.files import read_contents
from lasttake_core.notation.replay import Replay

WILD = Path(__file__).parents[2] / "data" / "wild"
GNU_IDS = (WILD / "five-gnu-ids.txt").read_text().split()
SITUATIONS = list(map(read_position, GNU_IDS))
XGIDS = list(map(write_xgid, SITUATIONS))
OGIDS = [f"jjkkm{last}:112566:N0N::B:C:0:0:5:17" for last in "mno"]
HALVES = [each.split(":") for each in GNU_IDS]


def listed(text):
    contents = read_contents(text.encode())
    return [posed.situation for posed in contents.positions], list(contents.warnings)


@pytest.mark.parametrize("between", ["\n", "\r\n\r\n", " ", ", ", ";", "\t", " | ", '","'])
@pytest.mark.parametrize(
    "ids", [GNU_IDS, XGIDS, [each[5:] for each in XGIDS], OGIDS, [*XGIDS[:2], *OGIDS, *GNU_IDS[2:]]]
)
def test_every_id_is_read_whatever_parts_them(ids, between):
    assert listed(between.join(ids)) == (list(map(read_position, ids)), [])


@pytest.mark.parametrize(
    "layout",
    [
        "{n}. {xgid}  a close take, from Tuesday\n",
        "https://example.org/board?id={xgid}\n",
        "{n}) {match}:{position}\n",
        "{position} {match}\n",
        "Position ID: {position}\nMatch ID: {match}\n",
        "Match ID: {match} Position ID: {position}\n",
        " GNU Backgammon  Position ID: {position}\n   Match ID   : {match}\n +13-14-15-16-+\n",
        "Position-ID: {position}  Match-ID: {match}\n{xgid}\n\n",
        "{xgid}\n\nX:Hare   O:Tortoise\nScore is X:0 O:0.\n +13-14-15-16-17-18------19-20-+\n",
        "{xgid:.20}\n{rest}\n",
        "{position}\n",
    ],
)
def test_the_layouts_of_lists_and_exports(layout):
    text = "My problems: backgammonists\n" + "".join(
        layout.format(n=n, xgid=xgid, rest=xgid[20:], position=position, match=match)
        for n, (xgid, (position, match)) in enumerate(zip(XGIDS, HALVES, strict=True), 1)
    )
    assert listed(text) == (SITUATIONS, [])


@pytest.mark.parametrize("kept", [9, 14, 20, -4])
@pytest.mark.parametrize("ids", [GNU_IDS, XGIDS])
def test_one_id_cut_off_costs_only_itself_and_its_line_is_named(ids, kept):
    cut = ids[2][: kept - 1 if ids is GNU_IDS or kept > 0 else kept - 3]
    situations, (warning,) = listed("\n".join([*ids[:2], cut, *ids[3:]]))
    assert situations == SITUATIONS[:2] + SITUATIONS[3:]
    assert warning.startswith("Line 3: ")


def test_a_list_may_be_larger_than_a_paste():
    text = "".join(f"{xgid}\n{'A long remark. ' * 20_000}\n" for xgid in XGIDS)
    assert (len(text) > 1_000_000, listed(text)) == (True, (SITUATIONS, []))


def test_too_many_positions_are_refused_as_that_and_other_text_as_no_list():
    with pytest.raises(TooLargeError, match="10,000 positions"):
        listed(f"{GNU_IDS[0]}\n" * 50_000)
    with pytest.raises(NotAMatchError):
        listed("--verbose:on at 12:00:01\n" * 50_000)


@pytest.mark.parametrize(
    ("start", "game"),
    [("0 point match\n", "Game 1\nA : 0    B : 0\n1) 31: 8/5 6/5\n"), ("", "(;GM[6];W[31hefe])")],
)
def test_too_many_games_are_refused_before_any_is_played(monkeypatch, start, game):
    monkeypatch.setattr(Replay, "roll", None)
    with pytest.raises(TooLargeError, match="10,000 games"):
        listed(start + game * 10_002)


@pytest.mark.parametrize(
    ("ids", "cut"),
    [
        ([position for position, _ in HALVES[:2]], "270OAAB7bwsA"),
        (GNU_IDS[:2], "270OAAB7bwsAAA:UQk double, take"),
        (OGIDS[:2], "jjkkmn:112566:N"),
        (OGIDS[:2], "jjkkmn:112"),
    ],
)
def test_what_is_left_of_an_id_is_named_and_joins_no_other(ids, cut):
    situations, (warning,) = listed(f"{ids[0]}\n{cut}\n{ids[1]}")
    assert (situations, warning[:7]) == (list(map(read_position, ids)), "Line 2:")


def test_a_crowded_board_without_its_label_is_an_xgid_too():
    ids = ["-BB-ABA-AB-BBaabc-b-abb-a-:0:0:1:00:0:1:0:6:10", XGIDS[0][5:], XGIDS[1][5:]]
    assert listed("\n".join(ids)) == (list(map(read_position, ids)), [])
