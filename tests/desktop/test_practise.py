"""Drills, sprints and paper, by keyboard."""

import io
import re

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from lasttake_core.decks.curriculum import DECKS, SKILLS, SPRINTS
from lasttake_core.notation.xgid import xgid_of
from lasttake_core.position import Player
from lasttake_core.study.drill_order import DrillOrder
from lasttake_desktop.export import paper
from lasttake_desktop.export.paper import TEXT
from lasttake_desktop.export.sheets import crib_sheet, worksheet
from lasttake_desktop.screens.study.misses import Misses
from lasttake_desktop.screens.study.screen import Phase
from lasttake_desktop.widgets import dialogs
from support.problem_sets import printed
from support.study import know

MARKUP = "<b>Takes</b> & more"


def order_takes_at_five_three(player):
    know(player.learner, "over-the-board.take", "over-the-board.cube-action")
    player.keys("Ctrl+3")
    player.page.tab.form.stakes.setFocus()
    player.keys("Down", "Down", "Tab", "Tab", "Tab", "Down", "Down")


def test_a_drill_of_takes_at_one_score(player):
    order_takes_at_five_three(player)
    player.keys("Tab", "Tab", "Tab")
    player.type("3")
    player.keys("Return")
    while player.page.phase is not Phase.SUMMARY:
        card = player.answer()
        assert (card.view.you, card.situation.score.away) == (Player.OPPONENT, (3, 5))
        assert re.search(r"✓  You have .*%, and need .*%", player.sees())
        player.keys("Return")
    assert "3 of 3" in player.sees()
    player.click("Practise again")
    assert player.page.card.situation.score.away == (3, 5)


def test_a_drill_that_cannot_be_met_says_why_and_does_not_start(player):
    order_takes_at_five_three(player)
    tab = player.page.tab
    player.click("Clear")
    player.keys("Home", "Space")
    assert "None of these skills is set at that score" in player.sees()
    tab.start.click()
    assert player.page.tab is tab


def test_a_kept_drill_is_there_at_the_next_launch(launch, monkeypatch):
    monkeypatch.setattr(dialogs, "ask_text", lambda *_: MARKUP)
    monkeypatch.setattr(dialogs, "confirm", lambda *_: True)
    with launch() as player:
        order_takes_at_five_three(player)
        order = player.page.to_print
        player.click("Keep")
    with launch() as player:
        player.keys("Ctrl+3")
        player.page.tab.kept.setFocus()
        player.keys("Down")
        assert (player.page.tab.kept.currentText(), player.page.to_print) == (MARKUP, order)
        player.click("Delete")
        assert player.collection.practice.kept() == {}


def sprint_of(player, hits):
    for _ in range(hits):
        player.answer()
        assert player.page.phase is Phase.QUESTION
    missed = player.answer(right=False)
    assert f"answer was {missed.answer}. You lose 10 seconds." in player.sees()
    player.page._clock.start(180_000, player.page.sitting.ms_left)
    player.settle()
    return missed


def test_a_sprint_record_is_set_and_beaten_and_its_misses_open(player):
    player.keys("Ctrl+3", "Ctrl+Tab", "Tab", "Tab", "Return")
    assert player.page.sitting.kind is SPRINTS[2]
    player.keys("F2")
    assert player.page.card
    sprint_of(player, 1)
    assert "Your first record" in player.sees()
    player.click("Sprint again")
    missed = sprint_of(player, 2)
    # The Enter of an answer that came too late.
    player.keys("Return")
    assert "A new record" in player.sees()
    player.keys("Tab", "Return")
    assert player.page.card == missed
    player.keys("Esc", "Esc")
    assert "2\nbest, 1 Mar" in player.sees()


def pages_of(path):
    return re.findall(rb"/MediaBox \[0 0 (\d+)\.?\d* (\d+)", path.read_bytes())


@pytest.fixture
def saved(monkeypatch, tmp_path):
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: tmp_path / "saved.pdf")
    return tmp_path / "saved.pdf"


