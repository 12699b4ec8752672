"""The analyser, and bringing positions and matches into the window."""

import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QMimeData, QPointF, QSizeF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QLabel, QWidget

from lasttake_core.backgammon.setup import BOTTOM, TOP, Setup
from lasttake_core.notation import read_position
from lasttake_desktop.app.window import SMALLEST, USUAL
from lasttake_desktop.drawing.board import geometry
from lasttake_desktop.drawing.pictures import TableView
from lasttake_desktop.screens.analyse.what_if import WhatIf
from lasttake_desktop.widgets import dialogs
from support.reference import reference_lines

MATCH = Path(__file__).parents[1] / "data" / "wild" / "control.mat"
PUBLISHED = "XGID=---BCED-A------b-abdcba---:0:0:1:00:0:0:0:0:10"
MARKUP = "<b>Hare</b>"


def paste(player, text):
    QGuiApplication.clipboard().setText(text)
    player.keys("Ctrl+V")


def drop(player, *paths):
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(path) for path in paths])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    player.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, content, *buttons))


def share(player, text):
    next(each for each in player.page.sharing.menu.actions() if each.text() == text).trigger()


def place_of(board, seat, point, height):
    centre = geometry.Geometry().checker(seat, point, height - 1)
    return geometry.fitted(QSizeF(board.size())).map(centre).toPoint()


def test_a_paste_anywhere_opens_the_analyser(player):
    paste(player, f"What about this?\n[code]{PUBLISHED}[/code]\nThanks")
    assert player.page.report.pips == (75, 92)
    assert "Double, pass" in player.sees()


@pytest.mark.slow
def test_every_reference_paste_gives_its_position_or_a_cause(player):
    player.keys("Ctrl+4")
    for line in reference_lines("ids.jsonl"):
        paste(player, line["text"])
        assert player.page.problem.isVisible() == ("roller" not in line), line
        if "roller" in line:
            position = player.page.report.situation.position
            assert [*position.roller, *position.opponent] == line["roller"] + line["opponent"]


def test_two_counts_get_a_typical_board_and_the_methods_fold_away(player):
    player.keys("Ctrl+4")
    player.type("50 v 58\n")
    assert player.page.report.situation.position.pips == (50, 58)
    assert "typical smooth board" in player.sees()
    assert "Outside its range" not in player.sees()
    player.click("▶  What each method says")
    assert "Outside its range. It is for long races" in player.sees()


def test_a_paste_opens_on_the_verdict_the_comparison_and_the_costs(player):
    paste(player, PUBLISHED)
    player.click("▶  What each method says")
    bar = player.page.scroller.verticalScrollBar()
    bar.setValue(bar.maximum())
    paste(player, "XGID=---BCED-A------a-abddba---:0:0:1:00:5:3:0:7:10")
    assert bar.value() == 0 < bar.maximum()
    assert re.search(r"Your opponent has 1[78].*%, and needs 18\.[56]% to take", player.sees())
    assert re.search(
        r"Not doubling loses .* a blunder.\nTaking loses 0\.0[456].* an error", player.sees()
    )


def test_pips_and_the_grid_by_keyboard(player, monkeypatch):
    monkeypatch.setattr(WhatIf, "longest", 4)
    paste(player, PUBLISHED)
    page = player.page
    player.keys("Alt+Down", "Alt+Down", "Alt+Shift+Up")
    assert page.report.pips == (76, 90)
    page.what_if.pips.setFocus()
    player.keys("Left", "Return")
    assert page.report.pips == (76, 89)
    player.keys("Tab", "Right", "Right", "Down", "Return")
    assert page.report.situation.score.away == (3, 4)
    # The grid and the chart above it agree.
    window = page.what_if.pips.accessibleName().lower()
    assert page.what_if.scores.subtitle == f"You 3-away against 4-away: {window}."
    player.keys("Ctrl+Z")
    assert page.report.situation.score is None


def test_the_grid_is_from_your_side_when_the_opponent_is_on_roll(player, monkeypatch):
    monkeypatch.setattr(WhatIf, "longest", 3)
    paste(player, PUBLISHED)
    roller = player.page.what_if.grid
    player.page._edit(Setup.of(read_position(PUBLISHED), TOP))
    player.settle()
    taker = player.page.what_if.grid
    assert (taker.truths[2, 3], taker.edges[2, 3]) == (roller.truths[3, 2], roller.edges[3, 2])
    assert taker.edges[2, 3] != taker.edges[3, 2]


