"""Rewrites a file of format 1 in format 2, inside the caller's transaction."""

from collections import deque
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import islice

from sqlite_utils import Database

from lasttake_core.store.formats import cards_1, format_1, format_2
from lasttake_core.store.formats.format_1 import Row
from lasttake_core.work import OnProgress

_BATCH = 2000
_PURPOSES = {"practice": "practice", "test-out": "test-out", "exam": "exam"}
_COMPLETIONS = ("exam", "day-done")
# Format 1 kept no sittings. A pause as long as this is taken for the end of one.
_LONGEST_PAUSE = timedelta(hours=1)


def convert(db: Database, on_progress: OnProgress) -> None:
    events = list(format_1.events(db))
    _make_way(db)
    format_2.create(db)
    _convert_positions(db)
    db.table("schedules").insert_all(db.table("old_schedules").rows)
    db.table("settings").insert_all(row | {"changed": 0} for row in db.table("old_settings").rows)

    log, total, done = _Log(db, events), db.table("old_answers").count, 0
    answers = format_1.answers(db, "old_answers")
    while batch := list(islice(answers, _BATCH)):
        log.add_answers(batch)
        done += len(batch)
        on_progress(done / (total + 1))
    log.finish()

    for table in reversed(format_1.TABLES):
        db.table(f"old_{table}").drop()
    on_progress(1)


def _make_way(db: Database) -> None:
    sql = "SELECT type, name FROM sqlite_master WHERE type != 'table' AND sql IS NOT NULL"
    for kind, name in db.execute(sql).fetchall():
        db.execute(f'DROP {kind} "{name}"')
    for table in format_1.TABLES:
        db.rename_table(table, f"old_{table}")


def _convert_positions(db: Database) -> None:
    imports = {
        row["id"]: row | {"id": format_1.import_id(row)} for row in db.table("old_imports").rows
    }
    db.table("imports").insert_all(imports.values(), ignore=True)
    positions = list(db.table("old_positions").rows)
    db.table("positions").insert_all(
        {name: row[name] for name in ("id", "xgid", "title", "source", "cost", "state")}
        | {
            "played": cards_1.played_action(row["played"]) or None,
            "redouble": cards_1.is_redouble(row["played"]),
            "import_id": imports.get(row["import_id"], {}).get("id"),
            "changed": 0,
        }
        for row in positions
    )
    db.table("notes").insert_all(
        {"id": format_1.note_id(row), "position": row["id"], "text": row["note"], "replaced": 0}
        for row in positions
        if row["note"]
    )


class _Log:
    """Replays answers and events in the order in which they happened, giving each its day and
    its sitting. Both follow from what came before, so two copies of a history agree on them."""

    def __init__(self, db: Database, events: list[tuple[int, Row]]) -> None:
        self._db = db
        self._waiting = deque(events)
        self._latest_places = _latest_places(event for _, event in events)
        self._exam_starts: dict[int, bool] = {}
        for _, event in events:
            if event["kind"] == "exam":
                first = event["answer"] - int(event["value"]) + 1
                self._exam_starts |= {n: n == first for n in range(first, event["answer"] + 1)}
        # The answers that events refer to, by their old ids.
        self._referred: dict[int, Row] = {event["answer"]: {} for _, event in events}
        self._unwritten: dict[str, list[Row]] = {
            table: [] for table in ("days", "sittings", "answers", "events")
        }
        self._day: Row = {}
        self._sitting: Row = {}
        self._last_answer: Row = {}
        self._review = 0
        self._is_complete = False

    def add_answers(self, answers: list[tuple[int, Row]]) -> None:
        for new_id, answer in answers:
            while self._waiting and self._came_before(self._waiting[0][1], answer):
                self._add_event(*self._waiting.popleft())
            self._add_answer(new_id, answer)
        self._write()
        # Moved a batch at a time, so that the new table reuses the pages of the old.
        self._db.conn.executemany(
            "INSERT INTO cards SELECT ?, 1, typed, card FROM old_cards WHERE answer = ?",
            ((new_id, answer["id"]) for new_id, answer in answers),
        )
        self._db.table("old_cards").delete_where("answer <= ?", [answers[-1][1]["id"]])

    def finish(self) -> None:
        while self._waiting:
            self._add_event(*self._waiting.popleft())
        self._write()
        if self._day:
            self._db.table("this_computer").insert({"id": 1, "day_id": self._day["id"]})

    def _write(self) -> None:
        for table, rows in self._unwritten.items():
            self._db.table(table).insert_all(rows)
            rows.clear()

    def _came_before(self, event: Row, answer: Row) -> bool:
        if self._latest_places[event["id"]] < answer["id"]:
            return True
        return event["answer"] is None and _moment(event).replace(microsecond=0) <= _moment(answer)

    def _day_id(self, new_id: int, record: Row) -> int:
        if record["day"] != self._day.get("day"):
            day = {"id": new_id, "at": record["at"], "day": record["day"]}
            self._day = day | {"counts_as": record["day"], "previous": self._day.get("id")}
            self._unwritten["days"].append(self._day)
        return int(self._day["id"])

    def _add_answer(self, new_id: int, answer: Row) -> None:
        dated = {"id": new_id, "at": answer["at"], "day_id": self._day_id(new_id, answer)}
        purpose = _PURPOSES.get(answer["mode"], "study")
        if self._begins_sitting(answer, purpose):
            planned = {"purpose": purpose, "planned_for": answer["day"], "rules": 1, "variant": ""}
            self._sitting = dated | planned
            self._unwritten["sittings"].append(self._sitting)
        slip = answer["slip"] and cards_1.slip_id(answer["slip"])
        converted = answer | dated | {"sitting": self._sitting["id"], "slip": slip}
        del converted["day"]
        self._unwritten["answers"].append(converted)
        if answer["id"] in self._referred:
            self._referred[answer["id"]] = {
                name: converted[name] for name in ("id", "day_id", "sitting")
            }
        self._last_answer, self._is_complete = answer, False
        if answer["mode"] != "retry":
            self._review = answer["review"]

    def _begins_sitting(self, answer: Row, purpose: str) -> bool:
        if not self._sitting:
            return True
        if answer["id"] in self._exam_starts:
            return self._exam_starts[answer["id"]]
        if answer["mode"] == "retry":
            return False
        if self._is_complete or purpose != self._sitting["purpose"]:
            return True
        if purpose in ("exam", "practice"):
            return bool(answer["review"] != self._review)
        # A review that was slept on stays in one sitting, since it has one rating.
        paused = abs(_moment(answer) - _moment(self._last_answer)) > _LONGEST_PAUSE
        return paused and bool(answer["review"] != self._review)

    def _add_event(self, new_id: int, event: Row) -> None:
        answer = self._referred[event["answer"]]
        completes = event["kind"] in _COMPLETIONS
        if completes or event["kind"] == "undo":
            self._is_complete = completes
        self._unwritten["events"].append(
            {
                "id": new_id,
                "at": event["at"],
                "day_id": answer.get("day_id") or self._day_id(new_id, event),
                "kind": "completed" if completes else event["kind"],
                "skill": event["skill"],
                "value": None if completes else event["value"],
                "answer": answer.get("id"),
                "sitting": answer.get("sitting") if completes else None,
            }
        )


def _latest_places(events: Iterable[Row]) -> dict[int, float]:
    """For each event, the last answer that it can have followed: its own, or a later event's."""
    places, place = {}, float("inf")
    for event in reversed(list(events)):
        place = places[event["id"]] = event["answer"] or place
    return places


def _moment(record: Row) -> datetime:
    return datetime.fromisoformat(record["at"])
