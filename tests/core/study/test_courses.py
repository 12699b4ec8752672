"""What is taught when, how a course ends, and what a goal changes."""

from datetime import timedelta

import pytest

from lasttake_core.decks import curriculum
from lasttake_core.decks.courses import BEAR_OFF, COUNTING, COURSES, LONG_RACE, MATCH_PLAY
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.position import Stakes
from support.simulation import QUICK, SLOW, SimulatedLearner
from support.study import answer_all, answer_next, ask, know, start_courses

HEART = ["trice", "rules-20-10", "rb-table"]


def decks_taught(learner):
    return list(dict.fromkeys(skill.deck for skill in learner.syllabus()))


def sit_final(collection, *, misses=0, pace=1.0, course=LONG_RACE):
    final = collection.final(course)
    while final.waiting:
        seconds = pace * final.waiting[0].skill.seconds
        answer_next(final, right=len(final.answered) >= misses, seconds=seconds)
    return final.result()


def test_a_newcomer_has_the_long_race_and_nothing_else(collection, learner):
    (status,) = collection.agenda().courses
    assert (status.course.id, [deck.id for deck in status.course.decks]) == ("long-race", HEART)
    assert decks_taught(learner) == HEART
    assert collection.practice.last_order.skills == ("trice.take",)


def test_the_default_drill_is_the_whole_tasks_taught_in_the_learners_courses(collection, learner):
    know(learner, "trice.take", "rules-20-10.estimate", "trice.nine-rule", "epc.estimate")
    collection.switch("epc", False)
    assert collection.practice.last_order.skills == ("trice.take", "rules-20-10.estimate")


def test_every_deck_is_in_one_course_and_every_final_asks_its_own_skills():
    assert len({deck.id for course in COURSES for deck in course.decks}) == 13
    for course in COURSES:
        for skill, cases in course.final.items():
            assert skill in course.skills
            assert set(cases) <= {"", *skill.cases.ids}


@pytest.mark.parametrize("stakes", Stakes)
def test_no_skill_comes_before_what_it_builds_on(stakes):
    order = [skill.id for skill in curriculum.teaching_order(stakes)]
    assert sorted(order) == sorted(SKILLS)
    for place, skill_id in enumerate(order):
        assert {each.id for each in SKILLS[skill_id].requires} <= set(order[:place]), skill_id


def test_the_ladder_comes_early_and_what_is_trivial_or_backwards_is_optional(collection, learner):
    taught = [skill.name for skill in learner.syllabus() if skill.deck == "rb-table"]
    assert taught[:2] + taught[10:12] == ["d", "r", "between", "by-heart"]
    assert sorted(taught[2:10]) == [f"chance-{n}" for n in (60, 70, 75, 78, 80, 85, 90, 95)]
    assert not [name for name in taught if name.startswith(("r-for", "row", "chance-50"))]
    answer_all(collection.learn(SKILLS["rb-table.r-for-78"]))
    taught = {skill.name for skill in learner.syllabus()}
    assert ("r-for-78" in taught, "row-51" in taught) == (True, False)


def test_a_course_can_be_started_at_any_time_and_begins_at_once(collection, learner):
    start_courses(collection, MATCH_PLAY, BEAR_OFF)
    assert {skill.deck for skill in collection.agenda().plan.new} > {"trice", "endings"}
    assert {skill.track.id for skill in learner.syllabus() if skill.track} == {
        "isight",
        "endings.at-a-score",
    }
    collection.switch_course(MATCH_PLAY, False)
    assert not [skill for skill in learner.syllabus() if "score" in skill.id]
    assert [each.course for each in collection.agenda().courses] == [LONG_RACE, BEAR_OFF]


def test_a_method_that_has_been_begun_stays_on(collection, learner):
    collection.switch("isight", False)
    answer_all(collection.learn(SKILLS["adjusted-counts.keith-gaps"]))
    taught = {skill.id for skill in learner.syllabus()}
    assert "adjusted-counts.keith-action" in taught
    assert "adjusted-counts.isight-action" not in taught


def test_over_the_board_races_are_long_until_a_count_for_short_ones_is_known(collection, learner):
    def lengths():
        return {t.request.pips for t in collection.learn(SKILLS["over-the-board.take"]).waiting}

    assert lengths() == {(61, 120)}
    know(learner, "adjusted-counts.isight-action")
    assert lengths() == {None}


def test_the_final_states_its_standard(collection):
    # 3 × 8 + 6 × 10 + 16 + 7 × 15 + 3 × 30 = 295 seconds at target pace.
    assert collection.course_status(LONG_RACE).finish_line == (
        "To pass the final, get 17 of its 20 cards right in 7 minutes and 15 seconds."
    )


