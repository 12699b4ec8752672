"""The record of study. It is only ever appended to, and reading it leaves out what was undone."""

import json
import zlib
from collections.abc import Iterator, Sequence
from datetime import date, datetime

import msgspec

from lasttake_core.cards.answers import Response
from lasttake_core.cards.card import Card
from lasttake_core.errors import StorageError
from lasttake_core.store import formats
from lasttake_core.store.days import Days
from lasttake_core.store.formats import cards_1
from lasttake_core.store.records import (
    EVERYTHING,
    RULES,
    AnswerRecord,
    Attempt,
    Event,
    EventKind,
    Scope,
    SittingRecord,
)
from lasttake_core.store.tables import Tables, columns_of

# Two computers' events fall in one order, whichever of them holds the log.
_IN_ORDER = "day, id"
# An exam's problem is not the same task for every learner, so it says nothing of a skill.
_ATTEMPTS = """SELECT day, correct AND NOT hinted AS is_right, ms FROM counted_answers
    WHERE mode != 'exam'"""
# A sitting that runs past the turn of the day is still its own day's. One that a wrong clock
# planned for some day was not that day's.
PLANNED_FOR = """planned_for = :day
    AND (SELECT day = counts_as FROM days WHERE id = sitting_outcomes.day_id)"""
_IS_MOVED = "(SELECT day != counts_as FROM days WHERE id = day_id) AS is_moved"


class _StoredCard(msgspec.Struct, frozen=True):
    answer: int
    format: int
    responses: str
    card: bytes


class _ReviewEvent(Event, frozen=True):
    # Names the review that a rating is for, or else the event itself.
    subject: str = ""
    day_id: int = 0
    is_moved: bool = False


def _by_the_clock(events: Sequence[_ReviewEvent]) -> list[_ReviewEvent]:
    """Within a day, two computers' events go by their times: after a wrong clock, ids run ahead.

    On one computer a skill's events keep their order, whatever its clock did.
    """
    latest: dict[tuple[int, str | None], int] = {}

    def place(event: _ReviewEvent) -> tuple[date, bool, int]:
        line, second = (event.day_id, event.skill), int(event.at.timestamp())
        latest[line] = max(second, latest.get(line, second))
        return event.day, event.is_moved, latest[line]

    return sorted(events, key=place)


