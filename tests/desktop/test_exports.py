"""Exports from the window, and Anki packages as Anki's own library reads them."""

import html
import json
import re
import sqlite3
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from zipfile import ZipFile

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from lasttake_core.decks import my_positions
from lasttake_core.decks.catalogue import sample_cards
from lasttake_core.decks.curriculum import DECKS
from lasttake_core.errors import CancelledError
from lasttake_core.files import WriteError
from lasttake_core.notation import read_position
from lasttake_core.study.drill_order import DrillOrder
from lasttake_desktop.export.anki import export_anki, from_deck, from_drill, from_set
from lasttake_desktop.shell import data_actions
from lasttake_desktop.shell.anki_dialog import AnkiDialog
from lasttake_desktop.widgets import dialogs
from support.cards import quick_for
from support.data_files import study
from support.problem_sets import PROBLEMS, make_set
from support.real_app import lasttake

RACE = "XGID=--BCCDC-------------cdccb-:0:0:1:00:0:0:0:0:10"
MARKUP = '<script>alert("x")</script> {{Answer}} & <img src=x>'


@pytest.fixture
def anki(qapp, tmp_path):
    """Imports a package into one collection, and returns that."""
    why = "Anki's library is not installed: pip install -e '.[interop]'"
    library = pytest.importorskip("anki.collection", reason=why)
    collection = library.Collection(str(tmp_path / "collection.anki2"))

    def imported(path):
        collection.import_anki_package(library.ImportAnkiPackageRequest(package_path=str(path)))
        return collection

    yield imported
    collection.close()


@pytest.fixture
def data(collection):
    """Ours, as against Anki's collection."""
    return collection


def cards_in(collection):
    return [collection.get_card(id) for id in sorted(collection.find_cards(""))]


def words(page):
    bare = re.sub(r"<style>.*?</style>|<[^>]*>", "", page.replace("</td>", " "), flags=re.DOTALL)
    return " ".join(html.unescape(bare).split())


@pytest.mark.parametrize("deck", quick_for(DECKS[:4], DECKS), ids=lambda deck: deck.id)
def test_anki_shows_each_question_board_answer_and_step(anki, data, tmp_path, deck):
    assert export_anki(data, [from_deck(deck, 3, 1)], tmp_path / "deck.apkg") == 3
    collection = anki(tmp_path / "deck.apkg")
    for ours, theirs in zip(sample_cards(deck, 3, 1), cards_in(collection), strict=True):
        front, back = words(theirs.question()), words(theirs.answer())
        assert collection.decks.name(theirs.did) == f"Last Take::{deck.title}"
        for asked in (*ours.lead_in, ours):
            assert asked.question in front
            assert str(asked.answer) in words(theirs.note()["Answer"])
        assert all(given.value in front for given in ours.givens)
        # The reason says what the last step would, and a method stands in for the true chance.
        steps = ours.working[:2] if ours.is_judgement else ours.working
        assert all(part in back for s in steps for part in (s.label, s.result))
        assert ours.is_judgement or all(step.working in back for step in steps)
        assert (
            f"{ours.steps[-1].label} {ours.steps[-1].working} {ours.steps[-1].result}" not in front
        )
        assert theirs.answer().count("<table") >= len(ours.aids) + len(ours.pictures)
        boards = re.findall(r'<img src="(.+?)">', theirs.question() + theirs.answer())
        assert len(boards) == (2 if ours.situation else 0)
        assert all(QImage(str(Path(collection.media.dir(), b))).width() == 800 for b in boards)
    media = collection.media.check()
    assert (list(media.missing), list(media.unused)) == ([], [])


def test_a_second_export_joins_the_first_and_repeats_nothing(anki, data, tmp_path):
    deck = next(deck for deck in DECKS if deck.id == "high-fives")
    for seed in (1, 1, 2):
        export_anki(data, [from_deck(deck, 2, seed)], tmp_path / "deck.apkg")
        collection = anki(tmp_path / "deck.apkg")
    assert collection.card_count() == 4
    assert len({(card.did, card.note().mid) for card in cards_in(collection)}) == 1
    assert collection.fix_integrity()[1]


