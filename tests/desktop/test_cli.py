import os
import subprocess
import sys
from pathlib import Path

import pytest

from lasttake_core.notation import read_position
from lasttake_core.position import side_on
from lasttake_desktop.cli.arguments import build_parser
from support.cards import quick_for
from support.reference import reference_lines, reference_path

ROOT = Path(__file__).parents[2]
MATCH = ROOT / "tests" / "data" / "wild" / "control.mat"
PUBLISHED = "---BCED-A------a-abddba---:0:0:1:00:0:0:0:0:10"
DECK_IDS = {
    *("trice", "rb-table", "rules-20-10", "high-fives", "adjusted-counts", "epc", "match-score"),
    *("over-the-board", "contact-wastage", "my-positions", "checker-play"),
    *("endings", "pips-and-rolls", "holding-games"),
}


def in_a_process(*arguments, **environment):
    command = [sys.executable, "-X", "importtime", "-m", "lasttake_desktop", *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, env={**os.environ, **environment}, check=False
    )


def test_decks_lists_every_deck_and_makes_no_folder(lasttake, folder):
    decks = {line["deck"]: line for line in lasttake("decks", "--json")}
    assert set(decks) == DECK_IDS
    assert "trice.nine-rule" in decks["trice"]["skills"]
    assert not folder.path.exists()


@pytest.mark.parametrize(
    "deck", quick_for(["trice", "endings"], sorted(DECK_IDS - {"my-positions"}))
)
def test_cards_have_the_fixed_keys_and_follow_their_seed(lasttake, deck):
    cards = lasttake("cards", deck, "--count", 8, "--seed", 3, "--json")
    assert cards == lasttake("--json", "cards", deck, "--count", 8, "--seed", 3)
    assert len(cards) == 8
    for card in cards:
        assert {"deck", "skill", "quantity", "question", "answer", "steps", "slips"} <= set(card)
        pips = list(read_position(card["xgid"]).position.pips) if card["xgid"] else None
        assert card["pips"] == pips
        assert all(set(slip) == {"id", "answer", "explanation"} for slip in card["slips"])
    assert "Answer:" in lasttake("cards", deck, "--count", 1)


@pytest.mark.slow
def test_the_fixed_quantities_follow_from_the_pips(lasttake):
    def last_take(x):
        return x + x // 10 + 2 + (x in (69, 79, 89, 99)) if x > 60 else x + (x - 5) // 7

    rules = {
        "pip_count": lambda x, y: x,
        "last_take": lambda x, y: last_take(x),
        "doubling_point": lambda x, y: last_take(x) - 3,
        "redoubling_point": lambda x, y: last_take(x) - 2,
        "rb_statistic": lambda x, y: ((y - x + 4) ** 2 + abs(y - x + 4) / 7) / (x + y - 25),
    }
    checked = set()
    for deck in ("trice", "rb-table", "high-fives"):
        for card in lasttake("cards", deck, "--count", 24, "--seed", 1, "--json"):
            if rule := rules.get(card["quantity"]):
                assert card["answer"] == pytest.approx(rule(*card["pips"]), abs=0.001)
                checked.add(card["quantity"])
    assert checked == set(rules)


def test_an_unknown_or_empty_deck_names_the_cause(lasttake):
    assert "The decks are: trice" in lasttake("cards", "tryce", code=1)
    assert "no cards yet" in lasttake("cards", "my-positions", code=1)


def test_analyse_takes_an_xgid_that_starts_with_dashes(lasttake):
    (line,) = lasttake("analyse", "--json", PUBLISHED)
    assert (line["pips"], line["contact"], line["solver"]["exact"]) == ([75, 87], False, False)
    assert line["solver"]["win"] == pytest.approx(1 - 0.1795, abs=0.003)
    assert line["formulas"]["trice"]["figures"]["last_take"] == 84
    assert "Solver (estimated): Double, pass" in lasttake("analyse", "--", PUBLISHED)


def test_a_centred_2_cube_is_doubled_not_redoubled(lasttake):
    printed = lasttake("analyse", PUBLISHED.replace(":0:0:1:", ":1:0:1:", 1))
    assert "No double  Double, take  Double, pass" in printed


def test_analyse_says_plainly_that_contact_is_no_race(lasttake):
    (line,) = lasttake("analyse", "--json", "4HPwATDgc/ABMA")
    assert (line["pips"], line["contact"], line["solver"]) == ([167, 167], True, None)
    assert list(line["formulas"]) == ["high_fives"]
    assert "the engine" in line["note"]


def test_analyse_answers_every_reference_line_in_its_place(lasttake):
    expected = reference_lines("ids.jsonl")
    lines = lasttake("analyse", "--json", "--", *(each["text"] for each in expected), code=1)
    for line, wanted in zip(lines, expected, strict=True):
        keys = ("roller", "opponent", "cube", "owner", "away", "crawford")
        assert [line.get(key) for key in keys] == [wanted.get(key) for key in keys]
        assert ("error" in line) == ("roller" not in wanted)


def test_wastage_gives_keiths_figures_and_null_where_unknown(lasttake):
    two_v_back = "XGID=-bB-----------------------:0:0:1:00:0:0:0:0:10"
    hyper, full = lasttake("wastage", "--json", two_v_back, "4HPwATDgc/ABMA")
    assert hyper["immediate_hit"] == pytest.approx(1.95216, abs=2e-5)
    assert hyper["total"]["hit"] == pytest.approx(3.08619, abs=2e-5)
    assert full["total"] is None
    assert "1.95216" in lasttake("wastage", two_v_back)


