from datetime import timedelta
from random import Random

import pytest
from fsrs import Rating

from lasttake_core.cards.skill import NoCardError
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.store.records import Mode
from lasttake_core.study import tickets
from lasttake_core.study.learner import SkillState
from support.cards import cards_of, made_up_skill, no_card, right_responses
from support.data_files import query
from support.study import answer_all, answer_next, study_of

LAST_TAKE = SKILLS["trice.last-take"]
FACT = SKILLS["rb-table.r-for-75"]


def review_of(learner, skill=LAST_TAKE, seed=1):
    rng = Random(seed)
    return study_of(learner, rng, tickets.review(rng, skill, Mode.REVIEW))


def rating_of(sitting):
    return [each.rating for each in sitting.answered if each.rating][-1]


@pytest.mark.parametrize(
    ("misses", "seconds", "hinted", "rating"),
    [
        (0, 6, False, Rating.Good),
        (0, 3.5, False, Rating.Easy),
        (0, 3.7, False, Rating.Good),
        (0, 12, False, Rating.Good),
        (0, 12.5, False, Rating.Hard),
        (0, 2, True, Rating.Hard),
        (1, 2, False, Rating.Hard),
        (2, 2, False, Rating.Again),
    ],
)
def test_the_rating_follows_from_the_answers(learner, misses, seconds, hinted, rating):
    sitting = review_of(learner)
    for _ in range(misses):
        answer_next(sitting, right=False, seconds=seconds)
    assert rating_of(answer_all(sitting, seconds=seconds, hinted=hinted)) is rating


def test_one_miss_of_a_fact_is_again(learner):
    sitting = review_of(learner, FACT)
    assert answer_next(sitting, right=False).rating is Rating.Again


def test_with_timing_off_speed_is_neither_stored_nor_rated(learner):
    learner.change_settings(timing=False)
    assert rating_of(answer_all(review_of(learner), seconds=100)) is Rating.Good
    assert {answer.ms for answer in learner.store.log.answers()} == {None}


@pytest.mark.parametrize("mode", [Mode.NEW, Mode.REVIEW])
def test_a_review_is_two_to_four_cards_with_one_at_a_boundary(mode):
    for skill in SKILLS.values():
        review = tickets.review(Random(1), skill, mode)
        assert len(review) in ((1,) if skill.kind == "fact" else (2, 3, 4))
        assert sum(ticket.request.boundary for ticket in review) == 1


def test_a_miss_comes_back_a_few_cards_later_on_a_new_position(collection):
    sitting = collection.practise([LAST_TAKE])
    missed = answer_next(sitting, right=False)
    retry = answer_all(sitting).answered[4]
    assert retry.ticket.mode is Mode.RETRY
    assert retry.card.situation != missed.card.situation


def test_a_sitting_ends_even_if_every_answer_is_wrong(learner):
    # Three cards and one more try: a day ends in no more than four of one skill.
    assert len(answer_all(review_of(learner), right=False).answered) == 4


def test_practice_is_recorded_and_leaves_the_schedule_alone(collection, learner):
    answer_all(collection.practise([LAST_TAKE, FACT]))
    assert len(list(learner.store.log.answers())) == 10
    assert learner.schedules == {}


def test_evening_to_morning_counts_as_a_day(learner, clock):
    clock.advance(hours=2)
    answer_all(review_of(learner))
    clock.advance(hours=11)
    answer_all(review_of(learner, seed=2))
    assert learner.schedules[LAST_TAKE.id].stability == pytest.approx(7.3, abs=0.05)


def test_a_repeat_within_the_day_does_not_inflate_the_interval(learner):
    answer_all(review_of(learner))
    before = learner.schedules[LAST_TAKE.id]
    answer_all(review_of(learner, seed=2), seconds=1)
    assert learner.schedules[LAST_TAKE.id] == before


def test_undo_takes_back_the_answer_its_retry_and_its_rating(learner, clock):
    answer_all(review_of(learner, FACT))
    before = dict(learner.schedules)
    clock.advance(days=3)
    sitting = review_of(learner, FACT, seed=2)
    waiting = sitting.waiting
    answer_next(sitting, right=False)
    assert learner.schedules != before
    sitting.undo()
    assert (sitting.waiting, sitting.can_undo) == (waiting, False)
    assert learner.schedules == learner.store.schedules() == learner.replayed() == before
    assert [answer.correct for answer in learner.store.log.answers()] == [True]


