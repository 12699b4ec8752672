"""Importing files in the window, and browsing what they leave."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QLabel, QPushButton

from lasttake_core.collection.saved_positions import SortKey
from lasttake_core.worker import WorkerError
from lasttake_desktop.widgets import dialogs

WILD = Path(__file__).parents[1] / "data" / "wild"


def imported(player, qtbot, *paths):
    player.window.import_paths(list(paths))
    page = player.window.page
    qtbot.waitUntil(lambda: page.finished, timeout=60_000)
    return page


def titles(listing):
    return [listing.topLevelItem(row).text(0) for row in range(listing.topLevelItemCount())]


def test_several_names_are_ticked_at_once_and_reported_on_together(player, qtbot, tmp_path):
    text = (WILD / "control.mat").read_text()
    (tmp_path / "a.mat").write_text(text)
    (tmp_path / "b.mat").write_text(text.replace("Hare", "Jack").replace("8/5 7/6", "8/5 8/7"))
    page = imported(player, qtbot, tmp_path / "a.mat", tmp_path / "b.mat")
    assert not page.add.isEnabled()
    player.keys("Down", "Space", "Down", "Space")
    assert page.player.value == ("Hare", "Jack")
    labels = [each.text() for each in page.findChildren(QLabel)]
    assert "Your errors come to 2 missed doubles." in labels
    page.add.click()
    assert page.collection.settings.player_names == ("Hare", "Jack")


def test_a_folder_of_positions_becomes_cards_in_one_step(player, qtbot, tmp_path):
    (folder := tmp_path / "positions").mkdir()
    for name in ("race-position.xgp", "snowie-position.txt", "xg-text-export.txt"):
        (folder / name).write_bytes((WILD / name).read_bytes())
    page = imported(player, qtbot, folder)
    collection = page.collection
    player.keys("Return")
    saved = {each.title for each in collection.positions.all()}
    assert saved == {"75 v 87, money", "75 v 87, 5-away 5-away"}


def test_saved_positions_show_the_best_action_and_are_searched_and_sorted(player, qtbot):
    page = imported(player, qtbot, WILD / "control.mat", WILD / "race-position.xgp")
    page.player.pick({"Hare"})
    page.add.click()
    player.window.open_section("positions")
    screen = player.window.page
    screen.order.pick(SortKey.LENGTH)
    screen.search.setText("V")
    assert titles(screen.listing)[0] == "75 v 87, money"
    screen.search.setText("no DOUBLE  tortoise")
    (title,) = titles(screen.listing)
    row = screen.listing.topLevelItem(0)
    assert (title[:9], row.text(1), row.text(2)) == ("101 v 122", "No double", "Double, pass")
    screen.search.setText("nothing like it")
    assert not screen.delete.isEnabled()


def test_opponents_errors_are_drilled_and_not_saved(player, qtbot):
    page = imported(player, qtbot, WILD / "control.mat")
    page.player.pick({"Tortoise"})
    collection = page.collection
    page.drill.click()
    qtbot.waitUntil(lambda: player.window.page.card is not None)
    card = player.window.page.card
    assert (card.pips, card.remarks[0]) == (
        (101, 122),
        "This is from your matches, where the choice was “No double”.",
    )
    player.answer()
    assert not any(each.title.startswith("101 v 122") for each in collection.positions.all())
    assert collection.progress().reviews == 1


def test_a_match_is_rated_once_under_its_own_date(player, qtbot, tmp_path):
    dated = '; [EventDate "2026.03.09"]\n' + (WILD / "control.mat").read_text()
    (tmp_path / "dated.mat").write_text(dated)
    for path in (tmp_path / "dated.mat", WILD / "opengammon.ogxm"):
        page = imported(player, qtbot, path)
        page.player.pick({"Hare"})
        collection = page.collection
        page.add.click()
    (month,) = collection.progress().real_matches
    assert (str(month.month), month.matches, month.studying) == ("2026-03-01", 1, False)
    assert month.pr * month.decisions / 500 > 0.02
    collection.change_settings(player_names=())
    assert collection.progress().real_matches == []


def test_a_remembered_folders_new_matches_are_offered_once_at_launch(launch, qtbot, tmp_path):
    (folder := tmp_path / "matches").mkdir()
    shutil.copy(WILD / "control.mat", folder)
    with launch() as player:
        imported(player, qtbot, folder).remember.click()
        player.window.close_page()
    shutil.copy(WILD / "illegal-play.txt", folder)
    with launch() as player:
        today = player.window.page

        def offer():
            return [each for each in today.findChildren(QPushButton) if each.text() == "Import"]

        qtbot.waitUntil(lambda: bool(offer()))
        offer()[0].click()
        page = player.window.page
        qtbot.waitUntil(lambda: page.finished, timeout=60_000)
        assert [report.name for report in page.reports] == ["illegal-play.txt"]
        assert page.collection.positions.new_matches()().paths == ()
        player.window.close_page()
        player.window.open_section("settings")
        assert f"offered from {folder}" in player.sees()
        player.click("Stop")
        assert "offered from" not in player.sees()
        assert player.collection.settings.match_folder == ""


@pytest.mark.parametrize(
    ("answer", "errors"), [("Yes, judge the cube", "come to 1 missed"), (None, "made no error.")]
)
def test_a_possibly_cubeless_match_is_asked_about_once(
    player, qtbot, tmp_path, monkeypatch, answer, errors
):
    asked = []
    monkeypatch.setattr(dialogs, "choose", lambda _, text, *a, **k: asked.append(text) or answer)
    text = (WILD / "heading-repeated-in-move-1.mat").read_text().split("  7)")[0]
    (tmp_path / "a.mat").write_text(text)
    (tmp_path / "b.mat").write_text(text.replace("Hare", "Jack").replace("8/5 7/6", "8/5 8/7"))
    player.collection.change_settings(player_names=("Hare",))
    imported(player, qtbot, tmp_path / "a.mat", tmp_path / "b.mat")
    (question,) = asked
    assert "a.mat and b.mat" in question
    assert errors in player.sees()


def test_a_file_that_the_worker_cannot_get_through_is_named(player, monkeypatch):
    def fail(*_):
        raise WorkerError("It keeps stopping.")

    monkeypatch.setattr(player.context.worker, "call", fail)
    player.window.import_paths([Path(__file__).parents[1] / "data" / "wild" / "control.mat"])
    player.settle()
    assert player.page.problems.toPlainText() == "control.mat: It keeps stopping."


def test_the_report_has_each_matchs_date_and_the_board_of_a_decision(player, qtbot, tmp_path):
    text = (WILD / "control.mat").read_text(encoding="utf-8")
    (path := tmp_path / "dated.mat").write_text(
        f'; [EventDate "2026.03.14"]\n{text}', encoding="utf-8"
    )
    page = imported(player, qtbot, path)
    page.player.pick({"Hare"})
    assert page.matches.topLevelItem(0).text(0) == "14 Mar 2026"
    assert ", 14 Mar 2026" in player.sees()
    assert page.board.scene.setup.situation() == page.listing.value.situation
