"""Working back from the day that a learner is preparing for."""

import math
from datetime import date

from msgspec import Struct

from lasttake_core.cards.skill import Kind, Skill
from lasttake_core.decks import curriculum
from lasttake_core.position import Stakes
from lasttake_core.store.records import Mode
from lasttake_core.study.learner import Learner
from lasttake_core.study.pace import LESSON_SECONDS, Paces
from lasttake_core.study.settings import MINUTES
from lasttake_core.wording import counted, day_name

# Nothing new is taught in the last quarter of the time, up to this many days.
LONGEST_FINAL_REVIEW = 7
# In those days a skill is reviewed early if it would be less sure than this on the day.
RECALL_ON_THE_DAY = 0.95
# Days after a first lesson on which a skill is typically reviewed, lapses included.
_REVIEW_DAYS = (1.5, 4, 10, 25, 60, 150)
# Fitted to simulated learners: credit saves reviews, and misses add them.
_WORK_WITHOUT_MISSES, _WORK_OF_MISSES = 0.68, 2.0
_GOALS = {Stakes.MONEY: "Money play", Stakes.MATCH: "Match play"}


class Outlook(Struct, frozen=True):
    stakes: Stakes
    day: date
    days_left: int
    skills_left: int
    minutes_needed: int
    minutes_set: int
    # How much is new each day, where a fact counts as half a skill.
    skills_a_day: int

    @property
    def is_enough(self) -> bool:
        return self.minutes_set >= self.minutes_needed

    @property
    def is_final_review(self) -> bool:
        """The last days, with all taught: they go to what would otherwise have faded by then."""
        return self.days_left <= LONGEST_FINAL_REVIEW and not self.skills_left

    @property
    def heading(self) -> str:
        wait = f"in {counted(self.days_left, 'day')}" if self.days_left else "today"
        return f"{_GOALS[self.stakes]} on {day_name(self.day)}, {wait}"

    @property
    def advice(self) -> str:
        if not self.skills_left:
            return "You have met all that it needs. What is left is to keep it fresh, and quick."
        left = f"the {counted(self.skills_left, 'skill')} left"
        if self.is_enough:
            return f"Your {self.minutes_set} minutes a day are enough for {left}."
        if self.minutes_needed > MINUTES[1]:
            return f"That is too soon for {left}, so what matters most comes first."
        return (
            f"Your {self.minutes_set} minutes a day are not enough for {left}: "
            f"it takes about {self.minutes_needed}."
        )


def outlook(learner: Learner, day: date, paces: Paces) -> Outlook | None:
    """None without a date that is still to come."""
    settings = learner.settings
    if settings.goal is Stakes.ANY or settings.goal_day is None or settings.goal_day < day:
        return None
    days_left = (settings.goal_day - day).days
    teaching_days = max(1, days_left - min(LONGEST_FINAL_REVIEW, days_left // 4))
    needed = [skill for skill in learner.course() if curriculum.is_needed(skill, settings.goal)]
    new = [skill for skill in needed if skill.id not in learner.schedules]

    def reviews(skill: Skill, after: float, until: float) -> float:
        return sum(after < age <= until for age in _REVIEW_DAYS) * paces.of_review(
            skill, Mode.REVIEW
        )

    seconds = float(LESSON_SECONDS * len({skill.lesson for skill in new}))
    for place, skill in enumerate(new):
        age = teaching_days * (1 - place / len(new))
        seconds += paces.of_review(skill, Mode.NEW) + reviews(skill, 0, age)
    for skill in learner.course():
        if schedule := learner.schedules.get(skill.id):
            age = (day - schedule.first_day).days
            seconds += reviews(skill, age, age + teaching_days)
    seconds *= _WORK_WITHOUT_MISSES + _WORK_OF_MISSES * paces.miss_share
    return Outlook(
        settings.goal,
        settings.goal_day,
        days_left,
        len(new),
        minutes_needed=math.ceil(seconds / 60 / teaching_days) if new else 0,
        minutes_set=settings.minutes,
        skills_a_day=math.ceil(sum(map(size, new)) / teaching_days),
    )


def size(skill: Skill) -> float:
    """What it uses of a day's allowance of new skills."""
    return 0.5 if skill.kind is Kind.FACT else 1