def test_the_whole_grid_and_the_equities_show_without_scrolling_and_print(
    player, monkeypatch, tmp_path
):
    monkeypatch.setattr(WhatIf, "longest", 11)
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: tmp_path / "grid.pdf")
    paste(player, "XGID=---ABAA-------------bba---:0:0:1:00:2:4:0:7:10")
    page, view = player.page, player.page.scroller.viewport()
    grid, tables = page.what_if.grid, filter(QWidget.isVisible, page.findChildren(TableView))
    (equities,) = (each for each in tables if "Double, pass" in each.accessibleDescription())
    assert len(grid.edges) == 100
    for shown in (equities, page.what_if.scores):
        assert shown.mapTo(view, shown.rect().bottomLeft()).y() <= view.height()
    player.keys("Ctrl+P", "Return")
    text = "".join(PdfReader(tmp_path / "grid.pdf").pages[0].extract_text().split())
    assert "You11" + "".join("/".join(grid.edges[11, away].figures) for away in grid.span) in text


def test_a_pending_double_is_the_takers_problem_and_is_copied_as_one(player):
    paste(player, "XGID=--ABCDC-A-A----a-a-dcbbb--:0:0:-1:D:2:4:0:7:10")
    assert "Take: you have 38.3%, and need 21.7%" in player.sees()
    assert "Has doubled: Opponent" in player.page.board.accessibleDescription()
    share(player, "Copy XGID")
    assert ":1:D:4:2:" in QGuiApplication.clipboard().text()


def test_a_column_that_is_the_same_for_every_play_is_left_out(player):
    paste(player, "XGID=-E-D-E------A---------c---:0:0:1:53:0:0:0:0:10")
    header = player.page.plays.listing.headerItem()
    names = [header.text(column).replace("\n", " ") for column in range(header.columnCount())]
    assert names == ["Play", "Equity", "Loses", "Throws that get one off"]


def test_after_a_bad_paste_no_verdict_stands_until_it_is_asked_for(player):
    paste(player, PUBLISHED)
    paste(player, PUBLISHED[:20])
    assert ("No verdict" in player.sees(), "Double, pass" in player.sees()) == (True, False)
    assert not player.page.what_if.isVisible()
    assert not player.page.sharing.keep.isEnabled()
    player.click("Go back to that position")
    assert "Double, pass" in player.sees()


def test_an_ending_with_contact_gets_its_exact_wastage_but_no_race_formula(player):
    paste(player, "XGID=-b-----A------------------:0:0:1:00:0:0:0:0:10")
    assert [each.method.id for each in player.page.report.results] == ["high_fives"]
    assert player.page.board.scene.checkers == 3
    player.click("▶  Contact wastage")
    figures = player.page.wastage.figures
    assert (figures.immediate_block, figures.by_engine) == (43 / 36, False)
    assert "Play it out" not in player.sees()


def test_editing_by_mouse_and_keyboard_can_be_undone(player):
    paste(player, PUBLISHED)
    board, left = player.page.board, Qt.MouseButton.LeftButton
    QTest.mousePress(board, left, pos=place_of(board, BOTTOM, 8, 1))
    QTest.mouseMove(board, place_of(board, BOTTOM, 2, 1))
    QTest.mouseRelease(board, left, pos=place_of(board, BOTTOM, 2, 1))
    QTest.mouseClick(board, Qt.MouseButton.RightButton, pos=place_of(board, TOP, 10, 2))
    board.setFocus()
    player.type("0")
    seen = [player.page.report.pips]
    for key in ("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z"):
        player.keys(key)
        seen.append(player.page.report.pips)
    assert seen == [(69, 72), (69, 82), (69, 92), (75, 92), (69, 92)]


def test_two_digits_make_a_tall_stack(player):
    paste(player, "XGID=-A----------------------a-:0:0:1:00:0:0:0:0:10")
    player.page.board.setFocus()
    player.type("12")
    assert player.page.report.pips == (1 + 12 * 6, 1)


def test_counts_start_afresh_for_money(player):
    paste(player, "XGID=---BCED-A------a-abddba---:6:-1:1:00:5:3:0:7:10")
    player.page.state.length.setFocus()
    paste(player, "75 87")
    assert (player.page.setup.cube, player.page.setup.length) == (1, 0)
    paste(player, "167 167")
    assert "No smooth race has these counts" in player.sees()
    assert not player.page.state.length.isEnabled()


def test_turn_cube_and_score_go_into_the_copied_id(player):
    paste(player, PUBLISHED)
    state = player.page.state
    state.length.setValue(7)
    state.points[BOTTOM].setValue(5)
    QTest.keyClick(state.cube, Qt.Key.Key_Down)
    QTest.keyClick(state.on_roll, Qt.Key.Key_Down)
    player.settle()
    share(player, "Copy XGID")
    assert (
        QGuiApplication.clipboard().text() == "XGID=---ABCDBA-B------a-decb---:1:-1:1:00:0:5:0:7:10"
    )


def test_the_board_is_saved_as_png_and_svg(player, tmp_path, monkeypatch):
    monkeypatch.setattr(
        dialogs, "file_to_save", lambda _parent, _title, name, _kind: tmp_path / name
    )
    player.keys("Ctrl+4")
    share(player, "Save board as PNG…")
    share(player, "Save board as SVG…")
    assert QImage(str(tmp_path / "position.png")).width() == 1200
    assert "75 pips" in "".join(ElementTree.parse(tmp_path / "position.svg").getroot().itertext())


