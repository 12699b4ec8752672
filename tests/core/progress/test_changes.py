"""Whether Progress sees a change, and only a change."""

from datetime import date, timedelta
from random import Random

import pytest

from lasttake_core.decks.catalogue import Catalogue
from lasttake_core.progress.changes import compare
from lasttake_core.store.tallies import Tally
from support.simulation import QUICK, SimulatedLearner, Temperament

CATALOGUE = Catalogue()
COUNT = "high-fives.count"
STEADY = Temperament(1.5, 1.5, 0.12, 0.12)
FEW_DAYS, MANY_DAYS = (0, 3, 28), (0, 1, 3, 5, 8, 12, 17, 24, 32, 42)


def made_up(seed, weekly_factor, ages):
    """A learner with moods, who meets a harder skill every other day."""
    rng, days = Random(seed), {}
    moods = [rng.lognormvariate(0, 0.15) for _ in range(120)]
    for place, skill in enumerate(sorted(CATALOGUE.skills.values(), key=lambda s: s.seconds)[::6]):
        for age in ages:
            usual = 2000 * skill.seconds * weekly_factor ** (age / 7) * moods[2 * place + age]
            ms = round(sum(usual * rng.lognormvariate(0, 0.35) for _ in range(4)))
            right = sum(rng.random() < 0.8 for _ in range(4))
            day = date(2027, 1, 1) + timedelta(days=2 * place + age)
            days.setdefault(skill.id, []).append(Tally(str(day), 4, right, 4, ms))
    return compare(days, CATALOGUE).changes


def weekly(*days):
    """Each is the number right of ten, and the seconds that one took."""
    return [
        Tally(str(date(2027, 1, 1) + timedelta(weeks=week)), 10, right, 10, 10_000 * seconds)
        for week, (right, seconds) in enumerate(days)
    ]


def said(days):
    found = compare(days, CATALOGUE)
    return [found.headline, *found.sentences(CATALOGUE)]


QUICKER = weekly(*((10, seconds) for seconds in (45, 41, 37, 28, 21, 19, 17)))


@pytest.mark.parametrize(("temperament", "improves"), [(QUICK, True), (STEADY, False)])
@pytest.mark.slow
def test_three_weeks_show_improvement_only_if_there_is_some(collection, temperament, improves):
    for deck in ("over-the-board", "adjusted-counts", "match-score", "epc"):
        collection.switch(deck, False)
    SimulatedLearner(collection, temperament=temperament).study(21)
    found = collection.progress()
    assert {change.better for change in found.changes} == ({True} if improves else set())
    assert found.headline.startswith("Yes." if improves else "No clear change")


@pytest.mark.parametrize("ages", [FEW_DAYS, MANY_DAYS])
def test_a_learner_who_stays_the_same_is_seldom_told_otherwise(ages):
    assert sum(bool(made_up(seed, 1, ages)) for seed in range(100)) <= 8


@pytest.mark.parametrize("ages", [FEW_DAYS, MANY_DAYS])
@pytest.mark.parametrize(("factor", "better"), [(0.85, True), (1.2, False)])
def test_getting_quicker_and_getting_slower_are_both_seen(factor, better, ages):
    for seed in range(10):
        times = [change for change in made_up(seed, factor, ages) if change.measure == "seconds"]
        assert {change.better for change in times} == {better}


def test_a_change_in_words():
    assert said({COUNT: QUICKER}) == [
        "Yes. You have improved.",
        "The full count: 41 s → 19 s in 6 weeks.",
    ]


def test_five_days_of_one_skill_are_too_little_to_tell():
    assert said({COUNT: QUICKER[:5]})[0] == "Too little to tell yet."


def test_early_guesses_are_not_taken_for_lost_speed():
    days = weekly(*[(2, 5)] * 4, *[(9, 30)] * 4)
    assert said({COUNT: days})[1:] == ["The full count: 20% → 90% right in 7 weeks."]


def test_good_news_comes_from_each_deck_and_never_crowds_out_the_bad():
    days = dict.fromkeys((COUNT, "high-fives.lead", "trice.take", "trice.last-take"), QUICKER)
    days["rb-table.d"] = weekly(*((10, seconds) for seconds in (4, 5, 6, 8, 10, 12, 14)))
    assert said(days) == [
        "You have improved at 4 of 5 skills compared, and slipped at 1.",
        "The full count: 41 s → 19 s in 6 weeks.",
        "Take or pass (The Trice rule): 41 s → 19 s in 6 weeks.",
        "D, the lead on roll: 5.0 s → 12.0 s in 6 weeks. That is slower.",
    ]
