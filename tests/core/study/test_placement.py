from random import Random

import pytest

from lasttake_core.decks.curriculum import MAIN_LINE, SKILLS
from support.cards import right_responses, wrong_responses
from support.simulation import card_of

MAIN_IDS = [skill.id for skill in MAIN_LINE]


def with_steps(skill_id):
    return {skill_id}.union(*(with_steps(each.id) for each in SKILLS[skill_id].requires))


def place(collection, knows, *, admits=False):
    sitting = collection.placement()
    while sitting.waiting:
        ticket = sitting.waiting[0]
        assert ticket.request.defining
        card, right = card_of(ticket.skill.id, 0), knows(ticket.skill.id)
        if admits and not right:
            sitting.pass_over()
        else:
            sitting.answer(card, right_responses(card) if right else wrong_responses(card), 5000)
    return sitting


def test_an_expert_passes_the_main_line_and_more_in_thirty_cards(collection, learner):
    sitting = place(collection, lambda _: True)
    assert len(sitting.answered) <= 30
    assert {*MAIN_IDS, "adjusted-counts.isight-gaps", "epc.flat"} <= learner.schedules.keys()
    waits = [(each.due_day - learner.today).days for each in learner.schedules.values()]
    assert min(waits) >= 7
    assert max(map(waits.count, waits)) < len(waits) / 4, "they do not all come due at once"


@pytest.mark.parametrize("admits", [False, True])
def test_a_beginner_is_soon_done_and_loses_nothing(collection, learner, admits):
    before = collection.agenda().plan
    assert len(place(collection, lambda _: False, admits=admits).answered) <= 16
    after = collection.agenda().plan
    assert (learner.schedules, after.new, after.minutes) == ({}, before.new, before.minutes)


def test_it_uses_up_neither_the_days_minutes_nor_its_new_skills(collection):
    place(collection, lambda skill: skill.startswith("trice."))
    plan = collection.agenda().plan
    assert (len(plan.new), plan.new[0].id) == (4, "rules-20-10.even-race")
    assert 9 <= plan.minutes <= 11


@pytest.mark.parametrize("seed", range(8))
def test_it_finds_where_knowledge_ends_and_never_passes_what_is_unknown(collection, learner, seed):
    known = set().union(*map(with_steps, Random(seed).sample(MAIN_IDS, 3)))
    sitting = place(collection, known.__contains__)
    assert len(sitting.answered) <= 30
    assert learner.schedules.keys() <= known
    assert len(learner.schedules) >= 0.75 * len(known)
    assert learner.replayed() == learner.schedules


def test_one_miss_fails_a_task_however_its_other_cards_went(collection, learner):
    sitting = collection.placement()
    task = sitting.waiting[0].skill
    card = card_of(task.id, 0)
    for responses in (right_responses(card), wrong_responses(card)):
        sitting.answer(card, responses, 5000)
    assert sitting.waiting[0].skill.id in with_steps(task.id) - {task.id}
    assert learner.schedules == {}
