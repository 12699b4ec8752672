"""What is taught when, and what a goal changes."""

from datetime import timedelta

import pytest

from lasttake_core.decks import curriculum
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.position import Stakes
from support.cards import right_responses
from support.simulation import QUICK, SLOW, SimulatedLearner, card_of
from support.study import answer_all, know, todays_sitting

MILESTONES = {
    "trice.take": 1,
    **dict.fromkeys(("trice.last-take", "rules-20-10.even-race", "rb-table.d"), 3),
    **dict.fromkeys(("trice.cube-action", "rules-20-10.estimate", "rb-table.estimate"), 10),
    "over-the-board.take": 14,
}


def decks_taught(learner):
    after_the_main_line = [skill for skill in learner.course() if skill not in curriculum.MAIN_LINE]
    return list(dict.fromkeys(skill.deck for skill in after_the_main_line))


@pytest.mark.parametrize("stakes", Stakes)
def test_no_skill_comes_before_what_it_builds_on(stakes):
    order = [skill.id for skill in curriculum.teaching_order(stakes)]
    for place, skill_id in enumerate(order):
        assert {each.id for each in SKILLS[skill_id].requires} <= set(order[:place]), skill_id


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("temperament", "times"), [(QUICK, 1), (SLOW, 2)], ids=["quick", "slow"])
@pytest.mark.slow
def test_the_milestones_at_ten_minutes_a_day(collection, temperament, times, seed):
    simulated = SimulatedLearner(collection, seed=seed, temperament=temperament).study(14 * times)
    late = [
        skill for skill, day in MILESTONES.items() if simulated.first_day_of(skill) > day * times
    ]
    assert late == []


@pytest.mark.slow
def test_an_exception_that_is_never_passed_holds_nothing_up(collection):
    simulated = SimulatedLearner(
        collection, hopeless={each.id for each in curriculum.EXCEPTIONS}
    ).study(24)
    assert simulated.first_day_of("over-the-board.take") <= 24


def test_one_adjusted_count_and_no_elective_by_default(collection, learner):
    tracks = {skill.track.id for skill in learner.course() if skill.track}
    assert (tracks, "contact-wastage" in decks_taught(learner)) == ({"isight"}, False)


def test_those_who_have_begun_them_keep_them(collection, learner):
    for skill_id in ("adjusted-counts.keith-gaps", "contact-wastage.kinds"):
        answer_all(collection.learn(SKILLS[skill_id]))
    taught = {skill.id for skill in learner.course()}
    assert {"adjusted-counts.keith-action", "contact-wastage.hit"} <= taught


def test_a_learner_with_keith_alone_keeps_it_and_can_add_our_count(collection, learner):
    collection.switch("isight", False)
    answer_all(collection.learn(SKILLS["adjusted-counts.keith-gaps"]))
    taught = {skill.id for skill in learner.course()}
    assert {"adjusted-counts.keith-action", "pips-and-rolls.action"} <= taught
    assert all({each.id for each in SKILLS[skill_id].requires} <= taught for skill_id in taught)


def test_the_elective_is_offered_once_when_the_path_is_done(collection, learner):
    for deck in collection.catalogue.decks:
        if deck not in ("epc", "contact-wastage"):
            collection.switch(deck, False)
    assert collection.agenda().elective is None
    know(learner, "epc")
    assert collection.agenda().elective.id == "contact-wastage"
    collection.switch("contact-wastage", False)
    assert collection.agenda().elective is None


def test_over_the_board_races_are_long_until_a_count_for_short_ones_is_known(collection, learner):
    def lengths():
        return {t.request.pips for t in collection.learn(SKILLS["over-the-board.take"]).waiting}

    assert lengths() == {(61, 120)}
    know(learner, "adjusted-counts.isight-action")
    assert lengths() == {None}


def test_a_goal_decides_when_match_scores_come(collection, learner):
    collection.change_settings(goal="match")
    assert decks_taught(learner)[3:7] == [
        "match-score",
        "endings",
        "pips-and-rolls",
        "adjusted-counts",
    ]
    collection.change_settings(goal="money")
    assert decks_taught(learner)[-1] == "match-score"
    assert collection.outlook() is None


@pytest.mark.parametrize(("stakes", "days"), [("match", 21), ("money", 30)])
@pytest.mark.slow
def test_the_minutes_that_a_goal_asks_for_reach_it(collection, stakes, days):
    collection.change_settings(goal=stakes, goal_day=collection.today + timedelta(days=days))
    outlook = collection.outlook()
    assert not outlook.is_enough
    assert f"it takes about {outlook.minutes_needed}" in outlook.advice
    collection.change_settings(minutes=outlook.minutes_needed)
    assert collection.outlook().is_enough
    SimulatedLearner(collection).study(days)
    assert collection.outlook().skills_left == 0


def test_minutes_that_are_called_too_few_are(collection):
    collection.change_settings(goal="match", goal_day=collection.today + timedelta(days=21))
    SimulatedLearner(collection).study(21)
    assert collection.outlook().skills_left > 10


def test_the_last_days_review_what_would_have_faded_and_teach_nothing(collection, learner, clock):
    for deck in collection.catalogue.decks:
        collection.switch(deck, deck in ("rules-20-10", "epc"))
    know(learner, "rules-20-10")
    clock.advance(days=2)
    assert (collection.agenda().plan.due, bool(collection.agenda().plan.new)) == ((), True)
    collection.change_settings(goal="money", goal_day=collection.today + timedelta(days=4))
    plan = collection.agenda().plan
    assert ({skill.deck for skill in plan.due}, plan.new) == ({"rules-20-10"}, ())
    clock.advance(days=5)
    assert collection.agenda().plan.outlook is None


def test_an_exam_is_offered_after_the_first_sitting_and_then_every_ten_days(collection, clock):
    offers = [collection.agenda().exam_offer]
    answer_all(todays_sitting(collection))
    offers.append(collection.agenda().exam_offer)
    exam, card = collection.exam(), card_of("over-the-board.whole", 0)
    while exam.waiting:
        exam.answer(card, right_responses(card), 1000)
    for days in (9, 1):
        clock.advance(days=days)
        offers.append(collection.agenda().exam_offer)
    assert offers == [None, "baseline", None, "again"]