def test_a_saved_position_is_one_note_which_a_later_export_updates(
    anki, data, tmp_path, monkeypatch
):
    for later, note in enumerate(("First thoughts", "Second thoughts")):
        monkeypatch.setattr(time, "time", lambda later=later: 1.7e9 + 60 * later)
        deck = my_positions.deck_of([my_positions.Saved("abc", RACE, "A race", note, None)])
        assert export_anki(data, [from_deck(deck, 100)], tmp_path / "own.apkg") == 1
        collection = anki(tmp_path / "own.apkg")
    (card,) = cards_in(collection)
    assert "Second thoughts" in words(card.answer())
    assert RACE in words(card.answer())


def test_a_drill_goes_to_anki_under_its_name(anki, data, tmp_path):
    batch = from_drill(data, "Takes::2", DrillOrder(("trice.take",)), 2)
    assert export_anki(data, [batch], tmp_path / "drill.apkg") == 2
    collection = anki(tmp_path / "drill.apkg")
    assert {collection.decks.name(card.did) for card in cards_in(collection)} == {
        "Last Take::Takes:2"
    }


def test_the_command_line_exports_a_kept_drill(data, tmp_path):
    data.practice.keep("My takes", DrillOrder(("trice.take",)))
    export = ("export", "anki", tmp_path / "drill.apkg", "--json", "--count", "3", "--drill")
    assert json.loads(lasttake(data.folder.path, *export, " My  takes").stdout)["cards"] == 3
    assert "Yours are: My takes." in lasttake(data.folder.path, *export, "Passes").stderr


def test_a_players_note_stays_text_in_anki(anki, data, tmp_path):
    deck = my_positions.deck_of([my_positions.Saved("abc", RACE, "A race", MARKUP, None)])
    export_anki(data, [from_deck(deck, 1, 1)], tmp_path / "own.apkg")
    (card,) = cards_in(anki(tmp_path / "own.apkg"))
    assert MARKUP in words(card.answer())
    assert "<script" not in card.answer()


@pytest.fixture
def saved_in(monkeypatch, tmp_path):
    monkeypatch.setattr(dialogs, "file_to_save", lambda _parent, _title, name, _: tmp_path / name)
    return tmp_path


def test_the_window_exports_a_deck_and_leaves_no_scratch_file(player, saved_in, monkeypatch):
    def fill_in(dialog):
        dialog.picker.pick("high-fives")
        dialog.count.pick(2)
        return True

    monkeypatch.setattr(AnkiDialog, "exec", fill_in)
    monkeypatch.setattr(tempfile, "tempdir", str(saved_in))
    data_actions.export_anki(player.window, player.context)
    player.settle()
    assert "Exported 2 cards." in player.sees()
    assert sorted(path.name for path in saved_in.iterdir()) == ["data", "lasttake-high-fives.apkg"]


@pytest.fixture
def export_two(qapp, data, tmp_path, monkeypatch):
    """Exports two cards into `out`, which is also the system's temporary folder."""
    (out := tmp_path / "out").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(out))
    batch = from_deck(data.catalogue.deck("high-fives"), 2, seed=1)
    return partial(export_anki, data, [batch], out / "two.apkg")


def connect_with(monkeypatch, kind):
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=kind))


def test_an_export_needs_no_serialize(export_two, tmp_path, monkeypatch):
    class Older(sqlite3.Connection):
        serialize = deserialize = None

    connect_with(monkeypatch, Older)
    assert export_two() == 2
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["two.apkg"]
    with ZipFile(tmp_path / "out" / "two.apkg") as package:
        notes = package.extract("collection.anki2", tmp_path)
    with closing(sqlite3.connect(notes)) as read:
        assert read.execute("SELECT count(*) FROM notes").fetchall() == [(2,)]


def test_a_disk_too_full_for_the_notes_is_named_and_nothing_is_left(
    export_two, tmp_path, monkeypatch
):
    opened = []

    class Full(sqlite3.Connection):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            self.execute("PRAGMA max_page_count = 3")
            opened.append(self)

    connect_with(monkeypatch, Full)
    with pytest.raises(WriteError, match=r"two\.apkg: database or disk is full"):
        export_two()
    assert list((tmp_path / "out").iterdir()) == []
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        opened[-1].cursor()


