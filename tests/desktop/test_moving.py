"""Moving checkers on a card, in the analyser and in a race, by mouse and by keyboard."""

from functools import partial

import pytest
from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from lasttake_core.backgammon.moves import Roll
from lasttake_core.backgammon.setup import BOTTOM
from lasttake_core.decks.checker_play.cards import play_card
from lasttake_core.notation.xgid import xgid_of
from lasttake_core.position import Position, Situation, side_on
from lasttake_core.solver import price_plays
from lasttake_desktop.drawing.board import geometry
from lasttake_desktop.screens.race.screen import RaceScreen
from lasttake_desktop.screens.study.screen import Phase
from lasttake_desktop.widgets import dialogs
from support.cards import made_up_skill, this_card
from support.racing import decide, until_asked

ENDING, ROLL = Situation(Position(side_on(6, 5, 3), side_on(6, 6))), Roll(6, 1)
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(RaceScreen, "pause_ms", 0)


@pytest.fixture
def board(player):
    card = play_card(ENDING, ROLL, price_plays(ENDING, ROLL))
    player.context.practise([made_up_skill("trice.a-play", partial(this_card, card))])
    player.settle()
    return player.page.frame.display.board


def at(board, where):
    """A point of yours, or a place in the board's own units."""
    centre = board.places.resting(BOTTOM, where, 0) if isinstance(where, int) else where
    return geometry.fitted(QSizeF(board.size())).map(centre).toPoint()


def drag(board, start, end):
    QTest.mousePress(board, LEFT, pos=at(board, start))
    QTest.mouseMove(board, at(board, end))
    QTest.mouseRelease(board, LEFT, pos=at(board, end))


def test_a_play_by_mouse(player, board):
    drag(board, 5, 2)
    assert "5/2 is 3 pips" in player.sees()
    QTest.mouseClick(board, LEFT, pos=at(board, board.places.dice(2)[0].center()))
    QTest.mouseClick(board, LEFT, pos=at(board, 5))
    assert (board.moving.side, board.scene.lifted) == (side_on(6, 4, 3), ((BOTTOM, 4),))
    player.click("Take back")
    QTest.mouseClick(board, LEFT, pos=at(board, 3))
    drag(board, 6, 0)
    player.click("Answer")
    assert "Correct: 6/off 3/2" in player.sees()


def test_a_play_by_keys_alone_and_without_gliding(player, board):
    board.glides = False
    player.keys("Up")
    assert (board.moving.side, board.scene.lifted) == (side_on(5, 3), ())
    player.keys("Return")
    assert "a 1 still to play" in player.sees()
    player.keys("Up", "Down", "Right", "Up", "Return")
    assert "Correct: 6/off 3/2" in player.sees()


def test_an_illegal_play_is_explained_and_not_marked(player, board):
    player.type("5/off 3/2\n")
    assert "cannot take a checker off the 5 point" in player.sees()
    assert (player.page.phase, player.collection.latest_answers(1)) == (Phase.QUESTION, [])


def test_a_typed_move_may_follow_one_made_on_the_board(player, board):
    player.keys("Up")
    player.type("5/4\n")
    assert "You said “6/off 5/4”" in player.sees()
    assert (len(board.scene.marks), board.moving) == (4, None)


def test_the_analyser_keeps_the_dice_ranks_the_plays_and_finds_one_made_on_its_board(player):
    QGuiApplication.clipboard().setText(xgid_of(ENDING, ROLL))
    player.keys("Ctrl+V")
    page = player.page
    assert "6-1:  6/off 3/2" in player.sees()
    drag(page.mover, 5, 4)
    drag(page.mover, 6, 0)
    assert str(page.plays.listing.value) == "6/off 5/4"
    page.state.dice.setFocus()
    player.keys("Home")
    assert (page.board.isVisible(), page.report.plays) == (True, ())


def start(player, **settings):
    player.collection.change_settings(**settings)
    player.keys("Ctrl+3", "Ctrl+Tab", "Ctrl+Tab", "Return")
    until_asked(player)


def test_a_whole_race_by_keyboard_with_a_silent_tutor(player):
    start(player, tutor=False)
    assert not player.page.board.scene.show_pips
    player.keys("Ctrl+K")
    assert player.page.board.scene.show_pips
    while until_asked(player):
        assert "tutor" not in player.sees()
        decide(player, well=player.page.record.game.setup.roll is None)
    review = player.page
    assert review.review.cube.lost == 0 < review.review.plays.lost
    review.chart.setFocus()
    player.keys("Home", "Return")
    assert review.shown == review.chart.entries[0]
    player.click("Make")
    assert len(player.collection.positions.all()) == review.errors.topLevelItemCount() > 0
    player.keys("Esc", "Ctrl+6")
    assert f"{review.review.plays}\nchecker PR" in player.sees()


