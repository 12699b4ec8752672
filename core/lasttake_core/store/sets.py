"""Problem sets. Each problem has its own row, so that two computers' changes to a set both hold."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.store.records import stamp_after
from lasttake_core.store.tables import Tables, columns_of
from lasttake_core.wording import name_key


class SetRecord(Struct, frozen=True):
    id: str
    name: str
    # In order: the XGID by the id of its position, whose note is the problem's.
    problems: Mapping[str, str]


class _Set(Struct, frozen=True):
    id: str
    name: str
    # The ids of its positions, with spaces between them.
    sequence: str
    deleted: bool
    changed: int


class _Problem(Struct, frozen=True):
    id: str
    set_id: str
    position: str
    xgid: str
    removed: bool
    changed: int


class Sets:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def all(self) -> list[SetRecord]:
        """By name. A set has only the positions that are saved, and is gone with the last."""
        saved = "NOT removed AND position IN (SELECT id FROM positions WHERE state = 'saved')"
        by_set: dict[str, dict[str, str]] = defaultdict(dict)
        for each in self._tables.select(_Problem, "problems", saved, order_by="changed, id"):
            by_set[each.set_id][each.position] = each.xgid
        found = []
        for row in self._tables.select(_Set, "sets", "NOT deleted"):
            if xgids := by_set[row.id]:
                # What another computer has added meanwhile comes last.
                in_order = (each for each in (*row.sequence.split(), *xgids) if each in xgids)
                found.append(SetRecord(row.id, row.name, {each: xgids[each] for each in in_order}))
        return sorted(found, key=lambda each: (name_key(each.name), each.id))

    def new_id(self, name: str) -> str:
        """From the name, so that one file imported on two computers is one set."""
        taken = {each.id for each in self.all()}
        ids = (hashlib.sha256(f"{n} {name_key(name)}".encode()).hexdigest()[:16] for n in count())
        return next(each for each in ids if each not in taken)

    def put(self, record: SetRecord, at: datetime) -> None:
        """The set as it now is. Only the problems that differ are changed."""
        with self._tables.atomic():
            known = self._tables.one(_Set, "sets", "id = ?", [record.id])
            changed = stamp_after(known.changed if known else 0, at)
            row = _Set(record.id, record.name, " ".join(record.problems), False, changed)
            self._write("sets", row, is_new=known is None)
            rows = self._tables.select(_Problem, "problems", "set_id = ?", [record.id])
            before = {each.position: each for each in rows}
            for position in {**before, **record.problems}:
                was, xgid = before.get(position), record.problems.get(position)
                if was and xgid == (None if was.removed else was.xgid):
                    continue
                stamp = stamp_after(was.changed if was else 0, at)
                problem = _Problem(
                    f"{record.id}.{position}",
                    record.id,
                    position,
                    xgid or before[position].xgid,
                    xgid is None,
                    stamp,
                )
                self._write("problems", problem, is_new=was is None)

    def delete(self, set_id: str, at: datetime) -> None:
        with self._tables.atomic():
            if known := self._tables.one(_Set, "sets", "id = ?", [set_id]):
                gone = replace(known, deleted=True, changed=stamp_after(known.changed, at))
                self._write("sets", gone, is_new=False)

    def _write(self, table: str, row: _Set | _Problem, *, is_new: bool) -> None:
        if is_new:
            self._tables.put(table, [row], replace=False)
        else:
            self._tables.update(table, row.id, columns_of(row, "id"))
