"""What a learner has reached, each thing told once."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import groupby

from lasttake_core.cards.skill import Skill
from lasttake_core.errors import StorageError
from lasttake_core.store.records import SettingRecord
from lasttake_core.study.check import WEEK, CheckScore, scored_checks
from lasttake_core.study.learner import Learner, SkillState
from lasttake_core.wording import counted, listed

# The row among the settings that lists what has been told. It belongs to the computer.
_NAME = "milestones"
_MOST_TOLD, _MOST_NAMED = 2, 3
# By whether answers are timed.
_BEST_CHECK = {
    True: "That was your best daily check so far, with {} of {} cards right and in time.",
    False: "That was your best daily check so far, with {} of {} cards right.",
}
# A best means little until there are this many other checks.
_CHECKS_TO_BEAT = 2


def milestones(learner: Learner) -> tuple[str, ...]:
    """The greatest of those that are new since the last time that this was asked."""
    told = learner.store.decoded(_NAME, set[str]) or set()
    reached = set()

    def is_new(key: str) -> bool:
        reached.add(key)
        return key not in told

    sentences = list(_sentences(learner, is_new))
    # A full disk must not hide the summary.
    with suppress(StorageError):
        learner.store.put_settings([SettingRecord(_NAME, json.dumps(sorted(told | reached)), 0)])
    return tuple(sentences[:_MOST_TOLD])


def _sentences(learner: Learner, is_new: Callable[[str], bool]) -> Iterator[str]:
    begun = [skill for skill in learner.syllabus() if skill.id in learner.schedules]
    for course in learner.courses():
        if set(filter(learner.is_active, course.skills)) <= set(begun) and is_new(course.id):
            yield f"You have now begun every skill of “{course.title}”."
    mastered = (skill for skill in begun if learner.state(skill) is SkillState.MASTERED)
    if newly_mastered := [skill for skill in mastered if is_new(f"mastered {skill.id}")]:
        yield f"You have mastered {_named(learner, newly_mastered)}."
    if (best := _best_check(learner)) and is_new(f"check {best.fluent}/{best.cards}"):
        yield _BEST_CHECK[learner.settings.timing].format(best.fluent, best.cards)
    fluent = filter(learner.is_fluent, begun) if learner.settings.timing else ()
    if in_time := [s for s in fluent if is_new(f"fluent {s.id}") and s not in newly_mastered]:
        yield f"You are now inside the target time for {_named(learner, in_time)}."
    streak = learner.streaks()[0]
    if streak and not streak % WEEK and is_new(f"streak {learner.today}"):
        yield f"You have studied for {streak} days in a row."


def _named(learner: Learner, skills: list[Skill]) -> str:
    if len(skills) > _MOST_NAMED:
        return counted(len(skills), "skill")
    return listed(sorted(f"“{learner.catalogue.title(skill.id)}”" for skill in skills))


def _best_check(learner: Learner) -> CheckScore | None:
    """Today's, if its share of cards right and in time beats every other day's."""
    days = groupby(scored_checks(learner), lambda tally: tally.day)
    scores = {day: CheckScore.of(tallies) for day, tallies in days}
    today = scores.pop(learner.today, None)
    if today is None or len(scores) < _CHECKS_TO_BEAT:
        return None
    return today if (today.share or 0) > max(each.share or 0 for each in scores.values()) else None
