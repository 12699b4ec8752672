"""Half a year of daily study, on the default settings."""

from contextlib import closing
from itertools import pairwise
from statistics import median

import pytest

from lasttake_core.store.records import Mode
from lasttake_core.study import scheduled
from support.simulation import CARDS_A_SKILL, SimulatedLearner, card_of
from support.study import FakeClock, learner_of, open_collection

WEAK = ("trice.nine-rule", "rules-20-10.twenty")


@pytest.mark.slow
def test_half_a_year_of_study(collection, learner):
    simulated = SimulatedLearner(collection, WEAK).study(180)
    gaps = {
        skill: [later - earlier for earlier, later in pairwise(days)]
        for skill, days in simulated.review_days.items()
    }
    weak = [gap for skill in WEAK for gap in gaps.pop(skill)]

    active = {skill.id for skill in learner.catalogue.skills.values() if learner.is_active(skill)}
    assert set(simulated.review_days) == active, "every skill is reached"

    first, second, third = (median(g[n] for g in gaps.values() if len(g) > n) for n in range(3))
    assert first < second < third, "intervals grow"
    assert third >= 4 * first

    assert median(weak) < median(gap for each in gaps.values() for gap in each) / 2

    due_minutes = [day.seconds_by_mode[Mode.REVIEW] / 60 for day in simulated.days]
    assert max(due_minutes) < 15
    assert max(day.plan.postponed for day in simulated.days[-30:]) < 10, "no backlog builds up"

    hundredth = simulated.days[99]
    assert median(day.seconds_by_mode.total() for day in simulated.days[95:104]) > 8 * 60
    assert len({ticket.skill.id for ticket in hundredth.plan.tickets}) >= 3

    assert learner.replayed() == learner.store.schedules()


@pytest.mark.slow
def test_credit_cuts_the_reviews_of_steps_by_a_third_by_day_100(tmp_path, monkeypatch):
    def reviews_of_steps(name):
        with closing(open_collection(tmp_path / name, FakeClock())) as collection:
            days = SimulatedLearner(collection).study(100).days
            tasks = [skill.id for skill in learner_of(collection).course() if skill.whole_task]
        cards = (card_of(task, number) for task in tasks for number in range(CARDS_A_SKILL))
        steps = {step.skill for card in cards for step in card.steps if step.skill != card.skill}
        return sum(skill in steps for day in days for skill in day.reviewed)

    with_credit = reviews_of_steps("with")
    monkeypatch.setattr(scheduled, "_credits", lambda *_: ())
    without = reviews_of_steps("without")
    print(f"Reviews of steps: {with_credit} with credit, {without} without.")
    assert with_credit <= 2 / 3 * without
