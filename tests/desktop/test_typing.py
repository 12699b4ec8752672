"""What is typed counts once, and as it was typed."""

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lasttake_desktop.screens.study.screen import Phase
from lasttake_desktop.widgets import dialogs
from lasttake_desktop.widgets.controls import Stepper

ENTER, SPACE, SEVEN = (Qt.Key.Key_Return, "\r"), (Qt.Key.Key_Space, " "), (Qt.Key.Key_7, "7")
PRESS, RELEASE = QKeyEvent.Type.KeyPress, QKeyEvent.Type.KeyRelease


def send(kind, key, at):
    code, text = key
    event = QKeyEvent(kind, code, Qt.KeyboardModifier.NoModifier, 36, 0, 0, text)
    event.setTimestamp(at)
    QApplication.sendEvent(QApplication.focusWindow(), event)


def tap(key, at):
    send(PRESS, key, at)
    send(RELEASE, key, at + 40)


def repeat(player, key, times):
    """As a busy X11 machine reports a held key: released, and pressed afresh at the same moment."""
    for at in times:
        send(RELEASE, key, at)
        send(PRESS, key, at)
        player.settle()


def hold(player, key, at):
    send(PRESS, key, at)
    repeat(player, key, range(at + 500, at + 660, 40))
    send(RELEASE, key, at + 700)


def test_a_held_key_acts_once_even_when_its_repeats_look_fresh(player):
    player.practise("trice.last-take")
    hold(player, SEVEN, 1000)
    tap(SEVEN, 1730)
    hold(player, ENTER, 2000)
    assert player.page.phase is Phase.FEEDBACK
    assert [each.verdict.main.given for each in player.page.sitting.answered] == ["77"]
    hold(player, SPACE, 3000)
    assert player.page.phase is Phase.QUESTION
    assert player.window.focusWidget().text() == ""


def test_the_key_that_opened_a_dialog_does_not_close_it(player, qtbot):
    still_open = []

    def keep_holding():
        box = QApplication.activeModalWidget()
        qtbot.waitUntil(box.isActiveWindow)
        repeat(player, ENTER, (500, 540))
        still_open.append(box.isVisible())
        send(PRESS, ENTER, 2000)

    QTimer.singleShot(0, keep_holding)
    dialogs.tell(player.window, "Read this.")
    assert still_open == [True]


def test_an_answer_that_could_be_misread_gets_a_hint_and_is_not_marked(player):
    player.practise("trice.last-take")
    for text, hint in (("72 5", "a space inside"), ("1,000", "thousands"), ("7²", "one number")):
        player.type(f"{text}\n")
        assert hint in player.sees()
        assert player.window.focusWidget().text() == text
    assert player.page.sitting.answered == []


def test_the_analyser_does_not_part_two_counts_at_a_decimal_comma(player):
    player.keys("Ctrl+4")
    shown = player.page.bench
    for text in ("72,5", "75,87"):
        player.type(f"{text}\n")
        assert f"put a space between them: {text.replace(',', ' ')}" in player.sees()
        assert player.page.bench is shown
    player.type("72, 85\n")
    assert player.page.report.pips == (72, 85)


@pytest.mark.parametrize("section", ["settings", "analyse"])
def test_every_number_field_refuses_what_is_not_one_of_its_values(player, section):
    player.window.open_section(section)
    if section == "analyse":
        # For money, the scores cannot be changed.
        player.window.analyse_text("75 87 at 5-3 to 7")
    steppers = player.page.findChildren(Stepper)
    assert steppers
    for stepper in steppers:
        for text, leave in (("1,5", "Return"), ("1.5", "Tab"), ("1 5", "Return"), ("-5", "Tab")):
            for typed in (text, "5000"):
                before = stepper.value()
                player.window.toast.hide()
                stepper.setFocus()
                stepper.selectAll()
                QTest.keyClicks(stepper, typed)
                player.keys(leave, settle=False)
                assert stepper.value() == before
                assert f"{stepper.accessibleName()}: not changed" in player.sees()


def test_a_typed_setting_is_saved(player):
    player.keys("Ctrl+,")
    player.page.controls["minutes"].selectAll()
    player.type("35\n")
    assert player.collection.settings.minutes == 35
