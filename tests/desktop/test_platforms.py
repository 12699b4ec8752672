"""What Windows and macOS need, as far as it can be seen from any system."""

import os
import subprocess
import sys
import time
from datetime import timedelta

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible

from lasttake_desktop import clock
from lasttake_desktop.drawing.board.widget import Board
from lasttake_desktop.drawing.pictures import Canvas
from lasttake_desktop.screens.study import feedback
from lasttake_desktop.shell import commands

_COPY_AND_QUIT = """
from PySide6.QtCore import QMimeData
from lasttake_desktop.app.application import application
app, content = application("offscreen"), QMimeData()
content.setData("image/svg+xml", b"<svg/>")
app.clipboard().setMimeData(content)
"""


def test_tab_reaches_every_control(qapp):
    assert qapp.styleHints().tabFocusBehavior() is Qt.TabFocusBehavior.TabFocusAllControls


def test_each_function_key_has_a_second_key_and_no_key_has_two_uses(qapp):
    entries = (entry for menu in commands.MENUS.values() for entry in menu)
    every = [entry for entry in entries if isinstance(entry, commands.Command)]
    assert all(len(command.keys) == 2 for command in every if command.key.startswith("F"))
    keys = [key.toString() for command in every for key in command.keys]
    assert len(keys) == len(set(keys))


def test_a_second_key_works_from_the_answer_field(player):
    player.practise("trice.last-take")
    card_page = player.window.page
    player.keys("Ctrl+R")
    assert player.window.page is not card_page


def test_a_verdict_is_announced_and_painted_widgets_have_roles(player, monkeypatch):
    said = []
    monkeypatch.setattr(feedback, "announce", lambda _, news: said.append(news))
    player.practise("endings.last-roll")
    player.answer()
    assert [news.startswith("✓  Correct") for news in said] == [True]
    page = player.window.page
    painted = (page.findChild(Board), page.findChild(Canvas))
    roles = {QAccessible.queryAccessibleInterface(widget).role() for widget in painted}
    assert roles == {QAccessible.Role.Graphic}


@pytest.mark.skipif(sys.platform != "linux", reason="Qt follows TZ only on Linux")
def test_without_tzset_a_change_of_zone_is_learnt_from_qt(monkeypatch):
    with monkeypatch.context() as travelling:
        travelling.delattr(time, "tzset")
        travelling.setenv("TZ", "JST-9")
        offset = clock.now().utcoffset()
    time.tzset()
    assert offset == timedelta(hours=9)


def test_quitting_with_a_drawing_on_the_clipboard_does_not_crash():
    done = subprocess.run([sys.executable, "-c", _COPY_AND_QUIT], env=os.environ, check=False)
    assert done.returncode == 0