def test_a_dry_run_gives_the_reference_races_and_stores_nothing(lasttake, folder):
    expected = reference_lines("matches/expected.jsonl")
    files = [reference_path("matches") / each["file"] for each in expected]
    lines = lasttake("import", "--dry-run", "--json", *files)
    assert [(a["games"], a["races"]) for a in lines] == [(b["games"], b["races"]) for b in expected]
    assert not folder.path.exists()


def test_import_goes_on_past_a_bad_file_and_remembers_the_player(lasttake, tmp_path):
    bad, good = lasttake("import", "--json", "--player", "hare", tmp_path / "no.mat", MATCH, code=1)
    assert (set(bad), good["games"]) == ({"file", "error"}, 1)
    again = lasttake("import", MATCH)
    assert "Added 0 positions" in again
    assert "Tortoise  " not in again
    assert lasttake("cards", "my-positions", "--json")[0]["deck"] == "my-positions"


def test_a_player_who_is_not_in_the_files_is_refused(lasttake):
    assert "only: Hare, Tortoise" in lasttake("import", "--player", "Fox", MATCH, code=1)


def test_self_test_stores_an_answer_for_each_deck_and_keeps_its_race_apart(lasttake, folder):
    done = in_a_process("--data-dir", folder.path, "self-test")
    assert (done.returncode, b"A race: played and stored" in done.stdout) == (0, True)
    (stats,) = lasttake("stats", "--json")
    assert (stats["reviews"], stats["races"]["races"]) == (len(DECK_IDS) - 1, 0)


@pytest.mark.parametrize("arguments", [["--version"], ["--help"], ["decks"], ["stats"]])
def test_light_commands_import_neither_qt_nor_numpy(folder, arguments):
    result = in_a_process("--data-dir", folder.path, *arguments)
    assert result.returncode == 0
    asks_qt_for_the_zone = sys.platform == "win32" and arguments == ["stats"]
    assert (b"PySide6" in result.stderr) == asks_qt_for_the_zone
    assert b"numpy." not in result.stderr


def test_a_terminal_without_our_signs_still_gets_readable_text():
    result = in_a_process("analyse", PUBLISHED, PYTHONIOENCODING="ascii")
    assert b"87 - 75" in result.stdout


def test_every_command_and_option_is_documented():
    manual = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")

    def words(parser):
        for action in parser._actions:
            yield from action.option_strings[-1:]
            for name, inner in (action.choices or {}).items():
                yield name
                yield from words(inner)

    assert [word for word in set(words(build_parser())) if word not in manual] == []


def test_cards_to_order(lasttake):
    wanted = ("--skill", "take", "--away", 5, 3, "--cube", 2, "--pips", 60, 80, "--json")
    cards = [read_position(line["xgid"]) for line in lasttake("cards", "over-the-board", *wanted)]
    assert {(each.score.away, each.cube, each.owner) for each in cards} == {((5, 3), 2, "roller")}
    assert len({each.position for each in cards if 60 <= each.position.pips[0] <= 80}) == 5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("trice --away 5 3", "None of these skills is set at that score"),
        ("trice --skill nothing", "has no skill “nothing”"),
        ("trice --cube 3", "not 3"),
        ("trice --pips 90 80", "at least 90 and at most 80"),
        ("trice --skill nine-rule --pips 72 76", "fits what was asked for"),
        ("over-the-board --away 2 2 --cube 8", "never reach 8"),
    ],
)
def test_cards_that_cannot_be_made_are_an_error_that_says_why(lasttake, arguments, cause):
    assert cause in lasttake("cards", *arguments.split(), code=1)


def test_analyse_by_score_and_by_pip(lasttake):
    (line,) = lasttake("analyse", "--by-score", 4, "--by-pip", "--json", PUBLISHED)
    assert line["take_point"] == pytest.approx(22, abs=0.5)
    cells = {tuple(cell["away"]): cell for cell in line["by_score"]}
    assert len(cells) == 9
    # GNU Backgammon's figures for the published score.
    published = cells[2, 4]["no_double"], cells[2, 4]["double_take"]
    assert published == pytest.approx((0.871, 1.054), abs=0.02)
    assert max(each["pips"][1] for each in line["by_pip"] if each["double_take"] < 1) == 84
    assert "a take until 84" in lasttake("analyse", "--by-score", 3, "--by-pip", PUBLISHED)


def test_plays_lists_every_legal_play_best_first(lasttake):
    reference = next(line for line in reference_lines("plays.jsonl") if line["kind"] == "bear-in")
    line, no_dice = lasttake("plays", "--json", reference["xgid"], PUBLISHED, code=1)
    assert (line["dice"], len(line["plays"])) == ([6, 3], len(reference["plays"]))
    (points, win), best = reference["plays"][0], line["plays"][0]
    assert (best["roller"], best["loss"]) == (list(side_on(*points)), 0)
    assert best["win"] == pytest.approx(win, abs=0.002)
    assert "no dice" in no_dice["error"]
    assert best["play"] in lasttake("plays", reference["xgid"])


def test_import_lists_each_decision_with_its_own_id(lasttake):
    (line,) = lasttake("import", "--json", MATCH)
    plays = [each for each in line["decisions"] if each["kind"] == "play"]
    assert {each["kind"] for each in line["decisions"]} == {"cube", "play"}
    (priced,) = lasttake("plays", "--json", plays[0]["xgid"])
    assert priced["plays"][0]["play"] == plays[0]["best"]
    assert "decisions" not in lasttake("import", "--dry-run", "--json", MATCH)[0]
