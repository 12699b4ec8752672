from random import Random

import pytest

from lasttake_core.cards.prepare import generate
from lasttake_core.decks.curriculum import SKILLS
from support.cards import card_of, right_responses, wrong_responses
from support.study import answer_next, start_courses

OURS = {
    *("trice.when-it-fails", "rules-20-10.swap", "rules-20-10.which-rule"),
    *("rb-table.underdog", "rb-table.between", "rb-table.by-heart"),
}


def with_steps(skill_id):
    return {skill_id}.union(*(with_steps(each.id) for each in SKILLS[skill_id].requires))


def place(collection, knows, *, admits=False):
    """Returns the sitting, and what its counter showed at each card."""
    sitting, counter = collection.placement(), []
    while sitting.waiting:
        ticket = sitting.waiting[0]
        words, share = sitting.progress(len(sitting.answered) + 1)
        counter.append(words)
        number, length = map(int, words.split(" of "))
        assert share == (number - 1) / length
        card, right = card_of(ticket.skill.id, 0), knows(ticket.skill.id)
        if admits and not right:
            sitting.pass_over()
        else:
            sitting.answer(card, right_responses(card) if right else wrong_responses(card), 5000)
            assert sitting.progress(len(sitting.answered))[0] == counter[-1]
    return sitting, counter


def test_an_expert_passes_just_what_was_asked_and_only_in_their_courses(collection, learner):
    promised = collection.agenda().placement_cards
    sitting, _ = place(collection, lambda _: True)
    asked = {each.record.skill for each in sitting.answered}
    assert (len(sitting.answered), learner.schedules.keys()) == (promised, asked)
    assert {"trice.nine-rule", "rules-20-10.twenty", "rb-table.estimate"} <= asked
    assert {SKILLS[id].deck for id in asked} == {"trice", "rules-20-10", "rb-table"}
    assert min((each.due_day - learner.today).days for each in learner.schedules.values()) >= 7


def test_it_asks_none_of_our_own_extensions(collection):
    start_courses(collection)
    tickets = collection.placement().waiting
    assert not OURS & {ticket.skill.id for ticket in tickets}
    assert "pips-and-rolls" not in {ticket.skill.deck for ticket in tickets}
    (request, _) = (t.request for t in tickets if t.skill.id == "rules-20-10.estimate")
    for seed in range(60):
        card = generate(SKILLS["rules-20-10.estimate"], seed, request)
        assert "our own" not in " ".join(card.remarks)


@pytest.mark.parametrize("admits", [False, True])
def test_a_beginner_is_soon_done_and_loses_nothing(collection, learner, admits):
    before = collection.agenda().plan
    assert len(place(collection, lambda _: False, admits=admits)[1]) == 3
    after = collection.agenda().plan
    assert (learner.schedules, after.new) == ({}, before.new)


def test_it_uses_up_neither_the_days_minutes_nor_its_new_skills(collection):
    place(collection, lambda skill: skill.startswith("trice."))
    plan = collection.agenda().plan
    assert (len(plan.new) >= 4, plan.new[0].id) == (True, "rules-20-10.even-race")
    assert 9 <= plan.minutes <= 11


@pytest.mark.parametrize("seed", range(8))
def test_it_passes_all_that_is_known_and_its_counter_always_moves(collection, learner, seed):
    askable = sorted({ticket.skill.id for ticket in collection.placement().waiting})
    known = set().union(*map(with_steps, Random(seed).sample(askable, 3)))
    _, counter = place(collection, known.__contains__, admits=seed % 2)
    assert learner.schedules.keys() == known.intersection(askable)
    places, totals = zip(*(map(int, each.split(" of ")) for each in counter), strict=True)
    assert (list(places), len(set(totals))) == (sorted(set(places)), 1)
    assert learner.replayed() == learner.schedules


def test_one_miss_fails_a_skill_however_its_other_cards_went(collection, learner):
    sitting = collection.placement()
    for right in (True, True, False):
        answer_next(sitting, right=right)
    assert learner.schedules.keys() == {"trice.last-take"}
    assert not any("trice.take" in with_steps(ticket.skill.id) for ticket in sitting.waiting)
