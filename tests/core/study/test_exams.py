"""Exams in words, and what an exam asks of whom."""

from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from lasttake_core.decks.courses import BEAR_OFF, COUNTING, MATCH_PLAY
from lasttake_core.store.tallies import ExamRecord
from lasttake_core.study.exam_history import comparison, in_words
from support.cards import card_of, right_responses
from support.study import answer_all, know, start_courses


def exam_of(losses):
    at, squares = datetime(2027, 1, 1, tzinfo=UTC), sum(loss**2 for loss in losses)
    return ExamRecord(at, len(losses), sum(losses) / len(losses), 600, True, squares)


def test_the_first_exams_are_set_beside_the_latest_with_no_verdict():
    exams = [exam_of([loss, 0] * 4) for loss in (0.02, 0.04, 0.1, 0.3, 0.5)]
    assert comparison(exams) == (
        "You lost 0.015 per decision in your first 2 exams, and 0.200 in your latest 2."
    )


def test_an_exam_of_another_mix_keeps_its_figure_and_is_not_compared():
    old, new = replace(exam_of([0.2] * 20), comparable=False), exam_of([0.4] + [0] * 7)
    assert in_words(old) == "You lost 0.200 per decision. It had another mix than your latest."
    assert comparison([old, new]) == ""


def test_in_the_long_race_it_has_long_money_races_with_the_counts_given(collection):
    collection.change_settings(goal="match")
    for done in answer_all(collection.exam()).answered:
        card = done.card
        assert (card.pips[0] > 60, card.situation.score, len(card.lead_in)) == (True, None, 1)
        assert sorted(int(given.value) for given in card.givens) == sorted(card.pips)
        assert not any(step.id.startswith("high-fives") for step in card.steps)


@pytest.mark.parametrize(
    ("course", "shows"),
    [
        (COUNTING, lambda request: not request.counts_given),
        (BEAR_OFF, lambda request: request.pips[1] <= 60),
        (MATCH_PLAY, lambda request: request.scores != (None,)),
    ],
    ids=["counting", "short races", "scores"],
)
def test_each_further_course_brings_its_own_part(collection, course, shows):
    before = any(shows(ticket.request) for ticket in collection.exam().waiting)
    start_courses(collection, course)
    assert (before, any(shows(t.request) for t in collection.exam().waiting)) == (False, True)


def test_it_is_offered_once_its_parts_are_taught_and_then_every_ten_days(
    collection, learner, clock
):
    know(learner, "trice")
    offers = [collection.agenda().exam_offer]
    know(learner, "rules-20-10")
    offers.append(collection.agenda().exam_offer)
    exam, card = collection.exam(), card_of("over-the-board.whole", 0)
    while exam.waiting:
        exam.answer(card, right_responses(card), 1000)
    for days in (9, 1):
        clock.advance(days=days)
        offers.append(collection.agenda().exam_offer)
    assert offers == [None, "baseline", None, "again"]