def test_a_card_opens_in_the_analyser_and_the_sitting_waits(player):
    card = player.practise("trice.take")
    player.keys("F4")
    assert player.page.report.situation == card.situation
    player.keys("Esc")
    assert player.page.card == card


def test_a_position_is_added_annotated_and_deleted(player, monkeypatch):
    monkeypatch.setattr(dialogs, "ask_text", lambda *_: MARKUP)
    monkeypatch.setattr(dialogs, "confirm", lambda *_: True)
    paste(player, PUBLISHED)
    player.click("Add to My positions")
    player.keys("Ctrl+5")
    player.page.note.setFocus()
    player.type("!")
    assert [each.note for each in player.collection.positions.all()] == [MARKUP]
    player.keys("Ctrl+1", "Ctrl+5")
    assert [each.note for each in player.collection.positions.all()] == [MARKUP + "!"]
    player.click("Delete")
    assert "Bring your own races" in player.sees()


def test_a_dropped_match_asks_who_you_are_once(player, tmp_path):
    text = MATCH.read_text(encoding="utf-8").replace("Hare", MARKUP)
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "match.txt").write_text(text, encoding="utf-8")
    (tmp_path / "in" / "empty.mat").touch()
    drop(player, tmp_path / "in")
    player.settle()
    assert "empty.mat" in player.page.problems.toPlainText()
    assert not player.page.add.isEnabled()
    player.keys("Space")
    found = len(player.page.kept)
    player.click("Add")
    assert len(player.collection.positions.all()) == found > 0
    (shown,) = (w for w in player.page.findChildren(QLabel) if MARKUP in w.text())
    assert shown.textFormat() == Qt.TextFormat.PlainText

    drop(player, tmp_path / "in")
    player.settle()
    player.keys("Return")
    assert f"Added 0 positions to My positions. {found} had been imported before." in player.sees()


def test_a_long_import_can_be_cancelled(player, tmp_path):
    copies = 50
    for copy in range(copies):
        shutil.copy(MATCH, tmp_path / f"{copy}.mat")
    drop(player, *tmp_path.glob("*.mat"))
    importing = player.page
    player.keys("Esc")
    assert len(importing.reports) < copies
    assert player.collection.positions.all() == []


def test_adding_a_position_again_shows_the_note_that_it_has(player, monkeypatch):
    shown = []
    monkeypatch.setattr(dialogs, "ask_text", lambda _, _prompt, text: shown.append(text) or "mine")
    paste(player, PUBLISHED)
    for _ in range(2):
        player.click("Add to My positions")
    assert shown == ["", "mine"]


def test_a_note_is_stored_at_a_pause_and_when_the_window_closes(launch, qtbot):
    with launch() as player:
        positions = player.collection.positions
        positions.add(read_position(PUBLISHED), "")
        player.keys("Ctrl+5")
        player.page.note.setFocus()
        player.type("Pass")
        qtbot.waitUntil(lambda: positions.all()[0].note == "Pass", timeout=60_000)
        player.type("!")
    with launch() as player:
        assert player.collection.positions.all()[0].note == "Pass!"


@pytest.mark.parametrize("size", [SMALLEST, USUAL])
@pytest.mark.parametrize(
    "stakes", ["1:1:1:D:0:0:3:0:3", "0:0:1:D:0:0:3:0:10", "0:0:1:D:2:3:0:7:10"]
)
def test_the_stakes_and_the_verdict_are_never_cut_short(player, size, stakes):
    player.window.resize(size)
    player.window.restyle()
    paste(player, f"XGID=--ABCDC---A-A--a-a-dcbbb--:{stakes}")
    player.settle()
    bar = player.page.state
    shown = [each for each in bar.findChildren(QWidget) if each.isVisible()]
    named = [each for each in shown if isinstance(each, (QLabel, QCheckBox))]
    assert named
    assert [each.text() for each in named if each.width() < each.sizeHint().width()] == []
    analysis = player.page.scroller
    assert analysis.widget().width() <= analysis.viewport().width()


def test_a_count_that_arrives_late_spoils_neither_typing_nor_undo(player):
    player.keys("Ctrl+4")
    screen = player.page
    player.keys("Alt+Up")
    screen._step_pips(TOP, 1)
    screen.undo()
    player.settle()
    assert (screen.bench.pips, screen.pips[TOP].value()) == ((75, 88), 88)
    screen._step_pips(BOTTOM, 1)
    screen.pips[TOP].selectAll()
    QTest.keyClicks(screen.pips[TOP], "8")
    player.settle()
    assert (screen.bench.pips, screen.pips[TOP].text()) == ((76, 88), "8")
