"""Every expected figure is worked out from the rows of `support.small_log`."""

from datetime import date, timedelta
from random import Random

import pytest

from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.progress.figures import Bias, Figures, progress
from lasttake_core.store.records import Mode, Schedule
from lasttake_core.study.drill import Practice
from lasttake_core.study.standing import Mastery
from lasttake_core.study.tickets import review
from support.data_files import study
from support.small_log import ACTION, NINE, ROUNDED, TAKE, write_small_log
from support.study import answer_next

TODAY = date(2027, 3, 1)


@pytest.fixture
def logged(learner):
    write_small_log(learner)
    return learner


def figures(answers, right, seconds, timed, lost=0, decisions=0):
    per_decision = round(lost / decisions, 6) if decisions else None
    return Figures(answers, round(right / answers, 6), round(seconds / timed, 6), per_decision)


def ago(days):
    return TODAY - timedelta(days=days)


def test_an_empty_log(learner):
    found = progress(learner)
    assert (found.reviews, found.streak, found.calendar, found.skills) == (0, 0, {}, {})
    assert found.exams == found.bias == found.slips == found.timings == []
    assert found.forecast == [0] * 30


def test_the_totals(logged):
    found = progress(logged)
    assert (found.reviews, found.streak, found.longest_streak) == (16, 2, 3)
    assert found.calendar == {ago(10): 2, ago(9): 1, ago(8): 2, ago(1): 5, TODAY: 6}
    assert found.decks == {
        "trice": figures(7, 3, 42, 6, 0.12, 2),
        "over-the-board": figures(9, 6, 138, 9, 0.08, 2),
    }
    assert found.skills[TAKE] == figures(5, 2, 30, 5)
    assert found.skills[ACTION] == figures(2, 1, 12, 1, 0.12, 2)


def test_what_to_work_on(logged):
    found = progress(logged)
    assert [(s.skill, s.id, s.times) for s in found.slips] == [
        (TAKE, NINE, 2),
        (TAKE, ROUNDED, 1),
    ]
    assert found.slips[0].slip == "You forgot the 9 Rule"


def test_the_exam(logged):
    (exam,) = progress(logged).exams
    assert (exam.decisions, exam.seconds) == (2, 78)
    assert exam.equity_lost_per_decision == pytest.approx(0.04)


def test_bias_is_that_of_the_trailers_chance_without_wild_answers(logged):
    found = progress(logged)
    bands = {
        (b.long_race, b.answers, round(b.estimate, 2), round(b.truth, 2)) for b in found.estimates
    }
    assert bands == {
        (True, 3, 24.33, 23.33),
        (True, 1, 33, 30),
        (True, 1, 44, 40),
        (False, 1, 10, 12),
    }
    assert list(map(str, found.bias)) == ["In long races you give the underdog 2 points too much."]


def test_the_other_ways_to_word_a_bias():
    assert str(Bias(False, 9, -1.04)) == "In short races you give the underdog 1 point too little."
    assert (
        str(Bias(True, 9, 0.4)) == "In long races your estimates are neither too high nor too low."
    )


def test_the_filters(logged):
    assert progress(logged, days=9).reviews == 13
    assert progress(logged, days=8).reviews == 11
    assert [(s.id, s.times) for s in progress(logged, days=10).slips] == [(NINE, 1)]
    assert progress(logged, deck="trice", days=2).decks == {"trice": figures(2, 2, 2, 1, 0, 1)}
    assert progress(logged, deck="trice", skill=ACTION).calendar == {ago(8): 1, ago(1): 1}
    trice = progress(logged, deck="trice")
    assert (list(trice.mastery), trice.estimates) == (["trice"], [])
    assert progress(logged, deck="over-the-board").slips == []


def test_mastery_and_the_next_thirty_days(learner):
    skills = learner.catalogue.decks["trice"].skills
    waits = ((-3, 2), (0, 5), (1, 20.9), (29, 21), (30, 90), (2, 50))
    for skill, (wait, stability) in zip(skills, waits, strict=False):
        schedule = Schedule(skill.id, stability, 5, ago(9), ago(5), ago(-wait), 1, 0)
        learner.store.put_schedules({skill.id: schedule}, only=skill.id)
    learner.suspend(skills[5].id, True)
    learner.refresh()
    found = progress(learner)
    assert found.mastery["trice"] == Mastery(new=len(skills) - 6, learning=5, mastered=0)
    assert str(found.mastery["trice"]) == "5 of 11 begun, 0 mastered"
    assert len(found.mastery) == 14, "whichever courses are under way"
    assert found.forecast == [2, 1, *[0] * 27, 1]
    assert sum(progress(learner, deck="epc").forecast) == 0


def test_a_long_timing_goes_by_weeks_that_end_today(learner, clock):
    for days in (0, 93, 1, 6):
        clock.advance(days=days)
        answer_next(Practice(learner, Random(1), review(Random(1), SKILLS[TAKE], Mode.PRACTICE)))
    (timing,), today = progress(learner).timings, TODAY + timedelta(days=100)
    assert timing.days == 7
    # The first week is dated from its first answer.
    assert [(today - start).days for start in timing.seconds] == [100, 13, 6]


def test_answers_dated_by_a_wild_clock_are_charted_where_they_fit(learner, clock):
    for days in (0, 20_000, -20_000):
        clock.advance(days=days)
        study(learner, 1)
    found = progress(learner)
    assert (found.reviews, found.calendar) == (3, {TODAY: 3})


def test_times_are_charted_a_skill_at_a_time_against_its_target(logged):
    (timing,) = progress(logged, skill=TAKE).timings
    assert (timing.skill, timing.target, timing.seconds) == (TAKE, 6, {ago(8): 4, ago(1): 3})
    assert timing.accuracy == {ago(10): 0, ago(9): 0, ago(8): 0.5, ago(1): round(2 / 3, 6)}
    assert len(progress(logged).timings) == 3
