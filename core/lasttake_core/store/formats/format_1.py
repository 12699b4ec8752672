"""Reads a file of format 1, whose rows were numbered by each computer for itself.

Their ids are worked out from their contents alone, so two copies of one history agree on them.
Nothing here may ever change, or a shared past would be counted twice.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime
from hashlib import blake2b
from typing import Any

import msgspec
from sqlite_utils import Database

from lasttake_core.store.records import CHANCE_BITS, id_after

Row = dict[str, Any]

_COLUMNS = {
    "answers": "id at day review mode skill given expected correct hinted ms slip equity_lost "
    "estimate true_chance roller_pips",
    "cards": "answer typed card",
    "events": "id at day kind skill value answer",
    "schedules": "skill stability difficulty first_day last_day due_day passes lapses",
    "tallies": "day skill",
    "imports": "id at label",
    "positions": "id xgid title note source played cost import_id state",
    "settings": "name value",
}
# Those referred to come first.
TABLES = tuple(_COLUMNS)
PARTS = {(table, column) for table, columns in _COLUMNS.items() for column in columns.split()}
# Below every id that comes from a date of this century.
_NOTE_BITS = 59


def answers(db: Database, table: str = "answers") -> Iterator[tuple[int, Row]]:
    """Each with its id in later formats, in the order in which they were given."""
    return _in_turn(db.table(table).rows_where(order_by="id"), "review", "skill", "given", "ms")


def events(db: Database) -> Iterator[tuple[int, Row]]:
    sql = """SELECT events.*, review FROM events
        LEFT JOIN answers ON answers.id = answer ORDER BY events.id"""
    return _in_turn(db.query(sql), "kind", "skill", "value", "review")


def import_id(row: Row) -> int:
    chance = _digest(CHANCE_BITS, row["at"], row["label"])
    return id_after(0, datetime.fromisoformat(row["at"]), chance)


def note_id(position: Row) -> int:
    return _digest(_NOTE_BITS, position["id"], position["note"])


def identities(db: Database) -> dict[str, Iterator[int | str]]:
    positions = list(db.table("positions").rows)
    return {
        "answers": (new_id for new_id, _ in answers(db)),
        "events": (new_id for new_id, _ in events(db)),
        "positions": (row["id"] for row in positions),
        "notes": (note_id(row) for row in positions if row["note"]),
    }


def _in_turn(rows: Iterable[Row], *telling_apart: str) -> Iterator[tuple[int, Row]]:
    last = 0
    for row in rows:
        chance = _digest(CHANCE_BITS, *(row[name] for name in ("id", "at", *telling_apart)))
        last = id_after(last, datetime.fromisoformat(row["at"]), chance)
        yield last, row


def _digest(bits: int, *values: object) -> int:
    packed = msgspec.msgpack.encode(values)
    return int.from_bytes(blake2b(packed, digest_size=8).digest()) >> (64 - bits)