class Log:
    def __init__(self, tables: Tables, days: Days) -> None:
        self._tables, self._days = tables, days

    def add_sitting(self, sitting: SittingRecord, at: datetime, day: date) -> int:
        return self._append("sittings", at, day, columns_of(sitting))

    def add_answer(self, answer: AnswerRecord, card: Card, responses: Sequence[Response]) -> int:
        """Keeps the card as it was shown, and the response to each of its parts."""
        given = msgspec.json.encode(responses).decode()
        shown = zlib.compress(msgspec.json.encode(card))
        with self._tables.atomic():
            answer_id = self._append("answers", answer.at, answer.day, columns_of(answer, "day"))
            stored = _StoredCard(answer_id, formats.VERSION, given, shown)
            self._tables.put("cards", [stored], replace=False)
        return answer_id

    def add_event(self, event: Event) -> None:
        self._append("events", event.at, event.day, columns_of(event, "day"))

    def _append(self, table: str, at: datetime, day: date, row: dict[str, object]) -> int:
        with self._tables.atomic():
            dated = {**row, "at": at, "day_id": self._days.id_for(day, at)}
            return self._tables.append(table, at, dated)

    def card(self, answer_id: int) -> tuple[Card, tuple[Response, ...]]:
        try:
            (stored,) = self._tables.select(_StoredCard, "cards", "answer = ?", [answer_id])
            shown = zlib.decompress(stored.card)
            if stored.format == 1:
                return cards_1.read_card(shown, json.loads(stored.responses))
            responses = msgspec.json.decode(stored.responses, type=tuple[Response, ...])
            return msgspec.json.decode(shown, type=Card), responses
        except (ValueError, zlib.error, msgspec.DecodeError) as error:
            raise StorageError("This card is damaged. Its answer still counts.") from error

    def answer(self, answer_id: int) -> AnswerRecord:
        (answer,) = self._tables.select(AnswerRecord, "counted_answers", "id = ?", [answer_id])
        return answer

    def answers(self) -> Iterator[AnswerRecord]:
        """Oldest first. They are read a page at a time, since a reader holds up a writer."""
        sql, last = "SELECT * FROM counted_answers WHERE id > ? ORDER BY id LIMIT 500", -1
        while page := self._tables.query(AnswerRecord, sql, [last]):
            yield from page
            last = page[-1].id

    def latest_answers(
        self,
        limit: int,
        scope: Scope = EVERYTHING,
        *,
        before: int | None = None,
        misses: bool = False,
    ) -> list[AnswerRecord]:
        """A page of answers with ids below `before`, newest first."""
        where = f"id < :before AND {scope.condition} AND NOT (:misses AND correct)"
        wanted = {**columns_of(scope), "before": before or 2**63 - 1, "misses": misses}
        return list(
            self._tables.select(
                AnswerRecord, "counted_answers", where, wanted, order_by="id DESC", limit=limit
            )
        )

    def attempts(self, skill: str, limit: int = -1, *, day: date | None = None) -> list[Attempt]:
        """The latest, oldest first: of all time, or of one day."""
        where = "skill = :skill"
        if day:
            where = f"+{where} AND day_id IN (SELECT id FROM days WHERE counts_as = :day)"
        sql = f"{_ATTEMPTS} AND {where} ORDER BY id DESC LIMIT {limit:d}"
        return self._tables.query(Attempt, sql, {"skill": skill, "day": day})[::-1]

    def first_attempts(self, skill: str, limit: int, since: date = date.min) -> list[Attempt]:
        sql = f"{_ATTEMPTS} AND skill = ? AND day >= ? ORDER BY id LIMIT {limit:d}"
        return self._tables.query(Attempt, sql, [skill, since])

    def studied_for(self, day: date) -> list[AnswerRecord]:
        """The answers of the sittings that were planned for this day, and that move schedules."""
        sql = f"""SELECT * FROM counted_answers WHERE sitting IN (
            SELECT id FROM sitting_outcomes WHERE {PLANNED_FOR}
                AND purpose IN ('study', 'learn', 'final'))
            ORDER BY id"""
        return self._tables.query(AnswerRecord, sql, {"day": day})

    def ratings_from(self, answers: Sequence[AnswerRecord]) -> list[Event]:
        """Those that these answers gave, oldest first."""
        sql = f"""SELECT * FROM counted_events
            WHERE answer IN ({", ".join("?" * len(answers))}) AND +kind = 'rating' ORDER BY id"""
        return self._tables.query(Event, sql, [each.id for each in answers])

    def events(self, *kinds: EventKind) -> list[Event]:
        """In the order in which a replay takes them."""
        sql = f"""SELECT *, {_IS_MOVED} FROM counted_events
            WHERE kind IN ({", ".join("?" * len(kinds))}) ORDER BY {_IN_ORDER}"""
        return list(_by_the_clock(self._tables.query(_ReviewEvent, sql, kinds)))

    def scheduling_events(self, skill: str | None = None) -> list[Event]:
        """What a replay needs, for one skill or for all. Only a review's last rating counts,
        even where the day's study was left in the middle of it."""
        of_skill = "" if skill is None else "skill = :skill AND"
        sql = f"""SELECT *, coalesce(
                (SELECT planned_for || review || skill FROM answers
                    JOIN sittings ON sittings.id = answers.sitting
                    WHERE answers.id = answer AND kind IN ('rating', 'test-out')), id
            ) || '' AS subject, {_IS_MOVED}
            FROM counted_events
            WHERE kind = 'retention' OR {of_skill} +kind IN
                ('rating', 'test-out', 'implied', 'credit', 'recall', 'reset')
            ORDER BY {_IN_ORDER}"""
        events = _by_the_clock(self._tables.query(_ReviewEvent, sql, {"skill": skill}))
        last = {event.subject: event for event in events}
        return [event for event in events if last[event.subject] is event]

    def skills_affected_by(self, answer_id: int) -> list[str]:
        sql = """SELECT DISTINCT skill FROM events
            WHERE kind IN ('rating', 'test-out', 'implied', 'credit', 'recall') AND answer = ?"""
        return self._tables.column(str, sql, [answer_id])

    def latest_exam_day(self, today: date, mix: str) -> date | None:
        """Of the completed exams of this mix that were set and marked as they are now."""
        sql = """SELECT planned_for FROM sitting_outcomes
            WHERE purpose = 'exam' AND variant = ? AND rules = ?
                AND outcome = 'completed' AND planned_for <= ?
            ORDER BY planned_for DESC LIMIT 1"""
        return next(iter(self._tables.column(date, sql, [mix, RULES, today])), None)

    def suspended(self) -> frozenset[str]:
        events = self.events(EventKind.SUSPEND, EventKind.RESUME)
        latest = {event.skill or "": event.kind for event in events}
        return frozenset(skill for skill, kind in latest.items() if kind is EventKind.SUSPEND)