@pytest.mark.parametrize(
    ("misses", "pace", "passed"), [(3, 1.47, True), (4, 0.5, False), (0, 1.49, False)]
)
def test_it_takes_both_accuracy_and_time(collection, learner, misses, pace, passed):
    assert sit_final(collection, misses=misses, pace=pace).passed == passed
    assert bool(collection.course_status(LONG_RACE).passed_on) == passed
    assert learner.schedules == {}


def test_with_timing_off_it_takes_accuracy_alone(collection):
    collection.change_settings(timing=False)
    assert collection.course_status(LONG_RACE).finish_line.endswith("20 cards right.")
    assert sit_final(collection, pace=5).passed


def test_one_that_is_left_is_not_passed_however_well_it_went(collection):
    final = collection.final(LONG_RACE)
    for _ in range(19):
        answer_next(final, seconds=1)
    final.leave()
    assert (final.result().passed, collection.course_status(LONG_RACE).finals) == (False, [])


def test_a_pass_stands_and_brings_the_offer_of_the_next_course(collection):
    assert collection.agenda().next_course is None
    sit_final(collection)
    sit_final(collection, misses=20)
    assert collection.agenda().next_course is COUNTING
    collection.switch_course(COUNTING, False)
    assert collection.agenda().next_course is BEAR_OFF
    start_courses(collection, BEAR_OFF)
    assert collection.agenda().next_course is None


@pytest.mark.slow
@pytest.mark.parametrize("course", COURSES[1:], ids=lambda course: course.id)
def test_every_other_final_can_be_passed(collection, course):
    assert sit_final(collection, course=course).passed


def test_a_goal_keeps_to_the_learners_courses(collection, learner):
    collection.change_settings(goal="match", goal_day=collection.today + timedelta(days=30))
    assert (decks_taught(learner), collection.outlook().skills_left) == (HEART, 36)
    start_courses(collection, MATCH_PLAY, BEAR_OFF)
    assert decks_taught(learner)[3:5] == ["match-score", "endings"]
    collection.change_settings(goal="money")
    assert decks_taught(learner)[-1] == "match-score"


@pytest.mark.slow
@pytest.mark.parametrize("how", [QUICK, SLOW], ids=["quick", "slow"])
@pytest.mark.parametrize(
    ("stakes", "days", "more"), [("money", 18, []), ("match", 30, COURSES[1:4])]
)
def test_a_goal_that_is_enough_stays_enough_and_is_reached(collection, how, stakes, days, more):
    start_courses(collection, LONG_RACE, *more)
    collection.change_settings(
        goal=stakes, goal_day=collection.today + timedelta(days=days), minutes=3
    )
    outlook = collection.outlook()
    assert f"you need about {outlook.minutes_needed} minutes" in outlook.advice
    collection.change_settings(minutes=outlook.minutes_needed)
    simulated = SimulatedLearner(collection, temperament=how)
    for _ in range(days):
        assert collection.outlook().is_enough
        simulated.study(1)
    assert collection.outlook().skills_left == 0
    minutes = [day.seconds_by_mode.total() / 60 for day in simulated.days]
    assert sum(minutes) <= 1.1 * days * outlook.minutes_needed


def test_the_last_days_review_what_would_have_faded_and_teach_nothing(collection, learner, clock):
    for deck in collection.catalogue.decks:
        collection.switch(deck, deck in ("rules-20-10", "match-score"))
    know(learner, "rules-20-10")
    collection.suspend(SKILLS["match-score.beaver"], True)
    clock.advance(days=2)
    assert (collection.agenda().plan.due, bool(collection.agenda().plan.new)) == ((), True)
    collection.change_settings(goal="money", goal_day=collection.today + timedelta(days=4))
    plan = collection.agenda().plan
    assert ({skill.deck for skill in plan.due}, plan.new) == ({"rules-20-10"}, ())
    clock.advance(days=5)
    assert collection.agenda().plan.outlook is None


def test_a_deck_that_is_switched_off_does_not_bar_the_final(collection, learner, clock):
    collection.switch("rb-table", False)
    know(learner, "trice", "rules-20-10")
    clock.advance(days=4)
    for skill in LONG_RACE.final:
        ask(learner, skill.id, 5, 5, 5)
    assert collection.agenda().final is LONG_RACE
    assert {t.skill.deck for t in collection.final(LONG_RACE).waiting} == {"trice", "rules-20-10"}


@pytest.mark.parametrize(("misses", "pace", "days"), [(4, 1.5, 1), (5, 1, 2), (0, 1.6, 2)])
def test_a_narrow_miss_is_offered_again_sooner(collection, learner, clock, misses, pace, days):
    know(learner, *HEART)
    clock.advance(days=4)
    for skill in LONG_RACE.final:
        ask(learner, skill.id, 5, 5, 5)
    assert not sit_final(collection, misses=misses, pace=pace).passed
    for _ in range(days):
        assert collection.agenda().final is None
        clock.advance(days=1)
    assert collection.agenda().final is LONG_RACE
