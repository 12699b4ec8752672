"""Mastered means right, in time and lasting, and what is slow keeps coming back."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from lasttake_core.decks.courses import COUNTING
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.store.records import Mode
from support.study import answer_next, ask, know, start_courses

# Its target is 6 seconds.
SKILL = SKILLS["trice.last-take"]


@pytest.fixture
def remembered(learner, clock):
    """FSRS expects it to last for months."""
    know(learner, SKILL.id)
    lasting = replace(
        learner.schedules[SKILL.id], stability=90, due_day=learner.today + timedelta(days=90)
    )
    learner.store.put_schedules({SKILL.id: lasting})
    learner.load()
    return learner


@pytest.mark.parametrize(
    ("days", "answers", "timing", "state"),
    [
        (7, [6] * 8 + [None] * 2, True, "mastered"),
        (7, [6] * 7 + [None] * 3, True, "learning"),
        (7, [17] * 10, True, "learning"),
        (7, [17] * 10, False, "mastered"),
        (7, [17] * 10 + [5] * 6, True, "mastered"),
        (7, [5] * 2, True, "learning"),
        (6, [5] * 10, True, "learning"),
    ],
)
def test_mastered_goes_by_its_own_recent_cards(remembered, clock, days, answers, timing, state):
    clock.advance(days=days)
    ask(remembered, SKILL.id, *answers)
    remembered.change_settings(timing=timing)
    assert remembered.state(SKILL) == state


def test_a_slow_skill_comes_back_though_it_is_not_due_and_ahead_of_a_new_course(
    collection, remembered, clock
):
    for skill in remembered.syllabus()[1:]:
        collection.suspend(skill, True)
    start_courses(collection, COUNTING)
    know(remembered, "high-fives.weighted-sum")
    clock.advance(days=1)
    ask(remembered, SKILL.id, 17, 17, 17)
    clock.advance(days=1)
    tickets = collection.agenda().plan.tickets
    slow = min(t.rank for t in tickets if t.skill is SKILL and t.mode is Mode.SPEED)
    assert slow < min(t.rank for t in tickets if t.mode is Mode.NEW and t.rank)


def test_a_skills_time_is_the_same_on_every_screen(collection, learner, clock):
    know(learner, SKILL.id)
    for times in ((14, 12, 13), (9, 30, None, 7)):
        ask(learner, SKILL.id, *times)
        clock.advance(days=2)
    sitting = collection.practise([SKILL])
    answer_next(sitting, seconds=5)
    in_decks = collection.deck_status(collection.catalogue.decks["trice"]).skills[0].form.seconds
    figures = collection.progress(deck="trice", skill=SKILL.id)
    *_, on_the_chart = figures.timings[0].seconds.values()
    # The median of 9, 30, 7 and 5.
    assert in_decks == on_the_chart == sitting.result().skills[0].seconds == 8
    assert "→ 8.0 s" in figures.sentences[1]
