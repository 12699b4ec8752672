"""Whether Progress says what has changed, and only that."""

from contextlib import closing

import pytest

from support.cards import DEEP_SEEDS
from support.simulation import QUICK, SLOW, SimulatedLearner, never_better
from support.study import FakeClock, answer_next, ask, know, open_collection, todays_sitting

TAKE, TWENTY = "trice.take", "rules-20-10.twenty"


def test_a_change_in_words_with_its_counts(collection, learner, clock):
    ask(learner, TAKE, 20, None, 16, 18)
    clock.advance(days=2)
    ask(learner, TAKE, *[9] * 9, None)
    assert collection.progress().sentences == [
        "You are quicker than you were.",
        "Take or pass: 18.0 s → 9.0 s. You got 3 of 4 right at first, and 9 of 10 lately.",
    ]


def test_one_skills_luck_is_given_as_figures_and_not_as_a_gain(collection, learner, clock):
    for take, twenty in ((10, 10), (8, 12)):
        ask(learner, TAKE, *[take] * 5)
        ask(learner, TWENTY, *[twenty] * 5)
        clock.advance(days=1)
    found = collection.progress(deck="trice")
    assert (found.changes, found.sentences[0]) == (
        [],
        "Here are your first cards beside your latest.",
    )
    assert found.sentences[1].startswith("Take or pass: 10.0 s → 8.0 s.")


def test_getting_slower_and_getting_more_right_are_both_told(collection, learner, clock):
    ask(learner, TAKE, *[None] * 7, 5, 5, 5)
    clock.advance(days=1)
    ask(learner, TAKE, *[9] * 10)
    verdict, _, accuracy = collection.progress().sentences
    assert verdict == "You are slower than you were. You get more cards right than you did."
    assert accuracy.startswith("Take or pass: 30% right → 100% right.")


def test_it_opens_with_the_three_methods_from_the_daily_checks(collection, learner, clock):
    know(learner, "trice", "rules-20-10", "rb-table")
    for _ in range(9):
        clock.advance(days=1)
        sitting = todays_sitting(collection)
        # The methods take turns: the Trice rule's are in time, and the RB table's wrong.
        for _ in range(8):
            skill = sitting.waiting[0].skill
            pace = 1 if skill.deck == "trice" else 2
            answer_next(sitting, right=skill.deck != "rb-table", seconds=pace * skill.seconds)
    found = collection.progress()
    assert (found.checks.cards, found.checks.right, found.checks.fluent) == (56, 42, 21)
    assert "42 of 56 check cards right. You got 21 right and in time" in found.headline
    trice, rules, rb = (method.checks for method in found.methods)
    assert (len(trice), {(each.cards, each.right, each.seconds) for each in rb}) == (
        9,
        {(2, 0, None)},
    )
    assert [each.seconds / each.target for each in rules] == pytest.approx([2] * 9, abs=0.001)
    collection.change_settings(timing=False)
    assert collection.progress().checks.fluent == 42
    assert "% right →" in collection.progress().sentences[1]
    clock.advance(days=21)
    assert collection.progress().headline.startswith("You have had no daily check")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_an_improving_learner_sees_figures_from_day_3_and_a_gain_in_the_first_week(
    collection, seed
):
    simulated = SimulatedLearner(collection, seed=seed).study(3)
    assert "→" in collection.progress().sentences[1]
    simulated.study(4)
    assert collection.progress().sentences[0].startswith("You are quicker")


@pytest.mark.slow
def test_one_who_does_not_improve_is_not_told_so_on_any_day_in_nine_runs_of_ten(tmp_path):
    def is_ever_told(seed):
        with closing(open_collection(tmp_path / str(seed), FakeClock())) as collection:
            how = never_better((QUICK, SLOW)[seed % 2])
            simulated = SimulatedLearner(collection, seed=seed, temperament=how)
            days = (simulated.study(1) and collection.progress() for _ in range(14))
            return any(change.better for found in days for change in found.changes)

    runs = DEEP_SEEDS or 10
    assert sum(map(is_ever_told, range(runs))) <= runs / 10
