"""A sitting, by keyboard, in the real window."""

from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from lasttake_core.worker import WorkerError
from lasttake_desktop.drawing.pictures import TableView
from lasttake_desktop.screens.study import clock as card_clock
from lasttake_desktop.screens.study.screen import Phase, StudyScreen
from lasttake_desktop.widgets import theme
from lasttake_desktop.widgets.layout import Scroller
from support.cards import made_up_skill, no_card
from support.processes import card_once_released
from support.study import know


def answers(player):
    return list(player.learner.store.log.answers())


def test_a_whole_sitting_is_kept_over_a_restart(launch, clock):
    with launch() as player:
        assert "Welcome" in player.sees()
        player.keys("Return")
        assert "The point of last take" in player.sees()
        for _ in range(2):
            player.answer(right=False)
            player.keys("Return")
        player.finish_sitting()
        assert "That is all for today" in player.sees()
        count, schedules = len(answers(player)), dict(player.learner.schedules)
        player.keys("Return")
        assert "Done for today" in player.sees()
    clock.advance(days=1)
    with launch() as player:
        assert (len(answers(player)), player.learner.schedules) == (count, schedules)
        assert "You will review 1 skill" in player.sees()
        player.keys("Return")
        assert "Daily check" in player.sees()


def test_a_slip_is_named_and_the_truth_stands_beside_the_rule(player):
    card = player.practise("trice.last-take")
    player.type(f"{card.answer.value - 2:.0f}\n")
    assert "You forgot to add 2" in player.sees()
    assert f"{100 * card.truth.win:.1f}%" in player.sees()


def test_something_that_is_no_answer_gets_a_hint_and_is_not_marked(player):
    card = player.practise("trice.last-take")
    player.type("\nabout ninety\n")
    assert "Type one number" in player.sees()
    assert answers(player) == []
    player.type(f" {card.answer.value:.0f},0 \n")
    assert "Correct" in player.sees()


def test_a_held_key_neither_answers_nor_goes_on(player):
    player.practise("trice.take")
    player.type("1")
    player.hold_enter()
    assert answers(player) == []
    player.keys("Return")
    player.hold_enter()
    assert (player.page.phase, len(answers(player))) == (Phase.FEEDBACK, 1)


def test_options_can_be_picked_by_arrow_and_by_mouse(player):
    player.practise("trice.take")
    player.keys("Down", "Down", "Return", "Return")
    player.click("Take")
    assert [answer.given for answer in answers(player)] == ["Pass", "Take"]


def test_a_miss_can_be_worked_step_by_step(player):
    card = player.practise("rb-table.r")
    player.answer(right=False)
    player.keys("F5")
    player.type(f"{card.pips[1] - card.pips[0] + 4}\n")
    player.type("1999\n")
    assert "Here is where it went wrong" in player.sees()
    assert player.page.content.finding.startswith("D × D")
    player.keys("Return")
    assert (player.page.phase, len(answers(player))) == (Phase.QUESTION, 1)


def test_a_long_working_fits_a_laptops_screen(launch):
    with launch((1366, 730)) as player:
        player.practise("trice.low-point-action")
        player.answer(right=False)
        assert player.page.frame.findChild(Scroller).verticalScrollBar().maximum() == 0


def test_the_crib_sheet_is_one_key_away_and_counts_as_a_hint(player):
    player.practise("rb-table.d")
    player.keys("F2")
    assert "The RB table" in player.sees()
    player.keys("F2")
    player.answer()
    player.keys("F2", "Esc", "Return")
    player.answer()
    assert [answer.hinted for answer in answers(player)] == [True, False]


def test_undo_asks_the_same_card_again(player):
    card = player.practise("trice.last-take")
    player.answer(right=False)
    player.keys("Return", "Ctrl+Z")
    assert player.page.card == card
    player.answer()
    assert [answer.correct for answer in answers(player)] == [True]


def test_the_board_never_jumps_and_never_shows_the_answer(player):
    player.practise("over-the-board.whole")
    board = player.page.frame.display.board
    asked = board.geometry(), board.scene.show_pips
    player.answer(right=False)
    assert asked == (board.geometry(), False)
    assert board.scene.show_pips


