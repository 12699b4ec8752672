"""Weeks and months of study at ten minutes a day. Set LASTTAKE_SEEDS for more runs of each."""

from collections import Counter
from itertools import groupby, pairwise
from statistics import fmean, median

import pytest

from lasttake_core.decks import curriculum
from lasttake_core.decks.courses import COUNTING, COURSES, LONG_RACE
from lasttake_core.study.learner import SkillState
from support.cards import DEEP_SEEDS
from support.simulation import QUICK, SLOW, SimulatedLearner, never_quicker
from support.study import start_courses

pytestmark = pytest.mark.slow
WEAK = ("trice.nine-rule", "rules-20-10.twenty")
every_seed = pytest.mark.parametrize("seed", range(DEEP_SEEDS or 3))


def longest_run(answered):
    return max(len(list(run)) for _, run in groupby(each.ticket.skill for each in answered))


@every_seed
@pytest.mark.parametrize(("how", "times"), [(QUICK, 1), (SLOW, 2)], ids=["quick", "slow"])
def test_the_long_race_is_begun_by_day_10_and_passed_by_day_21(
    collection, learner, how, times, seed
):
    simulated = SimulatedLearner(collection, seed=seed, temperament=how)
    while not simulated.passed_on and len(simulated.days) < 21 * times:
        simulated.study(1)
    assert simulated.passed_on
    assert max(simulated.first_day_of(skill.id) for skill in learner.syllabus()) <= 10 * times
    assert simulated.first_day_of("trice.take") == 1
    assert simulated.first_day_of("rb-table.chance-78") <= 4 * times
    minutes = [day.seconds_by_mode.total() / 60 for day in simulated.days]
    assert (fmean(minutes) <= 10.5, max(minutes) <= 12.5) == (True, True)
    assert max(longest_run(day.answered) for day in simulated.days if day.answered) <= 5


@pytest.mark.parametrize("how", [QUICK, SLOW], ids=["quick", "slow"])
def test_one_who_does_not_get_quicker_does_not_pass_and_masters_nothing(collection, how):
    simulated = SimulatedLearner(collection, temperament=never_quicker(how)).study(42)
    assert not any(simulated.take_final(LONG_RACE) for _ in range(10))
    assert (simulated.passed_on, collection.mastery(LONG_RACE).mastered) == ({}, 0)


def test_an_exception_that_is_never_passed_holds_nothing_up(collection, learner):
    hopeless = {each.id for each in curriculum.EXCEPTIONS}
    SimulatedLearner(collection, hopeless=hopeless).study(21)
    assert collection.mastery(LONG_RACE).new == 0


def test_with_every_course_the_heart_is_never_left_and_mastered_means_fluent(collection, learner):
    start_courses(collection)
    simulated = SimulatedLearner(collection).study(100)
    last_month = [each for day in simulated.days[-30:] for each in day.answered]
    asked = Counter(each.record.skill for each in last_month)
    assert asked["rules-20-10.twenty"] >= 12
    for skill in learner.syllabus():
        times = [a.ms for a in collection.latest_answers(10, skill=skill.id) if a.correct]
        if learner.state(skill) is SkillState.MASTERED:
            assert median(times) <= 1250 * skill.seconds
        if skill in LONG_RACE.skills and not learner.is_fluent(skill):
            assert asked[skill.id], "a slow skill keeps coming back"
    assert len({each.ticket.skill.deck for each in last_month}) >= 8, "other courses go on too"


def test_half_a_year_of_study(collection, learner):
    start_courses(collection, *COURSES[:2])
    simulated = SimulatedLearner(collection, WEAK).study(180)
    gaps = {
        skill: [later - earlier for earlier, later in pairwise(days)]
        for skill, days in simulated.review_days.items()
    }
    weak = [gap for skill in WEAK for gap in gaps.pop(skill)]
    assert set(simulated.review_days) == {skill.id for skill in learner.syllabus()}
    first, third = (median(g[n] for g in gaps.values() if len(g) > n) for n in (0, 2))
    assert third >= 3 * first, "intervals grow"
    assert median(weak) < median(gap for each in gaps.values() for gap in each)
    assert max(day.plan.postponed for day in simulated.days[-30:]) < 10, "no backlog builds up"
    assert median(day.seconds_by_mode.total() for day in simulated.days[95:104]) > 8 * 60
    assert learner.replayed() == learner.store.schedules()


def test_one_who_stays_slow_still_gets_reviews_and_the_course_that_they_start(collection, learner):
    simulated = SimulatedLearner(collection, temperament=never_quicker(SLOW)).study(30)
    start_courses(collection, COUNTING)
    simulated.study(45)
    assert collection.mastery(COUNTING).begun >= 7
    assert len({skill for day in simulated.days[30:] for skill in day.reviewed}) >= 25
