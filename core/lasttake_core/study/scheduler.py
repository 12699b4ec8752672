"""FSRS (Jarrett Ye's Free Spaced Repetition Scheduler) over skills, in whole study days."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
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
        # A second review on the same day says nothing about long-term memory.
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


def _implied(skill: str, before: Schedule | None, day: date, retention: float) -> Schedule:
    after = reviewed(skill, before, Rating.Easy, day, retention)
    spread = 1 if before else Random(f"{skill} {day} implied").uniform(1, IMPLIED_SPREAD)
    return replace(after, due_day=day + (after.due_day - day) * spread)


class _Day:
    """All that one study day says of one skill. The order in which it was said plays no part."""

    def __init__(self) -> None:
        # Both give the retention that was in force at the time.
        self.ratings: list[tuple[Rating, float]] = []
        self.kinds: dict[EventKind, float] = {}

    def add(self, event: Event, retention: float) -> None:
        self.kinds[event.kind] = retention
        if event.kind in (EventKind.RATING, EventKind.TEST_OUT):
            self.ratings.append((Rating(int(event.value or 0)), retention))

    @property
    def has_miss(self) -> bool:
        return EventKind.RECALL in self.kinds or any(r is Rating.Again for r, _ in self.ratings)

    def after(
        self, skill: str, day: date, schedule: Schedule | None, *, may_take_credit: bool
    ) -> Schedule | None:
        """The skill's own ratings outrank what other skills imply, and the worst comes first."""
        if self.ratings:
            for rating, retention in sorted(self.ratings):
                schedule = reviewed(skill, schedule, rating, day, retention)
        elif EventKind.IMPLIED in self.kinds:
            schedule = _implied(skill, schedule, day, self.kinds[EventKind.IMPLIED])
        elif schedule and may_take_credit and EventKind.CREDIT in self.kinds:
            schedule = _credited(schedule, day, self.kinds[EventKind.CREDIT])
        if schedule and EventKind.RECALL in self.kinds:
            schedule = replace(schedule, due_day=min(schedule.due_day, day + timedelta(days=1)))
        return schedule


def replay(events: Iterable[Event]) -> dict[str, Schedule]:
    """The schedules that these events lead to, from their stored ratings alone."""
    histories: dict[str, dict[date, _Day]] = defaultdict(lambda: defaultdict(_Day))
    retention = Settings().retention
    for event in events:
        if event.kind is EventKind.RETENTION:
            retention = event.value or retention
        elif event.kind is EventKind.RESET:
            histories.pop(event.skill or "", None)
        else:
            histories[event.skill or ""][event.day].add(event, retention)
    schedules = {skill: _schedule_after(skill, days) for skill, days in histories.items()}
    return {skill: schedule for skill, schedule in schedules.items() if schedule}


def _schedule_after(skill: str, days: Mapping[date, _Day]) -> Schedule | None:
    schedule, was_missed = None, False
    for day, said in days.items():
        # After a miss, a skill takes no credit until it has passed a review of its own.
        was_missed = said.has_miss or (was_missed and not said.ratings)
        schedule = said.after(skill, day, schedule, may_take_credit=not was_missed)
    return schedule
