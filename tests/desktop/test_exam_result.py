from lasttake_desktop.drawing.charts.series import BarChart
from lasttake_desktop.screens.study.results import ExamResultView
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.layout import column
from lasttake_desktop.widgets.listing import Listing
from support.cards import cards_of, right_responses, wrong_responses


def show_result(player, *marks):
    sitting, (card,) = player.collection.exam(), cards_of("over-the-board.whole", 1)
    for right in marks:
        sitting.answer(card, (right_responses if right else wrong_responses)(card), 60_000)
    sitting.leave()
    page = Page(player.context)
    page.setLayout(column(ExamResultView(player.context, sitting.result())))
    player.window.open_page(page)
    player.settle()
    return card


def test_a_result_opens_its_problems_and_leads_to_a_drill(player):
    card = show_result(player, False, *[True] * 7)
    for words in ("Exam complete", "only a rough figure", "Wrong passes", "7 of 8 right"):
        assert words in player.sees()
    player.page.findChild(Listing).setFocus()
    player.keys("Return")
    assert player.page.card == card
    player.keys("Esc")
    player.click("Drill the misses")
    assert (player.page.sitting.is_test, len(player.page.sitting.waiting)) == (False, 2)
    player.keys("Esc", "Ctrl+6")
    (spot,) = player.page.findChildren(BarChart)[0].spots()
    assert "per decision" in spot.words


def test_an_unfinished_exam_shows_no_figure(player):
    show_result(player, True)
    seen = player.sees()
    assert "An unfinished exam gives no result" in seen
    assert "per decision" not in seen
    assert "Drill" not in seen
