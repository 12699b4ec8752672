"""FSRS (Jarrett Ye's Free Spaced Repetition Scheduler) over skills, in whole study days."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from random import Random

from fsrs import Card, Rating, Scheduler, State
from msgspec.structs import replace

from lasttake_core.store.records import Event, EventKind, Schedule
from lasttake_core.study.settings import Settings

LONGEST_INTERVAL = 365
FUZZ = 0.12
# The steps that one placement test implies come due over this many times their usual interval.
IMPLIED_SPREAD = 4


@cache
def _fsrs(retention: float) -> Scheduler:
    return Scheduler(
        desired_retention=retention,
        learning_steps=(),
        relearning_steps=(),
        maximum_interval=LONGEST_INTERVAL,
        enable_fuzzing=False,
    )


def _midnight(day: date) -> datetime:
    """py-fsrs counts whole 24-hour periods, so evening to morning would otherwise be no day."""
    return datetime.combine(day, time(), UTC)


def _memory(schedule: Schedule, day: date) -> Card:
    return Card(
        card_id=0,
        state=State.Review,
        stability=schedule.stability,
        difficulty=schedule.difficulty,
        due=_midnight(day),
        last_review=_midnight(schedule.last_day),
    )


def days_until_due(schedule: Schedule, day: date) -> int:
    """0 for a skill that is due or overdue."""
    return max(0, (schedule.due_day - day).days)


def recall_chance(schedule: Schedule, day: date) -> float:
    return _fsrs(Settings().retention).get_card_retrievability(
        _memory(schedule, day), _midnight(day)
    )


def reviewed(
    skill: str, before: Schedule | None, rating: Rating, day: date, retention: float
) -> Schedule:
    passed = rating is not Rating.Again
    if before and before.last_day == day and passed and before.passes:
        # A repeat within the day proves nothing about tomorrow.
        return before
    memory = _memory(before, day) if before else Card(card_id=0, due=_midnight(day))
    memory, _ = _fsrs(retention).review_card(memory, rating, _midnight(day))
    assert memory.stability is not None
    assert memory.difficulty is not None
    interval = (memory.due.date() - day).days
    # Seeded, so that a replay of the log gives the same days.
    fuzzed = round(interval * Random(f"{skill} {day}").uniform(1 - FUZZ, 1 + FUZZ))
    return Schedule(
        skill=skill,
        stability=memory.stability,
        difficulty=memory.difficulty,
        first_day=before.first_day if before else day,
        last_day=day,
        due_day=day + timedelta(days=min(fuzzed, LONGEST_INTERVAL) if passed else 1),
        passes=(before.passes if before else 0) + passed,
        lapses=(before.lapses if before else 0) + (not passed),
    )


def can_take_credit(schedule: Schedule, day: date) -> bool:
    """From a third of the way to its review: any sooner would earn next to nothing."""
    waited, to_wait = (day - schedule.last_day).days, (schedule.due_day - day).days
    return schedule.passes > 0 and waited > 0 and to_wait <= 2 * waited


def _credited(before: Schedule, day: date, retention: float) -> Schedule:
    """As good as a review, though it is not counted as one."""
    after = reviewed(before.skill, before, Rating.Good, day, retention)
    return replace(after, passes=before.passes, due_day=max(before.due_day, after.due_day))


def _after(event: Event, before: Schedule | None, retention: float) -> Schedule | None:
    skill, day = event.skill or "", event.day
    match event.kind:
        case EventKind.RESET:
            return None
        case EventKind.CREDIT:
            return before and _credited(before, day, retention)
        case EventKind.RECALL:
            return before and replace(before, due_day=min(before.due_day, day + timedelta(days=1)))
    after = reviewed(skill, before, Rating(int(event.value or 0)), day, retention)
    if event.kind is EventKind.IMPLIED and before is None:
        spread = Random(f"{skill} {day} implied").uniform(1, IMPLIED_SPREAD)
        return replace(after, due_day=day + (after.due_day - day) * spread)
    return after


def replay(events: Iterable[Event]) -> dict[str, Schedule]:
    """The schedules that these events lead to, from their stored ratings alone."""
    schedules: dict[str, Schedule] = {}
    retention = Settings().retention
    # After a miss, a skill takes no credit until it has passed a review of its own.
    missed: set[str] = set()
    for event in events:
        skill, kind = event.skill or "", event.kind
        if kind is EventKind.RETENTION:
            retention = event.value or retention
            continue
        if kind is EventKind.CREDIT and skill in missed:
            continue
        missed.discard(skill)
        if kind is EventKind.RECALL or event.value == Rating.Again:
            missed.add(skill)
        if after := _after(event, schedules.pop(skill, None), retention):
            schedules[skill] = after
    return schedules
