"""Formatted text as a label shows it, and the dialog that asks for text."""

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFont, QTextDocument
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from lasttake_core.formulas import trice
from lasttake_core.formulas.working import Step
from lasttake_desktop.widgets import dialogs, theme
from lasttake_desktop.widgets.colours import DARK, LIGHT
from lasttake_desktop.widgets.rich_text import prose, working

STEPS = (Step("Pips <b>", 57, "50 + 7 & no more"), Step("Cube action", "Double, take"))


@pytest.fixture(autouse=True)
def light_theme(qapp):
    theme.apply("light", 1.0)


def shown_by(label):
    document = QTextDocument()
    document.setHtml(label.text())
    return document


def test_prose_is_semibold_where_it_is_marked_and_keeps_its_lists():
    document = shown_by(prose("- Add **a tenth** to it\n- Round up"))
    assert document.toPlainText() == "Add a tenth to it\nRound up"
    assert document.find("tenth").charFormat().fontWeight() == QFont.Weight.DemiBold
    assert document.find("to it").charFormat().fontWeight() == QFont.Weight.Normal
    assert document.firstBlock().textList().count() == 2


def test_the_working_is_read_aloud_as_sentences():
    spoken = working(STEPS).accessibleDescription()
    assert spoken == "Pips <b>: 50 + 7 & no more = 57. Cube action: Double, take"


def test_narrow_text_wraps():
    for label in (prose("Add a tenth of the count, and round it up."), working(STEPS)):
        assert label.heightForWidth(160) > label.heightForWidth(800)


@pytest.mark.parametrize("width", [160, 330, 800])
def test_the_working_asks_for_the_height_that_its_text_takes(width):
    label = working(STEPS)
    assert 0 <= label.heightForWidth(width) - QLabel.heightForWidth(label, width) < 8


def test_a_question_offers_its_initial_text(qtbot):
    parent = QWidget()
    qtbot.addWidget(parent)
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().accept())
    assert dialogs.ask_text(parent, "A note:", "Count again") == "Count again"


def test_the_working_has_a_line_for_each_step_and_takes_nothing_for_markup():
    text = " ".join(shown_by(working(STEPS)).toPlainText().split())
    assert text == "Pips <b> 50 + 7 & no more 57 Cube action Double, take"


def test_a_sum_is_set_large_with_its_sign_and_only_a_true_one_has_an_equals():
    document = shown_by(working(trice.last_take_steps(74), large=True))
    text = " ".join(document.toPlainText().split())
    assert "74 ÷ 10 ≈ 7" in text
    assert "74 + 7 + 2 = 83" in text
    sizes = [document.find(each).charFormat().font().pixelSize() for each in ("Point of", "83")]
    assert sizes[1] >= 1.4 * sizes[0]


@pytest.mark.parametrize(("name", "colours"), [("light", LIGHT), ("dark", DARK)])
def test_a_steps_label_is_muted_in_the_theme(name, colours):
    theme.apply(name, 1.0)
    document = shown_by(working(STEPS))
    assert document.find("Pips").charFormat().foreground().color() == colours.muted
