"""Decks, Settings, Progress and the window itself."""

from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QRawFont
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QScrollArea, QWidget

from lasttake_core.decks.catalogue import lesson_for
from lasttake_core.decks.curriculum import DECKS
from lasttake_desktop.app.window import SMALLEST
from lasttake_desktop.drawing.charts.progress import CalendarChart
from lasttake_desktop.shell import commands
from lasttake_desktop.widgets import dialogs, theme

ROOT = Path(__file__).parents[2]


def test_a_deck_is_switched_off_and_a_skill_suspended(player):
    player.keys("Ctrl+2", "Down")
    player.click("Study this deck")
    player.keys("Ctrl+1", "Ctrl+2", "Down", "Return")
    player.click("Suspend")
    player.keys("Ctrl+1")
    assert "A close race" in player.sees()
    assert "The even race" not in player.sees()
    assert "Last take in a long race" not in player.sees()


def test_a_reset_asks_first_and_makes_a_backup(player, folder, monkeypatch):
    player.keys("Ctrl+2", "Down")
    player.click("Learn now")
    player.finish_sitting()
    player.keys("Return")
    for agreed in (False, True):
        assert player.learner.schedules
        monkeypatch.setattr(dialogs, "confirm", lambda *_, answer=agreed: answer)
        player.click("Reset deck")
    assert player.learner.schedules == {}
    assert len(list(folder.backups.glob("*before-reset.db"))) == 1


def test_a_lesson_opens_from_the_list_of_skills(player):
    player.keys("Ctrl+2", "Down", "Return", "Down", "Return")
    assert "The 9 Rule" in player.sees()
    assert "Example" in player.sees()


def test_settings_take_effect_at_once_and_are_kept(launch):
    with launch() as player:
        player.keys("Ctrl+,", "Up")
        for name, key in (("theme", Qt.Key.Key_End), ("home_on_left", Qt.Key.Key_Down)):
            QTest.keyClick(player.page.controls[name], key)
        player.click("Point numbers")
        assert theme.colours().dark
    with launch() as player:
        assert "about 11 min" in player.sees() or "about 12 min" in player.sees()
        player.practise("trice.last-take")
        scene = player.page.frame.display.board.scene
        assert (theme.colours().dark, scene.home_on_left, scene.numbered_for) == (True, True, None)


def test_the_window_remembers_its_size(launch):
    with launch() as player:
        player.window.setMinimumSize(100, 100)
        player.window.resize(700, 555)
        player.window.close()
    with launch(size=None) as player:
        assert player.window.height() == 555


def test_progress_is_read_by_keyboard_and_leads_to_practice(player):
    card = player.practise("trice.last-take")
    player.type(f"{card.answer.value - 2:.0f}\n")
    player.keys("Ctrl+6")
    assert "You forgot to add 2" in player.sees()
    calendar = player.page.findChild(CalendarChart)
    calendar.setFocus()
    assert calendar.subtitle == "Mon 1 Mar 2027: 1 answer"
    player.keys("Left")
    assert calendar.subtitle == "Mon 22 Feb 2027: 0 answers"
    player.click("Practise")
    assert player.page.card.skill == "trice.last-take"


def test_a_past_answer_reopens_as_it_was_asked(player):
    card = player.practise("rules-20-10.twenty")
    player.type("63½\n")
    player.keys("Ctrl+6")
    player.click("Past answers")
    player.page.history.listing.setFocus()
    player.keys("Return")
    assert player.page.card == card
    assert "You said 63.5%" in player.sees()


@pytest.mark.parametrize("section", commands.SECTIONS)
def test_each_screen_fits_the_smallest_window_and_names_its_controls(player, section):
    player.window.resize(SMALLEST)
    player.window.restyle()
    player.window.open_section(section)
    player.settle()
    needed = player.window.centralWidget().minimumSizeHint()
    assert needed.width() <= SMALLEST.width()
    assert needed.height() <= SMALLEST.height() - player.window.menuBar().height()
    for area in player.page.findChildren(QScrollArea):
        assert area.widget().width() <= area.viewport().width()
    for widget in player.page.findChildren(QWidget):
        if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            text = widget.text() if isinstance(widget, QAbstractButton) else ""
            assert text or widget.accessibleName() or widget.parent().accessibleName(), widget


def test_one_key_lists_every_shortcut_and_the_reference_has_them_too(player):
    player.keys("F1")
    listed = {row[1] for row in player.page.lesson.blocks[0].rows}
    reference = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    for menu in commands.MENUS.values():
        for command in filter(lambda each: getattr(each, "key", ""), menu):
            assert command.every_key_name in listed
            assert command.key in reference


@pytest.mark.slow
def test_the_typeface_has_every_sign_that_cards_and_lessons_use(qapp):
    font = QRawFont.fromFont(theme.font(12))
    text = "".join(repr(lesson_for(skill)) for deck in DECKS for skill in deck.skills)
    assert [sign for sign in set(text) if not font.supportsCharacter(ord(sign))] == []