def test_an_export_cancelled_part_way_leaves_nothing(export_two, tmp_path):
    with pytest.raises(CancelledError):
        export_two(cancelled=iter([False, True]).__next__)
    assert list((tmp_path / "out").iterdir()) == []


def test_a_count_past_the_limit_is_refused_aloud(player):
    dialog = AnkiDialog(player.window, player.collection)
    dialog.count.selectAll()
    QTest.keyClicks(dialog.count, "5000\r")
    assert (dialog.count.value(), dialog.result()) == (100, AnkiDialog.DialogCode.Rejected)
    assert "How many: not changed. Type a whole number from 1 to 1000." in player.sees()


@pytest.mark.parametrize(("locale", "cells"), [("de_DE", ";1;0;2,5;"), ("en_GB", ",1,0,2.5,")])
def test_the_window_writes_csv_for_the_systems_locale(player, saved_in, monkeypatch, locale, cells):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(locale))
    study(player.learner, 1, seconds=2.5)
    data_actions.export_csv(player.window, player.context)
    player.settle()
    assert "Exported 1 answer." in player.sees()
    assert cells in (saved_in / "lasttake-answers.csv").read_text(encoding="utf-8")


def test_a_later_export_in_another_look_keeps_the_players_edits_and_repeats_nothing(
    anki, data, tmp_path, monkeypatch
):
    deck = next(deck for deck in DECKS if deck.id == "high-fives")
    export_anki(data, [from_deck(deck, 2, 1)], tmp_path / "deck.apkg")
    collection = anki(tmp_path / "deck.apkg")
    note_type = collection.models.by_name("Last Take card")
    note_type["css"] += ".mine { color: teal }"
    collection.models.update_dict(note_type)

    data.change_settings(board="felt", play_dark=True, home_on_left=True, pip_counts=False)
    tomorrow = time.time() + 86_400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    export_anki(data, [from_deck(deck, 2, 1)], tmp_path / "deck.apkg")
    anki(tmp_path / "deck.apkg").models._clear_cache()
    assert ".mine" in collection.models.by_name("Last Take card")["css"]
    assert collection.card_count() == 2


def test_the_dialog_says_that_notes_are_included(player):
    player.collection.positions.add(read_position(RACE), "Private")
    (skill,) = player.collection.catalogue.deck(my_positions.ID).skills
    player.collection.practice.keep("Mine", DrillOrder((skill.id, "trice.take")))
    dialog = AnkiDialog(player.window, player.collection)
    for place in range(dialog.picker.count()):
        dialog.picker.setCurrentIndex(place)
        dialog.picker.activated.emit(place)
        is_said = any("Your notes" in each.text() for each in dialog.findChildren(QLabel))
        assert is_said == (dialog.picker.currentText() in ("My positions", "Drill: Mine"))


def test_a_long_export_is_cancelled_by_esc(player, saved_in, monkeypatch):
    monkeypatch.setattr(AnkiDialog, "exec", lambda dialog: dialog.count.pick(1000) or True)
    data_actions.export_anki(player.window, player.context)
    QTest.keyClick(QApplication.activeModalWidget(), Qt.Key.Key_Escape)
    player.settle()
    assert "Cancelled. No file was written." in player.sees()
    assert [path.name for path in saved_in.iterdir()] == ["data"]


@pytest.mark.parametrize("with_notes", [True, False])
def test_a_set_goes_to_anki_in_order_beside_the_same_positions(anki, data, tmp_path, with_notes):
    chosen = make_set(data).noted(with_notes)
    export_anki(data, [from_deck(data.catalogue.deck("my-positions"), 1)], tmp_path / "all.apkg")
    export_anki(data, [from_set(data, chosen)], tmp_path / "set.apkg")
    anki(tmp_path / "all.apkg")
    theirs = anki(tmp_path / "set.apkg")
    cards = map(theirs.get_card, theirs.find_cards('"deck:Last Take::Tuesday"'))
    backs = [words(card.answer()) for card in sorted(cards, key=lambda card: card.due)]
    for back, (xgid, note) in zip(backs, PROBLEMS.items(), strict=True):
        assert (xgid in back, f"Note: {note}" in back) == (True, with_notes and bool(note))
        assert not re.search("Keith|Thorp|High Fives|Its chance", back)
