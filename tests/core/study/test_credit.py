"""What one skill's cards do for another, and for the next cards of their own."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from fsrs import Card, Rating, Scheduler, State

from lasttake_core.cards.prepare import generate
from lasttake_core.cards.request import Request
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.store.records import AnswerRecord, Mode
from lasttake_core.study.dealing import _toward_weak_cases, weak_cases
from lasttake_core.study.drill import Practice
from lasttake_core.study.tickets import review
from support.cards import responses_to, right_responses, wrong_responses
from support.study import (
    EVENING,
    FakeClock,
    answer_all,
    answer_next,
    ask,
    know,
    open_learner,
    study_of,
)

STEP, TASK = "trice.last-take", "trice.take"


def sitting_of(learner, skill_id, kind=study_of, mode=Mode.SPEED):
    return kind(learner, Random(1), review(Random(1), SKILLS[skill_id], mode))


@pytest.fixture
def before(learner, clock):
    """The step's schedule, twelve days into a wait of nearly four weeks. It is fluent."""
    learner.change_settings(retention=0.8)
    know(learner, STEP, TASK, "trice.doubling-point")
    clock.advance(days=12)
    ask(learner, STEP, 5, 5, 5)
    return learner.schedules[STEP]


def test_a_whole_task_done_well_postpones_its_steps_until_that_is_undone(learner, before):
    sitting = answer_all(sitting_of(learner, TASK))
    after = learner.schedules[STEP]
    assert after.due_day > before.due_day + timedelta(days=7)
    assert (after.passes, learner.replayed()) == (before.passes, learner.schedules)
    sitting.undo()
    assert learner.schedules[STEP] == before


@pytest.mark.parametrize("how", [{"right": False}, {"hinted": True}, {"seconds": 60}])
def test_one_done_badly_earns_nothing(learner, before, how):
    answer_all(sitting_of(learner, TASK), **how)
    assert learner.schedules[STEP].due_day <= before.due_day


def test_a_step_that_is_slow_on_its_own_cards_is_not_postponed(learner, before):
    ask(learner, STEP, *[17] * 5)
    answer_all(sitting_of(learner, TASK))
    assert learner.schedules[STEP] == before


def test_free_practice_earns_nothing(learner, before):
    answer_all(sitting_of(learner, TASK, Practice, Mode.PRACTICE))
    assert learner.schedules[STEP] == before


def test_a_slip_in_a_step_brings_it_back_now_and_tomorrow(learner, before):
    sitting = sitting_of(learner, "trice.doubling-point")
    card = generate(SKILLS["trice.doubling-point"], 3, Request(pips=(71, 78)))
    slip = next(slip for slip in card.slips if slip.skill == STEP)
    sitting.answer(card, responses_to(card, [str(slip.answer)]), 5000)
    assert sitting.waiting[1].skill.id == STEP
    answer_all(sitting_of(learner, TASK))
    assert learner.schedules[STEP].due_day == learner.today + timedelta(days=1)


def test_so_does_a_miss_that_the_walkthrough_traces_to_it(learner, before):
    sitting = sitting_of(learner, TASK)
    answer_next(sitting, right=False)
    for skill_id in (STEP, STEP, "trice.short-race"):
        sitting.trace_miss(skill_id)
    assert [ticket.skill.id for ticket in sitting.waiting if ticket.skill.id != TASK] == [STEP]
    assert learner.schedules[STEP].due_day == learner.today + timedelta(days=1)


def answers(case, count, *, misses=0, ms=5000):
    return [
        AnswerRecord(
            EVENING, EVENING.date(), 1, Mode.REVIEW, TASK, "", "", n >= misses, ms=ms, case_id=case
        )
        for n in range(count)
    ]


@pytest.mark.parametrize(
    ("trouble", "weak"),
    [({}, []), ({"misses": 1}, []), ({"misses": 3}, ["long"]), ({"ms": 9000}, ["long"])],
)
def test_a_case_is_weak_when_it_is_missed_or_slow(trouble, weak):
    assert list(weak_cases(answers("short", 12) + answers("long", 6, **trouble))) == weak


def test_about_half_of_the_cards_lean_to_it():
    tickets = _toward_weak_cases(
        Random(1), review(Random(1), SKILLS[TASK], Mode.SPEED, length=200), {"a": 1}
    )
    assert 80 < sum(ticket.request.case == "a" for ticket in tickets) < 120


@pytest.mark.parametrize("how", [{"right": False}, {"hinted": True}], ids=["Again", "Hard"])
def test_a_skills_own_rating_outranks_credit(learner, before, how):
    answer_all(sitting_of(learner, TASK))
    answer_all(sitting_of(learner, STEP, mode=Mode.REVIEW), **how)
    rating = Rating.Hard if "hinted" in how else Rating.Again
    memory = Card(1, State.Review, None, before.stability, before.difficulty)
    memory.last_review = (now := datetime.now(UTC)) - timedelta(days=12)
    expected, _ = Scheduler(relearning_steps=()).review_card(memory, rating, now)
    assert learner.schedules[STEP].stability == pytest.approx(expected.stability)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_the_order_of_a_days_cards_never_changes_a_schedule(tmp_path, seed):
    rng, skills = Random(seed), (STEP, TASK, "trice.doubling-point")

    def a_day():
        """Reviews, each with an answer for every card: right, hinted, wrong, or a known slip."""
        reviews = (review(rng, SKILLS[rng.choice(skills)], Mode.REVIEW, length=2) for _ in "1234")
        return [(t, rng.choices("rhws", (8, 1, 1, 1))[0]) for each in reviews for t in each]

    days = [(rng.choice((1, 2, 5, 9)), a_day()) for _ in range(5)]
    outcomes = []
    for name in "ab":
        learner = open_learner(tmp_path / name, clock := FakeClock())
        for gap, cards in days:
            clock.advance(days=gap)
            cards = rng.sample(cards, len(cards))
            sitting = study_of(learner, Random(1), [ticket for ticket, _ in cards])
            for ticket, how in cards:
                sitting.waiting = tuple(t for t in sitting.waiting if t.mode is not Mode.RETRY)
                card = generate(ticket.skill, ticket.seed, ticket.request)
                given = right_responses(card) if how in "rh" else wrong_responses(card)
                for slip in card.slips if how == "s" else ():
                    given = responses_to(card, [str(slip.answer)]) if slip.skill == STEP else given
                sitting.answer(card, given, round(1000 * ticket.skill.seconds), hinted=how == "h")
            assert learner.schedules == learner.replayed()
        outcomes.append(learner.schedules)
        learner.store.close()
    assert outcomes[0] == outcomes[1] != {}