def test_up_moves_a_checker_even_after_a_typed_play_is_refused(player):
    player.window.analyse_text("XGID=---BCED-A------a-abddba---:0:0:1:62:0:0:0:0:10")
    player.settle()
    player.click("Play it")
    until_asked(player)
    player.type("24/18\n")
    player.keys("Up")
    assert player.window.focusWidget().text() == "8/2"


def test_the_tutor_stops_at_an_early_double_and_the_race_ends_at_once(player, monkeypatch):
    answers = [True, False]
    monkeypatch.setattr(dialogs, "confirm", lambda *_: answers.pop())
    start(player, cube_only=True)
    player.keys("D")
    assert "“Double”. That is a blunder" in player.sees()
    player.keys("T")
    player.click("End it at once")
    assert until_asked(player)
    player.click("End it at once")
    assert not until_asked(player)
    assert (player.page.review.cube.decisions, player.page.review.plays.decisions) == (1, 0)
    assert "The solver played both sides from there" in player.sees()
    assert ("equity lost by your decisions" in player.sees(), "PR" in player.sees()) == (
        True,
        False,
    )


def test_the_tutor_explains_and_waits_through_the_analyser_and_a_quit(launch):
    with launch() as player:
        player.window.analyse_text("XGID=--ABCDC-A-A----a-a-dcbbb--:0:0:-1:D:2:4:0:7:10")
        player.settle()
        player.click("Play it")
        player.keys("P")
        assert "You have 38.3%, and need 21.7%." in player.sees()
        player.keys("F4")
        assert "Take: you have 38.3%" in player.sees()
        player.keys("Esc")
        assert "Your method: the Rules of 20 and 10" in player.sees()
    with launch() as player:
        start(player)
        assert "Try again [T]" in player.sees()
        player.keys("Return")
        assert (player.page.review.outcome, player.page.review.decisions) == ("You lost 1 point", 1)
        player.keys("E")
        assert "You have 38.3%, and need 21.7%." in player.sees()
        player.keys("T", "1", "Return")
        assert "Correct: Take" in player.sees()
        player.keys("R")
        assert "this decision is not marked" in player.sees()
        player.keys("T")
        until_asked(player)
        assert (player.page.record.game.setup.cube, player.collection.races.totals().races) == (
            2,
            1,
        )


def test_the_last_board_of_a_race_names_its_winner_and_nobody_on_roll(player):
    player.window.analyse_text("XGID=-A---------------------bb-:0:0:1:21:0:0:0:0:10")
    player.settle()
    player.click("Play it")
    assert not until_asked(player)
    spoken = player.page.frame.display.board.accessibleDescription()
    assert ("Winner: You" in spoken, "On roll" in spoken) == (True, False)


def test_a_race_from_the_analyser_survives_a_quit(launch):
    with launch() as player:
        player.window.analyse_text("70 72")
        player.settle()
        player.click("Play it")
        until_asked(player)
        player.keys("Return")
        until_asked(player)
        left = player.page.record
        assert left.game.situation.position.pips == (70, 72)
    with launch() as player:
        start(player)
        assert player.page.record == left


@pytest.mark.parametrize("arrow", ["Up", "Down", "Left", "Right"])
def test_enter_after_the_arrows_of_a_move_rolls_as_the_screen_says(player, arrow):
    player.window.analyse_text("70 72")
    player.settle()
    player.click("Play it")
    until_asked(player)
    player.keys("Tab")
    assert "Roll [Enter]" not in player.sees()
    player.keys("Shift+Tab", arrow, arrow)
    assert "Roll [Enter]" in player.sees()
    player.keys("Return")
    until_asked(player)
    assert player.page.record.entries[0].marked.chosen == "no-double"


def test_the_analysers_switch_for_beavers_goes_into_the_race(player):
    player.window.analyse_text("XGID=--ABCDC---A-A--a-a-dcbbb--:0:0:1:00:0:0:0:0:10")
    player.settle()
    assert "beaver" not in player.sees()
    player.click("Beavers")
    assert "No double, beaver" in player.sees()
    player.collection.change_settings(tutor=False)
    player.click("Play it")
    until_asked(player)
    player.keys("D")
    until_asked(player)
    assert "Your opponent beavered to 4." in player.sees()


def test_a_money_race_has_beavers_if_they_are_switched_on(player):
    start(player, beavers=True)
    assert player.page.record.game.situation.beavers
