"""Importing files in the window, and browsing what they leave."""

from pathlib import Path

from PySide6.QtWidgets import QLabel

from lasttake_core.collection.browsing import Order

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
    (tmp_path / "b.mat").write_text(text.replace("Hare", "Jack"))
    page = imported(player, qtbot, tmp_path / "a.mat", tmp_path / "b.mat")
    assert not page.add.isEnabled()
    player.keys("Down", "Space", "Down", "Space")
    assert page.player.value == ("Hare", "Jack")
    assert "Errors: 2 missed doubles." in [each.text() for each in page.findChildren(QLabel)]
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
    screen.order.pick(Order.LENGTH)
    screen.search.setText("V")
    assert titles(screen.listing)[0] == "75 v 87, money"
    screen.search.setText("no DOUBLE  tortoise")
    (title,) = titles(screen.listing)
    row = screen.listing.topLevelItem(0)
    assert (title[:9], row.text(1), row.text(2)) == ("101 v 122", "No double", "Double, pass")
    screen.search.setText("nothing like it")
    assert not screen.delete.isEnabled()
