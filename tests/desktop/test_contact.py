"""Positions with contact, in the window and on the command line, with the engine and without."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QGuiApplication

from lasttake_core import engine
from lasttake_core.decks.courses import CONTACT
from lasttake_core.feedback.answer_key import answer_key
from lasttake_core.notation import read_position
from lasttake_core.notation.paste import read_posed
from lasttake_core.worker import Worker
from lasttake_desktop.app.self_test import opened_window
from lasttake_desktop.screens.study.screen import Phase
from support.engine import CLOSE_TAKE, FAULTS, engine_pid, needs_engine, stand_in, uninstall_engine
from support.player import Player
from support.reference import reference_path

MATCH = Path(__file__).parents[1] / "fixtures" / "holding-game.mat"
RACE = "XGID=---BCED-A------a-abddba---:0:0:1:00:0:0:0:0:10"
# On the bar, with 4-1 to play and a blot to hit.
ENTERING = "XGID=----a-E-C---dE---c-e-a-aAA:0:0:1:41:0:0:0:0:10"
OPENING_31 = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


def paste(player, text):
    QGuiApplication.clipboard().setText(text)
    player.keys("Ctrl+V")


@pytest.fixture
def own_worker(qtbot, folder, clock):
    """A window whose worker, and so whose engine, is not shared."""
    with opened_window(folder, clock, seed=1, worker=Worker()) as window:
        yield Player(qtbot, window)


@pytest.fixture
def no_engine(monkeypatch):
    monkeypatch.setitem(sys.modules, "bgsage", None)
    engine.why_absent.cache_clear()
    yield
    engine.why_absent.cache_clear()


@needs_engine
def test_analyse_gives_the_engines_verdict_and_our_rule(lasttake):
    held, race = lasttake("--json", "analyse", CLOSE_TAKE, RACE)
    assert (held["solver"], race["engine"], held["take_point"]) == (None, None, None)
    assert held["engine"]["no_double"] < held["engine"]["double_take"] < 1
    assert held["formulas"]["holding"]["cube_action"] == "Double, take"
    assert "holding" not in race["formulas"]
    assert (held["pips"], held["lead"], held["lead_percent"]) == ([92, 124], 32, 34.8)
    text = lasttake("analyse", CLOSE_TAKE)
    assert "Engine (estimated): Double, take" in text
    assert "The roller leads by 32 pips, which is 35% of their count." in text


@needs_engine
def test_plays_and_wastage_answer_with_contact(lasttake):
    (roll,) = lasttake("--json", "plays", OPENING_31)
    assert roll["plays"][0]["play"] == "8/5 6/5"
    assert "estimate" in roll["note"]
    (quick,) = lasttake("--json", "wastage", OPENING_31)
    assert quick["immediate_hit"] > 0
    assert quick["total"] is None
    (whole,) = lasttake("--json", "wastage", "--play-out", "--games", 36, OPENING_31)
    assert whole["games"] == 36
    assert whole["total"]["hit"] > whole["margin"]["hit"] > 0


@needs_engine
def test_an_import_judges_a_holding_game_apart_from_the_race_pr(lasttake):
    (line,) = lasttake("--json", "import", "--player", "Tortoise", MATCH)
    assert line["decisions"] == line["races"] == []
    double, drop = line["contact_decisions"]
    # The race is all but level, at 145 to 148.
    assert (double["played"], double["best"], drop["played"]) == ("Double", "No double", "Pass")
    assert drop["cost"] > 0.5
    assert lasttake("--json", "stats")[0]["real_matches"] == []
    text = lasttake("import", MATCH)
    assert "There was no race decision to rate." in text
    assert "which the race PR leaves out, 1 cube decision lost" in text
    (card,) = lasttake("--json", "cards", "my-positions", "--count", 1, "--seed", 1)
    assert (card["answer"], card["solver"]) == ("Take", None)
    assert card["engine"]["win"] < 0.7


@needs_engine
def test_the_analyser_shows_a_holding_game_with_its_wastage_folded_away(player):
    paste(player, CLOSE_TAKE)
    page, seen = player.page, player.sees()
    assert "Double, take" in seen
    assert "You lead by 32 pips, which is 35% of your count." in seen
    assert "an estimate by the engine" in seen
    assert (92, 124) in [each.pips for each in page.what_if.pips.counts]
    assert "This chart moves only spare checkers" in seen
    assert page.wastage.figures is None
    assert not page.sharing.play.isEnabled()
    player.keys("Alt+Down")
    assert page.report.pips == (92, 123)
    player.click("▶  Contact wastage")
    assert page.wastage.figures.by_engine
    assert page.wastage.figures.total is None


@needs_engine
def test_playing_out_shows_its_progress_and_can_be_stopped(player, qtbot):
    paste(player, CLOSE_TAKE)
    player.click("▶  Contact wastage")
    fold = player.page.wastage
    fold.play_out.click()
    qtbot.waitUntil(lambda: fold.meter.value() > 0, timeout=60_000)
    player.click("Stop")
    assert fold.figures.total is None
    assert "Play it out for the totals" in player.sees()


@needs_engine
def test_a_roll_with_contact_is_saved_joined_to_a_set_and_played_on_the_board(player):
    positions = player.collection.positions
    situation, roll, _ = read_posed(ENTERING)
    positions.add(situation, "", roll)
    chosen = player.collection.sets.create("Tuesday", positions.all())
    player.context.start_sitting.emit(player.collection.sets.drill(chosen))
    player.settle()
    board = player.page.frame.display.board
    player.type("13/9 6/5\n")
    assert "You must enter from the bar first." in player.sees()
    player.keys("Up")
    assert board.scene.setup.sides[1][24] == 1
    player.keys("Up")
    player.type("\n")
    assert player.page.phase is Phase.FEEDBACK
    assert player.page.sitting.answered[0].verdict.main.given.startswith("bar/21*")
    assert "an estimate by the engine" in player.sees()


@needs_engine
@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
def test_an_engine_killed_in_mid_card_loses_nothing(own_worker, qtbot):
    player, worker = own_worker, own_worker.context.worker
    pid = worker.call(engine_pid)
    # Stopped, it cannot finish the card before it is killed.
    os.kill(pid, signal.SIGSTOP)
    player.context.practise([player.collection.catalogue.skills["holding-games.action"]])
    qtbot.wait(300)
    assert player.page.phase is Phase.PREPARING
    os.kill(pid, signal.SIGKILL)
    player.settle()
    os.kill(worker.call(engine_pid), signal.SIGKILL)
    for _ in range(2):
        player.answer()
        player.keys("Return")
    assert [each.correct for each in player.collection.latest_answers(5)] == [True, True]


def test_without_the_engine_the_window_says_why_and_the_rest_works(own_worker):
    player, skills = own_worker, own_worker.collection.catalogue.skills
    player.context.worker.call(uninstall_engine)
    paste(player, CLOSE_TAKE)
    assert "need the engine, Open Sage, which is not installed" in player.sees()
    player.click("▶  What each method says")
    assert "Holding rule (ours)" in player.sees()
    paste(player, RACE)
    assert "Double, pass" in player.sees()
    player.context.practise([skills["holding-games.plan"], skills["trice.take"]])
    player.settle()
    player.finish_sitting()
    assert {each.skill for each in player.collection.latest_answers(20)} == {"trice.take"}


def test_without_the_engine_no_study_or_final_waits_for_it(no_engine, collection, learner):
    collection.switch_course(CONTACT, True)
    collection.positions.add(read_position(CLOSE_TAKE), "")
    collection.positions.add(read_position(RACE), "")
    own = learner.catalogue.decks["my-positions"].skills
    assert [each.title for each in own if learner.is_active(each)] == ["75 v 87, money"]
    decks = {each.deck for each in learner.syllabus()}
    assert "contact-wastage" in decks
    assert "holding-games" not in decks
    assert {each.skill.deck for each in collection.final(CONTACT).waiting} == {"contact-wastage"}


def test_without_the_engine_each_command_says_why(no_engine, lasttake, tmp_path):
    why = "need the engine"
    (held,) = lasttake("--json", "analyse", CLOSE_TAKE)
    assert held["engine"] is None
    assert why in held["note"]
    assert held["formulas"]["holding"]["cube_action"] == "Double, take"
    (figures,) = lasttake("--json", "wastage", CLOSE_TAKE)
    assert figures["immediate_hit"] is None
    assert why in figures["note"]
    assert why in lasttake("plays", OPENING_31, code=1)
    assert why in lasttake("cards", "holding-games", code=1)
    held, race = lasttake("--json", "import", MATCH, reference_path("wild/control.mat"))
    assert why in held["warnings"][0]
    assert race["decisions"]
    assert why in lasttake("export", "anki", tmp_path / "all.apkg", "--count", 1)


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
def test_an_engine_that_cannot_run_fails_no_self_test(fault, tmp_path):
    environment = {**os.environ, "PYTHONPATH": str(stand_in(tmp_path, fault))}
    command = [sys.executable, "-m", "lasttake_desktop", "--data-dir", tmp_path / "data", "--json"]
    printed = subprocess.check_output([*command, "self-test"], env=environment, timeout=300)
    (left_out,) = (line for line in map(json.loads, printed.splitlines()) if not line["stored"])
    assert left_out["deck"] == "holding-games"
    assert FAULTS[fault][1] in left_out["note"]


def test_a_final_can_be_passed_when_the_engine_fails_in_the_middle(own_worker):
    player = own_worker
    player.context.worker.call(uninstall_engine)
    player.context.take_final(CONTACT)
    player.settle()
    player.finish_sitting()
    assert player.collection.course_status(CONTACT).passed_on


@needs_engine
def test_a_roll_that_cannot_be_played_and_an_answer_key_say_what_they_are(collection):
    situation, roll, _ = read_posed("XGID=aBBBCCC--------------ccbc-:0:0:-1:65:0:0:0:0:10")
    collection.positions.add(situation, "", roll)
    (card,) = collection.sets.cards(collection.sets.create("One", collection.positions.all()))()
    assert card.question.startswith("There is nothing to decide with 6-5")
    assert "an estimate by the engine" in answer_key(card, ()).costs
