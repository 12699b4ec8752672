"""Working back from the day that a learner is preparing for."""

import math
from collections.abc import Iterable, Sequence
from datetime import date

from msgspec import Struct

from lasttake_core.cards.skill import Skill
from lasttake_core.decks import curriculum
from lasttake_core.decks.courses import LONG_RACE
from lasttake_core.position import Stakes
from lasttake_core.store.records import AnswerRecord, Mode
from lasttake_core.study.learner import Learner
from lasttake_core.study.pace import FEEDBACK_SECONDS, LESSON_SECONDS
from lasttake_core.study.settings import MINUTES
from lasttake_core.study.tickets import review_length
from lasttake_core.wording import counted, day_name

# Nothing new is taught in the last quarter of the time, up to this many days.
LONGEST_FINAL_REVIEW = 7
# In those days a skill is reviewed early if it would be less sure than this on the day.
RECALL_ON_THE_DAY = 0.95
# The estimate uses nothing that moves from day to day, such as the learner's pace or misses.
# So each day's share of the work leaves no more a day for the rest, and enough stays enough.
_PACE = 1.6
# A new skill costs its lesson and this many reviews, and then one review in so many days.
_EARLY_REVIEWS, _DAYS_A_REVIEW = 2.5, 21
_CHECK_SECONDS = 170
_GOALS = {Stakes.MONEY: "Money play", Stakes.MATCH: "Match play"}


class Outlook(Struct, frozen=True):
    stakes: Stakes
    day: date
    days_left: int
    skills_left: int
    minutes_needed: int
    minutes_set: int
    # The new skills that today must still teach, to keep up.
    for_today: tuple[Skill, ...]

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
            return (
                "You have begun every skill of your courses. Now keep them fresh, and get quicker."
            )
        left = counted(self.skills_left, "skill")
        if self.is_enough:
            return f"Your {self.minutes_set} minutes a day are enough to learn the {left} left."
        if self.minutes_needed > MINUTES[1]:
            return f"That is too soon to learn the {left} left, so what matters most comes first."
        return (
            f"To learn the {left} left, you need about {self.minutes_needed} minutes a day. "
            f"You have set {self.minutes_set}."
        )


def outlook(learner: Learner, day: date) -> Outlook | None:
    """For the learner's courses. None without a date that is still to come."""
    settings = learner.settings
    if settings.goal is Stakes.ANY or settings.goal_day is None or settings.goal_day < day:
        return None
    days_left = (settings.goal_day - day).days
    teaching_days = max(1, days_left - min(LONGEST_FINAL_REVIEW, days_left // 4))
    syllabus = learner.syllabus()
    needed = [skill for skill in syllabus if curriculum.is_needed(skill, settings.goal)]
    unbegun = [skill for skill in needed if skill.id not in learner.schedules]
    # As it stood this morning, so that the figure does not move in the course of a day.
    begun = [s for s in begun_on(learner, learner.store.log.studied_for(day)) if s in needed]
    share = _work([*begun, *unbegun]) / teaching_days
    upkeep = sum(map(_review, syllabus)) / _DAYS_A_REVIEW
    check = _CHECK_SECONDS * (LONG_RACE in learner.courses())
    left_after = share * (teaching_days - 1)
    count = next(n for n in range(len(unbegun) + 1) if _work(unbegun[n:]) <= left_after)
    return Outlook(
        settings.goal,
        settings.goal_day,
        days_left,
        len(unbegun),
        minutes_needed=math.ceil((share + upkeep + check) / 60) if unbegun else 0,
        minutes_set=settings.minutes,
        for_today=tuple(unbegun[:count]),
    )


def begun_on(learner: Learner, answers: Iterable[AnswerRecord]) -> list[Skill]:
    """The skills of the courses that these answers began."""
    taught = {answer.skill for answer in answers if answer.mode is Mode.NEW}
    return [s for s in learner.syllabus() if s.id in taught and s.id in learner.schedules]


def _work(skills: Sequence[Skill]) -> float:
    """The seconds that it takes to learn these."""
    lessons = LESSON_SECONDS * len({skill.lesson for skill in skills})
    return lessons + _EARLY_REVIEWS * sum(map(_review, skills))


def _review(skill: Skill) -> float:
    return review_length(skill) * (_PACE * skill.seconds + FEEDBACK_SECONDS)
