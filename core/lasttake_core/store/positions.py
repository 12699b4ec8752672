"""The player's saved positions. No position or note is ever erased, only set aside."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.store.records import ImportRecord, PositionRecord, stamp_after, stamp_of_deletion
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
        return BETWEEN_NOTES.join(dict.fromkeys(each.text for each in self._notes_on(position_id)))

    def add(self, position: PositionRecord, at: datetime) -> None:
        """By hand. This brings back a deleted position, and an empty note keeps the old one.

        The id leaves out house rules such as beavers, so those are taken from this saving.
        """
        with self._tables.atomic():
            if known := self._status(position.id):
                self._change(known, at, state=_State.SAVED, import_id=None, xgid=position.xgid)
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
        """Those of which a position, a rating, a set or a note still stands, newest first."""
        sql = """SELECT imports.*, sum(kind = 'position') AS positions,
                sum(kind = 'match') AS matches, sum(kind = 'set') AS sets,
                sum(kind = 'note') AS notes
            FROM (SELECT import_id, 'position' AS kind FROM positions WHERE state = 'saved'
                UNION ALL SELECT import_id, 'match' FROM matches WHERE NOT undone
                UNION ALL SELECT import_id, 'set' FROM sets WHERE NOT deleted
                UNION ALL SELECT import_id, 'note' FROM notes WHERE NOT replaced)
            JOIN imports ON imports.id = import_id GROUP BY imports.id ORDER BY imports.id DESC"""
        return self._tables.query(ImportRecord, sql)

    def undo_import(self, import_id: int) -> None:
        with self._tables.atomic():
            where = "import_id = ? AND state = 'saved'"
            for known in list(self._tables.select(_Status, "positions", where, [import_id])):
                self._set_aside(known, _State.UNDONE)
            self._replace_notes("import_id = ?", import_id)

    def drop_imported_notes(self, position_id: str) -> None:
        """One that the player has rewritten is their own, and stays."""
        self._replace_notes("position = ? AND import_id", position_id)

    def _replace_notes(self, where: str, value: object) -> None:
        sql = f"SELECT id FROM notes WHERE {where} AND NOT replaced"
        for note_id in self._tables.column(int, sql, [value]):
            self._tables.update("notes", note_id, {"replaced": 1})

    def annotate(self, position_id: str, note: str, at: datetime) -> None:
        with self._tables.atomic():
            known = self._status(position_id)
            if known is None or note == self.note(position_id):
                return
            self._replace_notes("position = ?", position_id)
            self._tables.append("notes", at, {"position": position_id, "text": note, "replaced": 0})
            # Writing on a position outweighs a deletion of it on another computer.
            self._change(known, at)

    def has_note(self, position_id: str, note: str) -> bool:
        parts = (note, *self.note(position_id).split(BETWEEN_NOTES))
        wanted, *known = (" ".join(each.split()) for each in parts)
        return set(wanted.split(BETWEEN_NOTES)) <= {"", *known}

    def add_note(self, position_id: str, note: str, at: datetime, import_id: int) -> None:
        """Beside any note that is there already. Undoing the import takes it away."""
        if not self.has_note(position_id, note):
            row = {"position": position_id, "text": note, "replaced": 0, "import_id": import_id}
            self._tables.append("notes", at, row)

    def delete(self, position_id: str) -> None:
        with self._tables.atomic():
            if known := self._status(position_id):
                self._set_aside(known, _State.DELETED)

    def _notes(self) -> dict[str, str]:
        texts: dict[str, dict[str, None]] = defaultdict(dict)
        current = "NOT replaced AND text != ''"
        for note in self._tables.select(_Note, "notes", current, order_by="id"):
            texts[note.position][note.text] = None
        return {position: BETWEEN_NOTES.join(own) for position, own in texts.items()}

    def _notes_on(self, position_id: str) -> Iterable[_Note]:
        current = "position = ? AND NOT replaced AND text != ''"
        return self._tables.select(_Note, "notes", current, [position_id], order_by="id")

    def _status(self, position_id: str) -> _Status | None:
        return self._tables.one(_Status, "positions", "id = ?", [position_id])

    def _insert(self, position: PositionRecord, at: datetime, import_id: int | None) -> None:
        status = {"state": _State.SAVED, "import_id": import_id, "changed": stamp_after(0, at)}
        self._tables.put("positions", [columns_of(position, "note") | status], replace=False)

    def _change(self, known: _Status, at: datetime, **changes: object) -> None:
        stamped = {**changes, "changed": stamp_after(known.changed, at)}
        self._tables.update("positions", known.id, stamped)

    def _set_aside(self, known: _Status, state: _State) -> None:
        stamped = {"state": state, "changed": stamp_of_deletion(known.changed)}
        self._tables.update("positions", known.id, stamped)
