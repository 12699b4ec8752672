"""Where the learner stands with a course, a deck and a skill."""

from collections import Counter
from datetime import date

from msgspec import Struct

from lasttake_core.cards.skill import Deck, Skill
from lasttake_core.decks.courses import Course
from lasttake_core.store.tallies import FinalRecord
from lasttake_core.study.final import Standard, problems_of, standard_of
from lasttake_core.study.form import FEWEST_CARDS, RIGHT_ENOUGH, Form
from lasttake_core.study.learner import Learner, SkillState
from lasttake_core.study.scheduler import days_until_due
from lasttake_core.wording import day_name, duration

# A final is offered once the recent times are within this much of its standard.
_NEARLY = 1.1
# And not until this many days after the last lesson.
_DAYS_TO_SETTLE = 4
_FINALS_TOLD = 3


class Mastery(Struct, frozen=True):
    new: int
    learning: int
    mastered: int

    @property
    def total(self) -> int:
        return self.new + self.begun

    @property
    def begun(self) -> int:
        return self.learning + self.mastered

    def __str__(self) -> str:
        return f"{self.begun} of {self.total} begun, {self.mastered} mastered"


def mastery(learner: Learner, deck: Deck | Course) -> Mastery:
    counts = Counter(map(learner.state, deck.skills))
    return Mastery(counts[SkillState.NEW], counts[SkillState.LEARNING], counts[SkillState.MASTERED])


class SkillStatus(Struct, frozen=True):
    skill: Skill
    state: SkillState
    # None for a skill that no sitting will bring up.
    days_until_due: int | None
    form: Form
    is_begun: bool
    is_suspended: bool


class DeckStatus(Struct, frozen=True):
    skills: tuple[SkillStatus, ...]
    # Those on a track that is switched on.
    to_practise: tuple[Skill, ...]
    is_begun: bool


def deck_status(learner: Learner, deck: Deck) -> DeckStatus:
    today = learner.today

    def status(skill: Skill) -> SkillStatus:
        schedule = learner.schedules.get(skill.id)
        return SkillStatus(
            skill,
            learner.state(skill),
            days_until_due(schedule, today) if schedule and learner.is_active(skill) else None,
            learner.form(skill),
            is_begun=schedule is not None,
            is_suspended=skill.id in learner.suspended,
        )

    skills = tuple(map(status, deck.skills))
    return DeckStatus(
        skills,
        to_practise=tuple(each.skill for each in skills if each.state is not SkillState.OFF),
        is_begun=any(each.is_begun for each in skills),
    )


class CourseStatus(Struct, frozen=True):
    course: Course
    is_under_way: bool
    standard: Standard
    # Oldest first.
    finals: list[FinalRecord]
    # Every skill has been begun, and those of the final are going well enough to pass it.
    is_ready: bool

    @property
    def passed_on(self) -> date | None:
        return next((each.day for each in self.finals if each.passed), None)

    @property
    def finish_line(self) -> str:
        if self.passed_on:
            return f"You passed its final on {day_name(self.passed_on, year=True)}."
        return str(self.standard)

    @property
    def latest_finals(self) -> list[str]:
        """In words, the newest first."""
        return [_in_words(each) for each in self.finals[::-1][:_FINALS_TOLD]]


def _in_words(final: FinalRecord) -> str:
    sentences = (
        f"On {day_name(final.day)} you got {final.right} of {final.cards} right.",
        f"It took you {duration(final.seconds)}." if final.seconds else "",
        "You passed." if final.passed else "You did not pass.",
    )
    return " ".join(filter(None, sentences))


def course_status(learner: Learner, course: Course) -> CourseStatus:
    standard, is_under_way = standard_of(learner, course), course in learner.courses()
    finals = learner.store.tallies.finals(course.id)
    is_ready = is_under_way and _is_ready(learner, course, standard)
    return CourseStatus(course, is_under_way, standard, finals, is_ready)


def _is_ready(learner: Learner, course: Course, standard: Standard) -> bool:
    asked = [skill for skill, _ in problems_of(learner, course)]
    taught = (*filter(learner.is_active, course.skills), *asked)
    if any(skill.id not in learner.schedules for skill in taught):
        return False
    forms = list(map(learner.form, asked))
    latest = max(learner.schedules[skill.id].first_day for skill in taught)
    if (learner.today - latest).days < _DAYS_TO_SETTLE or any(
        f.cards < FEWEST_CARDS for f in forms
    ):
        return False
    is_right = sum(form.right / form.cards for form in forms) >= RIGHT_ENOUGH * standard.cards
    seconds = sum(form.seconds or 0 for form in forms)
    return is_right and (standard.seconds is None or seconds <= _NEARLY * standard.seconds)