def test_the_clock_stops_while_the_window_is_not_active(player, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(card_clock, "monotonic", lambda: now[0])
    player.practise("trice.last-take")
    for seconds, event in ((2, QEvent.Type.WindowDeactivate), (4, QEvent.Type.WindowActivate)):
        now[0] += seconds
        QApplication.sendEvent(player.window, QEvent(event))
    now[0] += 1
    player.answer()
    assert answers(player)[0].ms == 3000


def test_an_exam_gives_no_help_and_its_verdicts_at_the_end(player):
    player.keys("Ctrl+3", "Ctrl+Tab", "Ctrl+Tab", "Ctrl+Tab")
    player.click("Begin the exam")
    player.keys("Return", "F2")
    assert "A test has no help" in player.sees()
    for _ in range(8):
        assert player.page.phase is Phase.QUESTION
        player.answer()
    assert "0.000\nequity lost per decision" in player.sees()


def test_a_stray_key_does_not_throw_a_sitting_away(player):
    player.keys("Return")
    player.answer()
    sitting = player.page
    QApplication.clipboard().setText("75 87")
    player.keys("Ctrl+4", "Ctrl+V")
    assert player.page.report.pips == (75, 87)
    player.keys("Esc")
    assert player.page is sitting


def test_a_skill_that_fails_is_skipped_and_the_sitting_goes_on(player):
    good = player.learner.catalogue.skills["trice.last-take"]
    player.context.practise([made_up_skill("trice.broken", no_card), good])
    player.settle()
    player.finish_sitting()
    assert [answer.skill for answer in answers(player)] == [good.id] * 5


def test_the_window_lives_and_can_be_left_while_a_card_is_being_prepared(player, qtbot, tmp_path):
    player.context.practise([made_up_skill("trice.slow", partial(card_once_released, tmp_path))])
    qtbot.waitUntil((tmp_path / "started").exists, timeout=60_000)
    player.keys("Esc", settle=False)
    assert "Welcome" in player.sees()
    (tmp_path / "release").touch()
    player.settle()
    assert len(player.window.pages) == 1


def test_a_help_key_that_opens_nothing_is_no_hint(player):
    player.practise("rb-table.r-for-75")
    QApplication.clipboard().setText("no position")
    player.keys("F4", "F1", "F1")
    player.window.analyse_text("no position")
    player.answer()
    assert [answer.hinted for answer in answers(player)] == [False]


def test_an_answer_in_the_placement_test_cannot_be_retyped(player):
    player.click("Take the placement test")
    player.answer(right=False)
    player.keys("Ctrl+Z")
    assert "cannot be undone" in player.sees()
    assert (player.page.phase, len(answers(player))) == (Phase.FEEDBACK, 1)


def test_a_placement_question_can_be_passed_over(player):
    player.click("Take the placement test")
    asked = [player.page.card.skill]
    assert "1 of 33" in player.sees()
    player.click("I don't know this")
    assert "1 of 33" not in player.sees().split("\n")
    while player.page.phase is Phase.QUESTION:
        asked.append(player.page.card.skill)
        player.keys("F7")
    assert 1 < len(asked) == len(set(asked))
    assert (player.page.phase, answers(player)) == (Phase.SUMMARY, [])


def test_no_other_question_can_be_passed_over(player):
    card = player.practise("rb-table.d")
    assert "I don't know this" not in player.sees()
    player.keys("F7")
    assert player.page.card == card


def test_the_step_that_went_wrong_in_a_walkthrough_comes_back(player):
    know(player.learner, "rb-table.d")
    player.practise("rb-table.r")
    player.type("1999\n")
    length = player.page.sitting.length
    player.keys("F5")
    player.type("1999\n")
    assert "rb-table.d" in [ticket.skill.id for ticket in player.page.sitting.waiting]
    assert f"1 of {length + 1}" in player.sees()


def test_a_new_size_or_theme_keeps_the_walkthrough_and_what_is_typed(player):
    def restyle(size, name):
        player.collection.change_settings(theme=name)
        player.window.resize(*size)
        player.window.restyle()

    card = player.practise("rb-table.r")
    player.type("19")
    restyle((900, 500), "light")
    player.type("99\n")
    assert answers(player)[0].given == "1999"
    player.keys("F5")
    player.type(f"{card.pips[1] - card.pips[0] + 4}\n19")
    restyle((1366, 768), "dark")
    assert theme.colours().muted in player.sees()
    player.type("99\n")
    assert player.page.content.finding.startswith("D × D")
    assert player.page.content.finding.endswith("You said 1999.")


def test_a_lesson_in_a_sitting_takes_up_a_new_theme(player):
    player.keys("Return")
    player.collection.change_settings(theme="dark")
    player.window.restyle()
    assert theme.colours().muted in player.sees()
    player.keys("Return")
    assert player.page.phase is Phase.QUESTION


def made_ahead(player):
    first = player.page._plan.tickets[0]
    player.qtbot.waitUntil(lambda: bool(player.context.supply.ready(first)), timeout=60_000)
    assert not player.window.findChild(StudyScreen)
    return first


def test_start_shows_a_card_made_ahead_whose_clock_has_waited(player, clock, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(card_clock, "monotonic", lambda: now[0])
    know(player.learner, "trice.last-take")
    clock.advance(days=60)
    player.keys("Ctrl+1")
    first = made_ahead(player)
    assert player.window.focusWidget() is player.page.start
    now[0] += 4
    player.keys("Return", settle=False)
    assert (player.page.sitting.waiting[0], player.page.phase) == (first, Phase.QUESTION)
    now[0] += 1
    player.answer()
    assert answers(player)[-1].ms == 1000


def test_a_card_made_ahead_is_not_shown_once_the_day_has_turned(player, clock):
    stale = made_ahead(player)
    clock.advance(days=1)
    player.keys("Return")
    assert player.page.sitting.waiting[0] != stale


def test_one_key_opens_the_rest_of_the_feedback_and_an_expert_keeps_it_open(player):
    def shows_costs():
        return any(each.isVisible() for each in player.window.findChildren(TableView))

    player.practise("trice.take")
    player.answer()
    assert not shows_costs()
    player.keys("M")
    assert shows_costs()
    player.keys("Return")
    player.answer()
    assert not shows_costs()
    player.keys("M")
    player.click("Keep this open")
    player.click("Next")
    player.answer()
    assert shows_costs()


def test_a_worker_that_cannot_run_is_named_and_costs_no_skill_its_place(player, monkeypatch):
    def fail(*_):
        raise WorkerError("It cannot start.")

    player.keys("Return")
    player.answer()
    monkeypatch.setattr(player.context.worker, "call", fail)
    player.context.supply.stock(())
    player.keys("Return")
    assert "It cannot start." in player.sees()
    assert "Paused" in player.sees()
    assert len(answers(player)) == 1
    assert not player.learner.store.tallies.is_done(player.learner.today)


def test_cards_leave_no_widgets_behind(player):
    def widgets_after_a_card():
        player.answer(right=False)
        player.keys("Return")
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return len(QApplication.allWidgets())

    player.practise("trice.last-take")
    counts = [widgets_after_a_card() for _ in range(5)]
    assert counts[-1] <= counts[1]
