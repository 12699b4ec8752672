"""The player's saved positions. No position or note is ever erased, only set aside."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.store.records import ImportRecord, PositionRecord, stamp_after
from lasttake_core.store.tables import Tables, columns_of

# Stands between the notes that two computers have on one position.
BETWEEN_NOTES = " ¶ "


class _State(StrEnum):
    SAVED = "saved"
    DELETED = "deleted"
    # Its import was undone.
    UNDONE = "undone"


class _Status(Struct, frozen=True):
    id: str
    state: _State
    changed: int
    played: str | None


class _Note(Struct, frozen=True):
    position: str
    text: str


class Positions:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def saved(self) -> list[PositionRecord]:
        """The costliest first."""
        notes = self._notes()
        rows = self._tables.select(
            PositionRecord, "positions", "state = 'saved'", order_by="cost DESC, import_id, id"
        )
        return [replace(row, note=notes[row.id]) if row.id in notes else row for row in rows]

    def note(self, position_id: str) -> str:
        """Also of a position that has been deleted."""
        return self._notes().get(position_id, "")

    def add(self, position: PositionRecord, at: datetime) -> None:
        """By hand. This brings back a deleted position, and an empty note keeps the old one.

        The id leaves out house rules and a pending double, so those are taken from this saving.
        """
        with self._tables.atomic():
            if known := self._status(position.id):
                again = {"xgid": position.xgid} | (
                    {} if known.played else {"title": position.title}
                )
                self._change(known, at, state=_State.SAVED, import_id=None, **again)
            else:
                self._insert(position, at, None)
            if position.note:
                self.annotate(position.id, position.note, at)

    def unseen(self, positions: Iterable[PositionRecord]) -> list[PositionRecord]:
        """Those that an import would add. What the player has deleted stays deleted."""
        statuses = ((position, self._status(position.id)) for position in positions)
        return [each for each, known in statuses if not known or known.state is _State.UNDONE]

    def add_import(self, at: datetime, label: str, unseen: Iterable[PositionRecord]) -> int:
        """Returns the import's id."""
        with self._tables.atomic():
            import_id = self._tables.append("imports", at, {"at": at, "label": label})
            for position in unseen:
                if known := self._status(position.id):
                    found = columns_of(position, "id", "note")
                    self._change(known, at, **found, state=_State.SAVED, import_id=import_id)
                else:
                    self._insert(position, at, import_id)
        return import_id

    def imports(self) -> list[ImportRecord]:
        """Those with a position still saved or a match still rated, newest first."""
        sql = """SELECT imports.*, sum(is_position) AS positions, sum(NOT is_position) AS matches
            FROM (SELECT import_id, TRUE AS is_position FROM positions WHERE state = 'saved'
                UNION ALL SELECT import_id, FALSE FROM matches WHERE NOT undone)
            JOIN imports ON imports.id = import_id GROUP BY imports.id ORDER BY imports.id DESC"""
        return self._tables.query(ImportRecord, sql)

    def undo_import(self, import_id: int, at: datetime) -> None:
        with self._tables.atomic():
            where = "import_id = ? AND state = 'saved'"
            for known in list(self._tables.select(_Status, "positions", where, [import_id])):
                self._change(known, at, state=_State.UNDONE)

    def annotate(self, position_id: str, note: str, at: datetime) -> None:
        with self._tables.atomic():
            known = self._status(position_id)
            if known is None or note == self.note(position_id):
                return
            current = "SELECT id FROM notes WHERE position = ? AND NOT replaced"
            for note_id in self._tables.column(int, current, [position_id]):
                self._tables.update("notes", note_id, {"replaced": 1})
            self._tables.append("notes", at, {"position": position_id, "text": note, "replaced": 0})
            # Writing on a position outweighs an earlier deletion of it on another computer.
            self._change(known, at)

    def add_note(self, position_id: str, note: str, at: datetime) -> None:
        """Beside any note that is there already."""
        known = self.note(position_id)
        if " ".join(note.split()) not in " ".join(known.split()):
            self.annotate(position_id, BETWEEN_NOTES.join(filter(None, (known, note))), at)

    def delete(self, position_id: str, at: datetime) -> None:
        with self._tables.atomic():
            if known := self._status(position_id):
                self._change(known, at, state=_State.DELETED)

    def _notes(self) -> dict[str, str]:
        texts: dict[str, dict[str, None]] = defaultdict(dict)
        current = "NOT replaced AND text != ''"
        for note in self._tables.select(_Note, "notes", current, order_by="id"):
            texts[note.position][note.text] = None
        return {position: BETWEEN_NOTES.join(own) for position, own in texts.items()}

    def _status(self, position_id: str) -> _Status | None:
        return self._tables.one(_Status, "positions", "id = ?", [position_id])

    def _insert(self, position: PositionRecord, at: datetime, import_id: int | None) -> None:
        status = {"state": _State.SAVED, "import_id": import_id, "changed": stamp_after(0, at)}
        self._tables.put("positions", [columns_of(position, "note") | status], replace=False)

    def _change(self, known: _Status, at: datetime, **changes: object) -> None:
        stamped = {**changes, "changed": stamp_after(known.changed, at)}
        self._tables.update("positions", known.id, stamped)
