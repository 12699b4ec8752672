"""A day's study: its check, its mix, its minutes, leaving it, and how it ends."""

from collections import Counter
from contextlib import closing
from itertools import groupby

import pytest
from fsrs import Rating

from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.store.records import Mode
from support.simulation import SLOW, SimulatedLearner
from support.study import answer_all, answer_next, know, open_collection, todays_sitting

HEART = ("trice", "rules-20-10", "rb-table")
# Each rule of RULES.md's sections 1 to 3, by the step that works it.
RULES = {
    *("trice.last-take", "trice.nine-rule", "trice.short-last-take", "trice.doubling-point"),
    *("trice.redoubling-point", "trice.low-point-penalty", "rb.d", "rb.r", "rb.ladder"),
    *("rules-20-10.close-race", "rules-20-10.around", "rules-20-10.twenty", "rules-20-10.ten"),
}


def checks(sitting):
    return [each for each in sitting.answered if each.ticket.mode is Mode.CHECK]


def test_the_check_opens_each_day_and_reaches_every_rule_each_week(collection, learner, clock):
    know(learner, *HEART)
    steps = set()
    for _ in range(7):
        clock.advance(days=2)
        sitting = todays_sitting(collection)
        for _ in range(8):
            answer_next(sitting)
        own = checks(sitting)
        assert Counter(each.ticket.skill.deck for each in own) == dict(
            zip(HEART, (3, 3, 2), strict=True)
        )
        assert 85 <= sum(each.ticket.skill.seconds for each in own) <= 90
        assert Mode.CHECK not in {ticket.mode for ticket in sitting.waiting}
        steps |= {step.id for each in own for step in each.card.steps}
    assert steps >= RULES


def test_it_asks_only_what_was_begun_before_today(collection, learner, clock):
    know(learner, "trice.last-take", "rb-table.d")
    assert collection.agenda().plan.check == ()
    clock.advance(days=1)
    asked = {ticket.skill.id for ticket in collection.agenda().plan.check}
    assert asked == {"trice.last-take", "rb-table.d"}


def test_a_miss_in_it_comes_back_only_after_it(collection, learner, clock):
    know(learner, *HEART)
    clock.advance(days=1)
    sitting = todays_sitting(collection)
    answer_next(sitting, right=False)
    assert [ticket.mode for ticket in sitting.waiting[:8]] == [*[Mode.CHECK] * 7, Mode.RETRY]


def test_on_three_minutes_a_day_it_leaves_time_to_learn(collection):
    collection.change_settings(minutes=3)
    days = SimulatedLearner(collection, temperament=SLOW).study(20).days
    assert all(len(day.plan.tickets) > len(day.plan.check) for day in days)
    assert len(collection.skills_met) >= 10


def test_the_first_day_mixes_its_skills(collection):
    skills = [ticket.skill for ticket in collection.agenda().plan.tickets]
    assert max(len(list(run)) for _, run in groupby(skills)) <= 3


@pytest.mark.parametrize("every", [1, 2, 4])
def test_it_keeps_to_its_minutes_when_there_are_misses(collection, every):
    sitting, seconds = todays_sitting(collection), 0
    while sitting.waiting:
        ticket, right = sitting.waiting[0], bool(len(sitting.answered) % every)
        answer_next(sitting, right=right, seconds=2 * ticket.skill.seconds)
        seconds += 2 * ticket.skill.seconds + (3 if right else 12) + 45 * ticket.lesson_first
    assert 8 * 60 <= seconds <= 11.5 * 60


@pytest.mark.parametrize("leaves", [True, False], ids=["left", "killed"])
def test_it_is_taken_up_where_it_stopped(collection, tmp_path, clock, leaves):
    sitting = todays_sitting(collection)
    for right in (True, False, True):
        answer_next(sitting, right=right)
    if leaves:
        sitting.leave()
    with closing(open_collection(tmp_path / "data", clock)) as again:
        plan = again.agenda().plan
        assert [(t.skill, t.mode, t.lesson_first) for t in plan.tickets] == [
            (t.skill, t.mode, t.lesson_first) for t in sitting.waiting
        ]
        assert plan.tickets[0].seed != sitting.waiting[0].seed, (
            "the card on show is not asked again"
        )
        resumed = again.study(plan)
        assert resumed.progress(1)[0] == f"4 of {sitting.length}"
        answer_all(resumed)
        assert again.agenda().plan.tickets == ()


