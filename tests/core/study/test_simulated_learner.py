"""Half a year of daily study, on the default settings."""

from itertools import pairwise
from statistics import median

from lasttake_core.store.records import Mode
from support.simulation import SimulatedLearner

WEAK = ("trice.nine-rule", "rules-20-10.twenty")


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
    assert hundredth.seconds_by_mode.total() > 8 * 60
    assert len({ticket.skill.id for ticket in hundredth.plan.tickets}) >= 3

    assert learner.replayed() == learner.store.schedules()
