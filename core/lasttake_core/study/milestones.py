"""What a day's study has reached for the first time."""

from collections.abc import Iterator
from itertools import groupby, islice

from msgspec import Struct

from lasttake_core.cards.skill import Skill
from lasttake_core.study.check import WEEK, CheckScore, check_tallies
from lasttake_core.study.learner import Learner, SkillState
from lasttake_core.wording import counted, listed

_MOST_TOLD, _MOST_NAMED = 2, 3
# By whether answers are timed.
_BEST_CHECK = {
    True: "That was your best daily check so far, with {} of {} cards right and in time.",
    False: "That was your best daily check so far, with {} of {} cards right.",
}
# A best means little until there are this many other checks.
_CHECKS_TO_BEAT = 2


class Standing(Struct, frozen=True):
    """Of the skills in the learner's courses."""

    begun: frozenset[Skill]
    fluent: frozenset[Skill]
    mastered: frozenset[Skill]

    @classmethod
    def of(cls, learner: Learner) -> "Standing":
        begun = frozenset(skill for skill in learner.syllabus() if skill.id in learner.schedules)
        mastered = (skill for skill in begun if learner.state(skill) is SkillState.MASTERED)
        return cls(begun, frozenset(filter(learner.is_fluent, begun)), frozenset(mastered))


def milestones(learner: Learner, before: Standing) -> tuple[str, ...]:
    """The greatest first."""
    return tuple(islice(_reached(learner, before, Standing.of(learner)), _MOST_TOLD))


def _reached(learner: Learner, before: Standing, now: Standing) -> Iterator[str]:
    for course in learner.courses():
        skills = set(filter(learner.is_active, course.skills))
        if skills <= now.begun and not skills <= before.begun:
            yield f"You have now begun every skill of “{course.title}”."
    if mastered := now.mastered - before.mastered:
        yield f"You have mastered {_named(learner, mastered)}."
    if best := _best_check(learner):
        yield _BEST_CHECK[learner.settings.timing].format(best.fluent, best.cards)
    if learner.settings.timing and (fluent := now.fluent - before.fluent - mastered):
        yield f"You are now inside the target time for {_named(learner, fluent)}."
    if (streak := learner.streaks()[0]) and not streak % WEEK:
        yield f"You have studied for {streak} days in a row."


def _named(learner: Learner, skills: frozenset[Skill]) -> str:
    if len(skills) > _MOST_NAMED:
        return counted(len(skills), "skill")
    return listed(sorted(f"“{learner.catalogue.title(skill.id)}”" for skill in skills))


def _best_check(learner: Learner) -> CheckScore | None:
    """Today's, if its share of cards right and in time beats every other day's."""
    days = groupby(check_tallies(learner), lambda tally: tally.day)
    scores = {day: CheckScore.of(tallies) for day, tallies in days}
    today = scores.pop(learner.today, None)
    if today is None or len(scores) < _CHECKS_TO_BEAT:
        return None
    return today if (today.share or 0) > max(each.share or 0 for each in scores.values()) else None
