"""Courses at the keyboard: starting, resuming, the final, and what Progress shows."""

import re

from lasttake_core.cards.prepare import generate
from lasttake_core.cards.request import Request
from lasttake_core.decks.courses import LONG_RACE
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.feedback.first_view import first_view
from lasttake_desktop.drawing.board.painter import _state
from lasttake_desktop.drawing.board.scene import card_scene
from lasttake_desktop.drawing.charts.progress import MasteryChart
from lasttake_desktop.drawing.charts.series import LineChart
from lasttake_desktop.drawing.pictures import ScaleView, SplitBarView
from lasttake_desktop.screens.study.screen import Phase
from support.simulation import SimulatedLearner
from support.study import know


def test_a_newcomer_sees_one_course_and_starts_it_with_one_key(player):
    assert "The long race" in player.sees()
    (chart,) = player.page.findChildren(MasteryChart)
    assert chart.accessibleDescription().count("begun") == 3
    assert "Start [Enter]" in player.sees()
    player.keys("Return")
    assert player.page.phase is Phase.LESSON
    assert "Leave [Esc]" in player.sees()


def test_closing_the_window_after_three_cards_loses_no_place(launch):
    with launch() as player:
        player.keys("Return")
        for _ in range(3):
            player.answer()
            player.keys("Return")
        left = len(player.page.sitting.waiting)
    with launch() as player:
        assert f"{left} cards left" in player.sees()
        player.keys("Return")
        player.answer()
        assert f"4 of {left + 3}" in player.sees()


def test_feedback_keeps_the_question_and_shows_the_rule_the_scale_and_a_good_time(player):
    card = player.practise("rules-20-10.twenty")
    player.answer()
    seen = player.sees()
    assert (card.question in seen, "inside the 11 s target" in seen) == (True, True)
    assert first_view(card, player.page.sitting.answered[0].verdict, ()).rule.title in seen
    assert player.page.findChild(ScaleView).isVisible()


def test_a_redouble_is_badged_as_one(player):
    def badge(cube):
        card = generate(SKILLS["trice.take"], 1, Request(cube=cube))
        scene = card_scene(card, player.collection.settings, revealed=False)
        return _state(scene, scene.setup.on_roll)

    assert (badge(1), badge(2)) == ("Doubles", "Redoubles")


def test_the_final_is_passed_and_the_next_course_is_offered_and_started(player):
    player.keys("Ctrl+2", "Return", "Return")
    assert "17 of its 20 cards" in player.sees()
    player.keys("Return", "F2")
    assert "A test has no help" in player.sees()
    for place in range(20):
        player.answer(right=place > 0)
    assert "You have passed “The long race”" in player.sees()
    assert "19 of 20" in player.sees()
    player.keys("Return")
    assert "You passed its final" in player.sees()
    know(player.learner, "trice.last-take")
    player.keys("Ctrl+1")
    player.click("Start this course")
    assert [course.id for course in player.collection.courses] == ["long-race", "counting"]


def test_any_course_is_started_and_stopped_from_decks(player):
    player.keys("Ctrl+2", *["Down"] * 4, "Return", "Return")
    assert len(player.collection.courses) == 2
    player.click("Stop this course")
    assert player.collection.courses == [LONG_RACE]


def test_progress_opens_with_the_three_methods(player, clock):
    SimulatedLearner(player.collection).study(3)
    player.keys("Ctrl+6")
    seen = player.sees()
    assert all(deck.title in seen for deck in LONG_RACE.decks)
    week, bar = player.collection.progress().checks, player.page.findChild(SplitBarView)
    assert bar.accessibleName() == "You answered 16 check cards in the last 7 days."
    assert f"Right but slow {week.right - week.fluent}," in bar.accessibleDescription()
    assert re.search(r"Take or pass: [\d.]+ s → [\d.]+ s", seen)
    assert [len(chart.spots()) for chart in player.page.findChildren(LineChart)] == [2] * 6
    clock.advance(days=21)
    player.keys("Ctrl+1")
    assert "Welcome back" in player.sees()


def test_retention_and_exports_wait_under_advanced(player):
    player.keys("Ctrl+,")
    assert not re.search("Retention|Merge|Export", player.sees())
    player.click("▶  Advanced")
    player.page.controls["retention"].setFocus()
    player.keys("Down")
    assert player.collection.settings.retention == 0.92
    player.click("▼  Advanced")
    player.click("Time my answers")
    assert not player.collection.settings.timing
