from random import Random

import pytest

from lasttake_core.store.records import Mode
from lasttake_core.study.daily import Study
from lasttake_core.study.plan import plan_for
from support.study import answer_all, answer_next, ask, know


def plan(learner, **options):
    return plan_for(learner, Random(1), learner.today, **options)


def planned(learner):
    return Study(learner, Random(1), plan(learner))


def study(learner):
    return answer_all(planned(learner))


def test_a_newcomer_starts_with_the_last_take_and_its_lesson(learner):
    first = plan(learner)
    assert (first.tickets[0].skill.id, first.tickets[0].lesson_first) == ("trice.last-take", True)
    assert 2 <= len(first.new) <= 5
    assert 9 <= first.minutes <= 11


def test_when_the_minutes_are_used_the_day_is_done_but_more_can_be_had(learner):
    answer_all(planned(learner), seconds=12)
    assert plan(learner).tickets == ()
    assert 4 <= plan(learner, extra=True).minutes <= 6


def test_new_skills_are_rationed_over_the_whole_day(learner):
    sitting = planned(learner)
    while any(ticket.mode is Mode.NEW for ticket in sitting.waiting):
        answer_next(sitting, seconds=1)
    # So that the rest is planned afresh.
    learner.change_settings(saved_per_day=4)
    rest = plan(learner)
    assert rest.speed
    assert rest.new == ()


def test_a_finished_sitting_finishes_the_day_however_quick(learner):
    sitting = answer_all(planned(learner), seconds=1)
    assert plan(learner).tickets == ()
    sitting.undo()
    assert plan(learner).tickets


def test_a_skill_failed_at_first_returns_tomorrow_with_its_lesson(collection, learner, clock):
    skill = learner.catalogue.skills["trice.last-take"]
    answer_all(collection.learn(skill), right=False)
    clock.advance(days=1)
    tomorrow = plan(learner)
    assert tomorrow.due == (skill,)
    assert tomorrow.tickets[len(tomorrow.check)].lesson_first
    assert "trice.take" not in [each.id for each in tomorrow.new]


def test_what_is_off_or_suspended_is_left_out_and_blocks_nothing(learner):
    learner.switch("trice", False)
    learner.suspend("rules-20-10.even-race", True)
    new = [skill.id for skill in plan(learner).new]
    assert new[:2] == ["rb-table.d", "rules-20-10.close-race"]


def test_all_fifty_rows_come_only_to_those_who_opt_in(learner, clock):
    for deck in learner.catalogue.decks:
        learner.switch(deck, deck == "rb-table")
    know(learner, "rb-table")
    clock.advance(days=1)
    assert plan(learner).new == ()
    learner.switch("rb-table.all-rows", True)
    assert plan(learner).new[0].id == "rb-table.row-51"


def test_speed_work_takes_the_slowest_whole_task_first_and_moves_no_schedule(learner, clock):
    know(learner, "trice")
    for skill in learner.catalogue.decks["trice"].skills:
        ask(learner, skill.id, *[30 if skill.id == "trice.double" else 4] * 3)
    for deck in learner.catalogue.decks:
        learner.switch(deck, deck == "trice")
    clock.advance(days=1)
    today, before = plan(learner), dict(learner.schedules)
    speed = today.tickets[len(today.check) :]
    assert min(speed, key=lambda ticket: ticket.rank).skill.id == "trice.double"
    assert all(ticket.mode is Mode.SPEED and ticket.skill.whole_task for ticket in speed)
    study(learner)
    assert learner.schedules == before


def test_after_a_month_away_the_backlog_comes_in_portions(learner, clock):
    know(learner, "trice", "rules-20-10", "rb-table", "high-fives")
    clock.advance(days=40)
    first = plan(learner)
    assert first.postponed > 10
    assert first.new == ()
    assert len({skill.deck for skill in first.due}) > 1
    for _ in range(7):
        assert plan(learner).minutes <= 11
        study(learner)
        clock.advance(days=1)
    assert plan(learner).postponed == 0


@pytest.mark.parametrize(("retention", "days"), [(0.97, range(1, 4)), (0.8, range(20, 40))])
def test_desired_retention_sets_the_interval_and_replays(learner, retention, days):
    learner.change_settings(retention=retention)
    know(learner, "rules-20-10")
    assert all((each.due_day - learner.today).days in days for each in learner.schedules.values())
    assert learner.replayed() == learner.schedules


@pytest.mark.parametrize("answers_before_the_turn", [0, 1, 20])
def test_a_sitting_that_ends_after_the_day_turns_leaves_the_new_day_its_plan(
    learner, clock, answers_before_the_turn
):
    sitting = planned(learner)
    for _ in range(answers_before_the_turn):
        answer_next(sitting)
    clock.advance(hours=10)
    answer_all(sitting)
    new_day = plan(learner)
    assert 9 <= new_day.minutes <= 11
    assert len(new_day.new) >= 3


def test_a_plan_that_has_stood_overnight_is_made_afresh(collection, clock):
    shown = collection.agenda().plan
    clock.advance(days=1)
    answer_all(collection.study(shown))
    assert collection.agenda().plan.tickets == ()