def test_a_review_that_is_split_by_a_pause_is_rated_as_a_whole(collection):
    sitting = todays_sitting(collection)
    for _ in range(2):
        answer_next(sitting, hinted=True)
    sitting.leave()
    ratings = {
        each.record.skill: each.rating
        for each in answer_all(todays_sitting(collection)).answered
        if each.rating
    }
    assert (ratings["trice.last-take"], ratings["trice.take"]) == (Rating.Hard, Rating.Good)


def test_an_undo_before_leaving_moves_the_place_back(collection):
    sitting = todays_sitting(collection)
    for _ in range(3):
        answer_next(sitting)
    sitting.undo()
    sitting.leave()
    assert collection.agenda().plan.done == 2


@pytest.mark.parametrize(
    "change",
    [
        lambda collection, _: collection.change_settings(minutes=20),
        lambda collection, _: collection.switch("rb-table", False),
        lambda collection, _: collection.reset([SKILLS["trice.last-take"]]),
        lambda _, clock: clock.advance(days=1),
    ],
    ids=["minutes", "switch", "reset", "day"],
)
def test_what_is_left_is_planned_afresh_after_a_change(collection, learner, clock, change):
    know(learner, "trice.last-take")
    clock.advance(days=1)
    answer_next(todays_sitting(collection))
    assert collection.agenda().plan.done == 1
    change(collection, clock)
    assert collection.agenda().plan.done == 0


def test_its_end_names_a_best_and_offers_a_sprint_on_what_is_known(collection, learner, clock):
    first = answer_all(todays_sitting(collection), seconds=30).result()
    assert (first.milestones, first.sprint.title) == ((), "Take or pass")
    for seconds in (30, 30, 1):
        clock.advance(days=1)
        last = answer_all(todays_sitting(collection), seconds=seconds).result()
    assert "best daily check so far" in last.milestones[0]
    assert {t.skill.id for t in last.sprint.begin().waiting} <= learner.skills_met()


def test_after_three_weeks_away_there_is_a_welcome_and_nothing_new(collection, clock):
    SimulatedLearner(collection).study(3)
    assert collection.agenda().days_away == 0
    clock.advance(days=20)
    agenda = collection.agenda()
    assert (agenda.days_away, agenda.plan.new, agenda.plan.minutes <= 11) == (21, (), True)
    assert agenda.plan.due
    answer_all(todays_sitting(collection))
    clock.advance(days=1)
    assert (collection.agenda().days_away, bool(collection.agenda().plan.new)) == (0, True)


def test_a_return_with_nothing_begun_is_a_first_day(collection, clock):
    answer_next(todays_sitting(collection))
    clock.advance(days=15)
    assert (collection.agenda().days_away, bool(collection.agenda().plan.new)) == (0, True)


def test_a_pause_after_a_miss_costs_nothing_once_the_review_is_finished(collection, learner):
    sitting = todays_sitting(collection)
    answer_next(sitting, right=False)
    sitting.leave()
    answer_all(todays_sitting(collection))
    assert learner.schedules["trice.last-take"].lapses == 0


def test_a_milestone_outlasts_a_pause_and_is_told_once(collection):
    sitting = todays_sitting(collection)
    while sitting.waiting[1:]:
        answer_next(sitting, seconds=2)
    sitting.leave()
    (told,) = answer_all(todays_sitting(collection), seconds=2).result().milestones
    assert told.startswith("You are now inside the target time")
    more = collection.study(collection.agenda().plan, extra=True)
    assert told not in answer_all(more, seconds=60).result().milestones


def test_checks_without_a_time_are_not_counted_as_in_time(collection, learner, clock):
    know(learner, *HEART)
    for timing in (False, True):
        collection.change_settings(timing=timing)
        clock.advance(days=1)
        sitting = todays_sitting(collection)
        for _ in range(8):
            answer_next(sitting, seconds=60)
    assert (collection.progress().checks.cards, collection.progress().checks.fluent) == (8, 0)
