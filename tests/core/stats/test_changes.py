"""Simulated learners, who meet a harder skill every other day."""

from datetime import UTC, date, datetime, timedelta
from random import Random

from lasttake_core.decks.catalogue import Catalogue
from lasttake_core.stats.changes import changes, sentences
from lasttake_core.stats.exams import comparison
from lasttake_core.stats.progress import progress
from lasttake_core.stats.weaknesses import weaknesses
from lasttake_core.store.tallies import ExamRecord, Tally
from support.small_log import write_small_log


def simulated(catalogue: Catalogue, seed, weekly_factor):
    rng, days = Random(seed), {}
    for place, skill in enumerate(sorted(catalogue.skills.values(), key=lambda s: s.seconds)[::3]):
        for age in (0, 1, 3, 5, 8, 12, 17, 24, 32, 42):
            usual = 2000 * skill.seconds * weekly_factor ** (age / 7) * rng.lognormvariate(0, 0.15)
            ms = round(sum(usual * rng.lognormvariate(0, 0.35) for _ in range(4)))
            right = sum(rng.random() < 0.8 for _ in range(4))
            day = date(2027, 1, 1) + timedelta(days=2 * place + age)
            days.setdefault(skill.id, []).append(Tally(str(day), 4, right, 4, ms))
    return changes(days, catalogue.skills)[1]


def test_a_learner_who_stays_the_same_is_seldom_told_otherwise(learner):
    alarms = sum(bool(simulated(learner.catalogue, seed, 1)) for seed in range(300))
    print("ALARMS", alarms)
    assert alarms <= 15


def test_getting_quicker_and_getting_slower_are_both_seen(learner):
    for factor, better in ((0.8, True), (1.25, False)):
        found = [simulated(learner.catalogue, seed, factor) for seed in range(50)]
        seen = sum(any(change.better is better for change in each) for each in found)
        print("SEEN", seen)
        assert seen >= 45


def test_the_sentence(learner):
    times = {"01-01": 41, "01-02": 41, "01-03": 41, "02-10": 19, "02-11": 19, "02-12": 19}
    days = [Tally(f"2027-{day}", 1, 1, 1, 1000 * seconds) for day, seconds in times.items()]
    skills = learner.catalogue.skills
    said = sentences(*changes({"over-the-board.count": days}, skills), skills)
    assert said == ["Count the race: 41 s → 19 s in 6 weeks. Quicker."]


def test_a_short_log_is_too_little_to_tell(learner):
    write_small_log(learner)
    found = progress(learner)
    assert found.sentences[0].startswith("Too little to tell")
    # Over their targets of 50 s and 70 s.
    assert progress(learner, deck="over-the-board").pace[found.today] == round(108 / 340, 6)


def test_an_exam_under_earlier_rules_is_not_compared():
    at = datetime(2027, 1, 1, tzinfo=UTC)
    old, new = ExamRecord(at, 20, 0.2, 900, False, 0), ExamRecord(at, 4, 0.05, 600, True, 0.04)
    assert comparison([old, new]) == ["Exam: 0.050 ± 0.040 lost a decision. That is your baseline."]


def test_trivia_is_no_weakness(learner):
    trivia = learner.catalogue.decks["contact-wastage"].skills[0].id
    days = {trivia: [Tally("", 10, 0)], "over-the-board.take": [Tally("", 10, 8, 0, 0, 10, 0.2)]}
    found = weaknesses(days, learner.catalogue.skills)
    assert [(each.skill, each.cost) for each in found] == [("over-the-board.take", 0.02)]
