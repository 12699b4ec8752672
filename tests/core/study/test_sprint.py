from random import Random

import pytest

from lasttake_core.decks.curriculum import SPRINTS
from support.cards import right_responses, wrong_responses
from support.study import answer_next


def run(collection, seconds, misses=0, kind=SPRINTS[2]):
    sprint = collection.practice.sprint(kind)
    while sprint.waiting:
        answer_next(sprint, seconds=seconds, right=len(sprint.answered) >= misses)
    return sprint


def test_three_minutes_hold_fewer_answers_after_misses_and_move_no_schedule(collection, learner):
    collection.change_settings(timing=False)
    assert run(collection, 10).hits == 18
    # Each miss takes its own ten seconds and ten more.
    assert run(collection, 10, misses=2).hits == 14
    assert learner.schedules == {}


def test_records_are_kept_by_kind_and_only_for_a_whole_run(collection):
    practice = collection.practice
    results = [run(collection, each).result() for each in (20, 30, 20, 15)]
    assert [(each.hits, each.headline) for each in results] == [
        (9, "Your first record"),
        (6, "Time is up"),
        (9, "Level with your record"),
        (12, "A new record"),
    ]
    run(collection, 60)
    stopped = practice.sprint(SPRINTS[2])
    for _ in range(15):
        answer_next(stopped, seconds=1)
    stopped.leave()
    records = practice.sprint_records(SPRINTS[2])
    assert (records.last.hits, records.best.hits) == (3, 12)
    assert practice.sprint_records(SPRINTS[1]).best is None


def test_counts_are_worth_counting_grow_and_name_no_method(collection):
    cards = [ticket.prepare() for ticket in collection.practice.sprint(SPRINTS[1]).waiting[:16]]
    counts = [card.answer.value for card in cards]
    assert (
        60
        <= min(counts)
        <= max(counts[:2])
        < min(counts[2:4])
        <= max(counts[2:4])
        < min(counts[4:])
    )
    assert not any("High Fives" in card.question or card.slips for card in cards)


@pytest.mark.parametrize("kind", SPRINTS, ids=lambda kind: kind.id)
@pytest.mark.slow
def test_every_level_gives_cards_with_one_part(collection, kind):
    cards = [ticket.prepare() for ticket in collection.practice.sprint(kind).waiting[:24:2]]
    assert all(card.situation and not card.lead_in for card in cards)


def test_only_right_answers_make_it_harder(collection):
    kind, rng = SPRINTS[2], Random(0)
    sprint = collection.practice.sprint(kind)
    for right in [False] * 8 + [rng.random() < 0.8 for _ in range(16)]:
        ticket, level = sprint.waiting[0], sprint.hits // kind.cards_a_level
        assert kind.levels[level].get(ticket.skill) == ticket.request
        card = ticket.prepare()
        sprint.answer(card, right_responses(card) if right else wrong_responses(card), 100)
    assert sprint.progress(25)[0].endswith(f"level {sprint.hits // kind.cards_a_level + 1}")


def test_the_race_whose_answer_is_on_show_is_not_asked_again(collection):
    sprint = collection.practice.sprint(SPRINTS[0])
    card = sprint.waiting[0].prepare()
    sprint.answer(card, wrong_responses(card), 100)
    before = sprint.waiting
    assert sprint.redraw_repeat(card)
    assert (sprint.waiting[0].seed != before[0].seed, sprint.waiting[1:]) == (True, before[1:])
