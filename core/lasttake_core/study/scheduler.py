"""FSRS (Jarrett Ye's Free Spaced Repetition Scheduler) over skills, in whole study days."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from random import Random

from fsrs import Card, Rating, Scheduler, State

from lasttake_core.store.records import Event, EventKind, Schedule
from lasttake_core.study.settings import Settings

LONGEST_INTERVAL = 365
FUZZ = 0.12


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


def replay(events: Iterable[Event]) -> dict[str, Schedule]:
    """The schedules that these events lead to, from their stored ratings alone."""
    schedules: dict[str, Schedule] = {}
    retention = Settings().retention
    for event in events:
        if event.kind is EventKind.RETENTION and event.value:
            retention = event.value
        elif event.kind is EventKind.RESET and event.skill:
            schedules.pop(event.skill, None)
        elif event.skill and event.value:
            before, rating = schedules.get(event.skill), Rating(int(event.value))
            schedules[event.skill] = reviewed(event.skill, before, rating, event.day, retention)
    return schedules