def test_a_skill_that_gives_no_card_is_logged_and_skipped_unrated(learner, caplog):
    broken, rng = made_up_skill("trice.broken", no_card), Random(1)
    reviews = [tickets.review(rng, skill, Mode.REVIEW) for skill in (broken, LAST_TAKE)]
    sitting = study_of(learner, rng, tickets.mixed(reviews))
    while sitting.waiting[0].skill is broken:
        with pytest.raises(NoCardError, match="120 attempts") as failure:
            sitting.waiting[0].prepare()
        sitting.replace_card(failure.value)
    answer_all(sitting)
    assert "trice.broken" in caplog.text
    assert set(learner.schedules) == {LAST_TAKE.id}


def test_an_unfinished_exam_is_not_kept(collection, learner):
    answer_next(collection.exam())
    assert learner.store.tallies.exams() == {}


def test_a_reset_skill_is_new_again_and_its_answers_stay(learner):
    answer_all(review_of(learner))
    learner.reset([LAST_TAKE.id])
    assert learner.state(LAST_TAKE) is SkillState.NEW
    assert learner.replayed() == {}
    assert len(list(learner.store.log.answers())) == 3


def outcomes(learner):
    sql = "SELECT purpose, planned_for, outcome FROM sitting_outcomes ORDER BY id"
    return query(learner.store.folder.database, sql)


def test_a_sitting_is_recorded_with_its_purpose_its_day_and_its_outcome(collection, learner, clock):
    collection.exam().leave()
    answer_all(collection.learn(LAST_TAKE)).leave()
    left, cut_off = collection.practise([FACT]), review_of(learner)
    clock.advance(days=1)
    answer_next(left)
    left.leave()
    answer_next(cut_off)
    assert outcomes(learner) == [
        ("learn", "2027-03-01", "completed"),
        ("practice", "2027-03-01", "left"),
        ("study", "2027-03-01", "unfinished"),
    ]


def test_undoing_the_last_answer_opens_the_sitting_again(learner):
    answer_all(review_of(learner)).undo()
    assert [outcome for *_, outcome in outcomes(learner)] == ["unfinished"]


def sit_exam(sitting, cards=8):
    card = cards_of("over-the-board.whole", 1)[0]
    for _ in range(cards):
        sitting.answer(card, right_responses(card), 1000)
    return sitting


@pytest.mark.parametrize("before", [0, 3, 7])
def test_a_failed_card_of_an_exam_is_drawn_again(collection, before):
    sitting = sit_exam(collection.exam(), before)
    seed = sitting.waiting[0].seed
    sitting.replace_card(NoCardError("no"))
    assert (len(sitting.waiting), sitting.waiting[0].seed == seed) == (8 - before, False)
    assert sit_exam(sitting, 8 - before).result().score.exam.decisions == 8


def test_an_exam_short_of_cards_has_no_result_least_of_all_an_earlier_one(collection, learner):
    sit_exam(collection.exam())
    sitting = sit_exam(collection.exam(), 5)
    while sitting.waiting:
        sitting.replace_card(NoCardError("no"))
    sitting.leave()
    assert (sitting.is_complete, sitting.result().score) == (False, None)
    assert [outcome for *_, outcome in outcomes(learner)] == ["completed", "left"]


def test_a_day_whose_last_card_fails_is_still_done(collection, learner):
    sitting = review_of(learner)
    answer_next(sitting)
    while sitting.waiting:
        sitting.replace_card(NoCardError("no"))
    assert collection.agenda().plan.tickets == ()


def test_no_answer_in_a_test_can_be_undone(collection):
    for sitting in (collection.placement(), collection.exam()):
        answer_next(sitting, right=False)
        assert not sitting.can_undo


def test_a_miss_counts_however_its_review_is_left(learner, clock):
    answer_all(review_of(learner))
    clock.advance(days=5)
    sitting = review_of(learner, seed=2)
    answer_next(sitting)
    assert learner.schedules[LAST_TAKE.id].lapses == 0
    answer_next(sitting, right=False)
    # On disk already, with nothing left for the leaving to do.
    schedule = learner.store.schedules()[LAST_TAKE.id]
    assert (schedule.lapses, schedule.due_day - learner.today) == (1, timedelta(days=1))


def test_finishing_a_review_with_one_miss_replaces_that_failure(learner, clock):
    sitting = review_of(learner)
    answer_next(sitting, right=False)
    clock.advance(days=1)
    answer_all(sitting)
    schedule = learner.schedules[LAST_TAKE.id]
    assert (schedule.passes, schedule.lapses) == (1, 0)
