"""A wrong clock is held against a twin whose clock was right."""

from contextlib import closing
from datetime import date, timedelta
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lasttake_core.study.wrong_clock import counted
from support.data_files import QUICK_SKILL, study
from support.study import EVENING, FakeClock, learner_of, open_collection

START = EVENING.date()


def on(*numbers):
    return [START + timedelta(days=number) for number in numbers]


def study_on(collection, *numbers):
    learner = learner_of(collection)
    for number in numbers:
        learner.clock.now = EVENING + timedelta(days=number)
        study(learner)
    return learner.schedules[QUICK_SKILL]


@pytest.fixture
def twin(tmp_path):
    with closing(open_collection(tmp_path / "twin", FakeClock())) as collection:
        yield collection


@pytest.mark.parametrize(
    ("dated", "today", "truly"),
    [
        ((0, 1, 2), 9, (0, 1, 2)),
        ((0, 1, 367), 3, (0, 1, 2)),
        ((0, 1, 367), 2, (0, 1, 1)),
        ((0, 1, 15, 16, 18, 6), 7, (0, 1, 2, 3, 5, 6)),
        ((0, 1, -9000, -8999), 4, (0, 1, 2, 3)),
        ((400, 401, 405), 6, (0, 1, 5)),
        ((0, 366, 32), 3, (0, 1, 2)),
        ((0, 1, 32, 63), 4, (0, 1, 2, 3)),
    ],
    ids=[
        *("right", "a year ahead", "put right the same day", "ahead for a while"),
        *("set back", "ahead from the start", "put right in two goes", "ahead in two"),
    ],
)
def test_misdated_days_move_to_where_they_fit(dated, today, truly):
    assert counted(on(*dated), *on(today)) == on(*truly)


@settings(derandomize=True, database=None)
@given(st.lists(st.integers(-500, 500), max_size=12), st.integers(-500, 500))
def test_whatever_the_clock_did_days_are_in_order_and_none_is_after_today(dated, today):
    found = [*counted(on(*dated), *on(today)), *on(today)]
    assert found == sorted(found)


@settings(derandomize=True, database=None)
@given(st.lists(st.integers(1, 9), min_size=3, max_size=12), st.integers(20, 5000), st.data())
def test_one_wrong_spell_moves_no_true_day_and_dates_no_false_one_late(gaps, error, data):
    truly = [sum(gaps[:place]) for place in range(len(gaps) + 1)]
    first = data.draw(st.integers(1, len(gaps) - 1))
    wrong = range(first, data.draw(st.integers(first + 1, len(gaps))))
    error *= data.draw(st.sampled_from((1, -1)))
    dated = [day + error * (place in wrong) for place, day in enumerate(truly)]
    found = counted(on(*dated[:-1]), *on(dated[-1]))
    for place, (day, true_day) in enumerate(zip(found, on(*truly), strict=False)):
        assert day <= true_day if place in wrong else day == true_day
    assert [b - a for a, b in pairwise(found[wrong.start : wrong.stop])] == [
        timedelta(days=gap) for gap in gaps[wrong.start : wrong.stop - 1]
    ]


@pytest.mark.parametrize("error", [13, 365, 1100, -30, -9000])
def test_one_misdated_sitting_leaves_the_schedule_of_a_true_one(collection, twin, error):
    assert study_on(collection, 0, 3, 4 + error, 12) == study_on(twin, 0, 3, 4, 12)
    assert collection.progress().calendar == twin.progress().calendar


def test_once_the_clock_is_right_study_goes_on_and_the_player_is_told(collection, clock):
    study_on(collection, 0, 1, 15)
    clock.now = EVENING + timedelta(days=3)
    agenda = collection.agenda()
    assert (agenda.plan.day, agenda.streak) == (date(2027, 3, 4), 3)
    assert agenda.plan.tickets
    assert "dated 16 Mar 2027 now counts for 3 Mar 2027" in str(agenda.redating)
    study_on(collection, 3)
    clock.advance(days=1)
    assert collection.agenda().redating is None


def test_the_false_date_is_an_ordinary_day_when_it_comes(collection, clock):
    study_on(collection, 0, 1, 15, 3)
    clock.now = EVENING + timedelta(days=15)
    agenda = collection.agenda()
    assert (agenda.answers_today, agenda.plan.minutes) == (0, pytest.approx(10, abs=1))


def test_a_sitting_in_2030_and_a_flight_west_do_not_make_it_2030(collection, learner, clock):
    study_on(collection, 0, 1100)
    clock.now = EVENING.fromisoformat("2027-03-03T09:00+09:00")
    study(learner)
    clock.now = EVENING.fromisoformat("2027-03-02T22:00-10:00")
    assert collection.agenda().plan.day == date(2027, 3, 3)


def test_a_look_at_the_app_by_a_clock_far_behind_changes_nothing(collection, clock):
    before = study_on(collection, 0, 3, 12)
    clock.now = EVENING.replace(year=2001)
    assert collection.agenda().plan.day == date(2001, 3, 1)
    assert learner_of(collection).schedules[QUICK_SKILL].stability == before.stability
    clock.now = EVENING + timedelta(days=13)
    collection.refresh()
    assert learner_of(collection).schedules[QUICK_SKILL] == before


def test_a_merged_computer_whose_clock_is_ahead_does_not_move_our_days(collection, twin, tmp_path):
    study_on(twin, 100, 101)
    study_on(collection, 0, 5)
    collection.merge(twin.back_up(tmp_path / "ahead.db"))
    assert collection.redating()
    study_on(collection, 50)
    assert list(collection.progress().calendar) == on(0, 3, 4, 5, 50)


def test_a_look_by_a_clock_a_little_behind_does_not_blame_a_real_holiday(collection, twin, clock):
    study_on(collection, 0, 1, 10)
    clock.now = EVENING + timedelta(days=3)
    collection.refresh()
    assert study_on(collection, 11) == study_on(twin, 0, 1, 10, 11)


def test_a_computer_that_was_once_ahead_does_not_win_every_merge(collection, twin):
    study_on(twin, 0, 1100, 5)
    learner_of(collection).clock.now = EVENING + timedelta(days=5, hours=1)
    study(learner_of(collection))
    collection.reset([collection.catalogue.skills[QUICK_SKILL]])
    collection.merge(twin.folder.database)
    assert learner_of(collection).schedules == {}