def test_the_crib_is_one_sheet_of_either_paper(player, saved):
    player.keys("Ctrl+P")
    for key, size in (("Home", (b"595", b"842")), ("End", (b"612", b"792"))):
        player.page.paper.setFocus()
        player.keys(key)
        player.click("Save as PDF")
        assert pages_of(saved) == [size]


def test_the_crib_holds_the_methods_in_use_and_even_all_of_them_fit(player):
    def text():
        return str(player.collection.crib_sheet(player.collection.cribs_in_use()))

    assert "Rules of 20 and 10" in text()
    assert "Isight" not in text()
    know(player.learner, "adjusted-counts.isight-gaps")
    assert ("Isight" in text(), "Thorp" in text()) == (True, False)
    every = [deck.crib() for deck in DECKS]
    assert len(crib_sheet(every, "letter", squeezed=True)) == 1
    assert TEXT * crib_sheet(every, "letter")[0].scale >= 8


def test_a_drill_prints_as_a_worksheet_with_a_key(player, saved):
    order_takes_at_five_three(player)
    player.keys("Ctrl+P", "Return")
    titles = [sheet.title for sheet in player.page.preview.sheets]
    assert titles[:3] == ["Race problems: you 5-away against 3-away, as taker"] * 2 + ["Answers"]
    key = " ".join(printed(saved)[2:])
    assert len(re.findall(r"“(?:Take|Pass)” loses \d", key)) == 12


def test_the_crib_prints_the_pages_that_are_chosen(player, saved):
    def crib():
        player.click("Save as PDF")
        return printed(saved)[0]

    player.keys("F2", "Down", "Ctrl+P")
    assert player.page.pages.value == ("The Rules of 20 and 10",)
    assert "The Trice rule" not in crib()
    player.page.pages.setFocus()
    player.keys("Space", "Down", "Space")
    assert ("The Trice rule" in crib(), "The Rules of 20 and 10" in crib()) == (True, False)


@pytest.mark.parametrize("how", ["Enter", "a click"])
def test_a_refused_number_starts_no_drill(player, how):
    player.keys("Ctrl+3")
    tab = player.page.tab
    tab.form.length.setFocus()
    tab.form.length.selectAll()
    player.type("500")
    if how == "Enter":
        player.keys("Return")
    else:
        middle = tab.start.mapTo(player.window, tab.start.rect().center())
        QTest.mouseClick(player.window.windowHandle(), Qt.MouseButton.LeftButton, pos=middle)
    assert len(player.window.pages) == 1
    assert "Type a whole number from 1 to 200." in player.sees()
    tab.form.length.setFocus()
    tab.form.length.selectAll()
    player.type("50")
    player.click("Start")
    assert player.page.sitting.length == 50


def test_text_copied_from_a_worksheet_is_what_was_printed(qapp, collection):
    skills = ("trice.last-take", "rb-table.r", "checker-play.last-few", "high-fives.count")
    cards = collection.practice.worksheet(DrillOrder(skills), 8, lambda: False)()
    pdf = paper.as_pdf(worksheet("Mixed", cards, collection.settings, SKILLS, "a4"), "a4")
    text = "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages)
    assert re.findall(r"XGID\S*", text) == [
        xgid_of(card.situation, card.roll, card.view.doubled) for card in cards
    ]
    for step in (step for card in cards for step in card.steps[:-1]):
        assert "".join(str(step).split()) in "".join(text.split())


def test_a_drills_summary_lists_the_missed_boards(player):
    drill = player.collection.practice.drill(DrillOrder(("trice.take",), length=3))
    player.context.start_sitting.emit(drill)
    player.settle()
    missed = player.answer(right=False)
    player.finish_sitting()
    misses = player.page.findChild(Misses)
    assert misses.listing.topLevelItem(0).text(0).endswith("{1} v {0}".format(*missed.pips))
    assert misses.board.scene.setup.situation() == missed.situation
    misses.listing.setFocus()
    player.keys("Return")
    assert player.page.card == missed
