from datetime import date, datetime

import pytest

from support.data_files import QUICK_SKILL, quick_sitting, study
from support.study import answer_next


@pytest.fixture
def studied(learner, clock):
    """Answers a card at each moment, and returns the study day of every answer so far."""

    def at(*moments):
        for moment in moments:
            clock.now = datetime.fromisoformat(moment)
            study(learner, 1)
        return [f"{answer.day:%m-%d}" for answer in learner.store.log.answers()]

    return at


def evenings(first, last, month="2027-03"):
    return [f"{month}-{day:02}T19:00+01:00" for day in range(first, last + 1)]


def test_the_day_turns_at_four(studied):
    moments = ("2027-03-01T23:59+01:00", "2027-03-02T03:59+01:00", "2027-03-02T04:00+01:00")
    assert studied(*moments) == ["03-01", "03-01", "03-02"]


@pytest.mark.parametrize(
    ("moments", "days"),
    [
        (
            ("2027-03-27T04:10+01:00", "2027-03-28T03:30+02:00", "2027-03-28T04:10+02:00"),
            ["03-27", "03-27", "03-28"],
        ),
        (
            ("2027-10-31T02:50+02:00", "2027-10-31T02:10+01:00", "2027-11-01T03:50+01:00"),
            ["10-30", "10-30", "10-31"],
        ),
    ],
    ids=["spring", "autumn"],
)
def test_daylight_saving_moves_no_day(studied, learner, moments, days):
    assert studied(*moments) == days
    assert learner.streaks() == (2, 2)


def test_the_hour_that_comes_twice_does_not_turn_the_day_back(studied, learner):
    learner.change_settings(day_turns_at=0)
    # In Santiago the clocks go back from midnight to 23:00.
    assert studied("2027-04-04T00:00-03:00", "2027-04-03T23:05-04:00") == ["04-04", "04-04"]


def test_a_streak_lasts_until_a_whole_day_is_missed(studied, learner, clock):
    assert learner.streaks() == (0, 0)
    studied(*evenings(1, 3))
    clock.now = datetime.fromisoformat("2027-03-05T03:59+01:00")
    assert learner.streaks() == (3, 3)
    clock.advance(minutes=1)
    assert learner.streaks() == (0, 3)
    studied(*evenings(5, 6))
    assert learner.streaks() == (2, 3)


def test_a_flight_west_does_not_go_back_a_day(studied, learner):
    tokyo, honolulu = "2027-03-02T09:00+09:00", "2027-03-01T22:00-10:00"
    assert studied(tokyo, honolulu, "2027-03-03T09:00-10:00") == ["03-02", "03-02", "03-03"]
    assert learner.streaks() == (2, 2)


def test_a_day_swallowed_by_a_flight_east_is_not_missed(studied, learner, clock):
    studied("2027-03-01T20:00-08:00")
    # In Sydney it is Wednesday, and in Los Angeles still Tuesday.
    clock.now = datetime.fromisoformat("2027-03-03T09:00+11:00")
    assert learner.streaks() == (1, 1)
    assert studied("2027-03-03T09:00+11:00", "2027-03-04T09:00+11:00")[1:] == ["03-03", "03-04"]
    assert learner.streaks() == (3, 3)


def test_a_day_missed_in_both_zones_is_missed(studied, learner):
    studied("2027-03-01T20:00+00:00", "2027-03-03T20:00+01:00")
    assert learner.streaks() == (1, 1)


def test_a_new_hour_for_the_turn_moves_no_day_and_loses_no_streak(studied, learner):
    learner.change_settings(day_turns_at=22)
    assert studied(*evenings(2, 3)) == ["03-01", "03-02"]
    learner.change_settings(day_turns_at=4)
    assert studied(*evenings(4, 4)) == ["03-01", "03-02", "03-04"]
    assert learner.streaks() == (3, 3)
    learner.change_settings(day_turns_at=23)
    assert learner.streaks() == (3, 3)


def test_the_day_turns_in_mid_sitting(learner, clock):
    clock.now = datetime.fromisoformat("2027-03-02T03:59+01:00")
    sitting = quick_sitting(learner)
    for _ in range(3):
        answer_next(sitting)
        clock.advance(seconds=40)
    assert [done.record.day.day for done in sitting.answered] == [1, 1, 2]
    assert learner.schedules[QUICK_SKILL].last_day == date(2027, 3, 2)
    assert learner.streaks() == (2, 2)
