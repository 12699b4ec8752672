"""Problem sets. Each problem has its own row, so that two computers' changes to a set both hold."""

import hashlib
import secrets
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.names import numbered
from lasttake_core.store.records import stamp_after, stamp_of_deletion
from lasttake_core.store.tables import Tables, columns_of
from lasttake_core.wording import name_key

_OWN_FIRST = "import_id IS NOT NULL, named, id"

# In order: the XGID by the id of its position, whose note is the problem's.
Problems = Mapping[str, str]


class SetRecord(Struct, frozen=True):
    id: str
    name: str
    problems: Problems
    is_imported: bool = False


class _Set(Struct, frozen=True):
    id: str
    name: str
    named: int
    # The ids of its positions, with spaces between them.
    sequence: str = ""
    deleted: bool = False
    changed: int = 0
    import_id: int | None = None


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
        """By name. A set shows only the positions that are saved, and is gone with the last."""
        saved = "NOT removed AND position IN (SELECT id FROM positions WHERE state = 'saved')"
        by_set: dict[str, dict[str, str]] = defaultdict(dict)
        for each in self._tables.select(_Problem, "problems", saved, order_by="changed, id"):
            by_set[each.set_id][each.position] = each.xgid
        found: dict[str, SetRecord] = {}
        for row in self._tables.select(_Set, "sets", "NOT deleted", order_by=_OWN_FIRST):
            if xgids := by_set[row.id]:
                # What another computer has added meanwhile comes last.
                in_order = (each for each in (*row.sequence.split(), *xgids) if each in xgids)
                # A merge or an import can bring a second set of one name.
                name = next(each for each in numbered(row.name) if name_key(each) not in found)
                problems = {each: xgids[each] for each in in_order}
                found[name_key(name)] = SetRecord(row.id, name, problems, bool(row.import_id))
        return [found[key] for key in sorted(found)]

    def create(self, name: str, problems: Problems, at: datetime) -> None:
        self.put(secrets.token_hex(8), name, problems, at, None)

    def id_of_file(self, name: str, problems: Problems) -> tuple[str, bool]:
        """And whether that set is here already. A file is one set, on however many computers."""
        every, wanted = self.all(), list(problems.items())
        hashes = (hashlib.sha256(repr((n, name_key(name), wanted)).encode()) for n in count())
        ids = (each.hexdigest()[:16] for each in hashes)
        same = [each for each in every if list(each.problems.items()) == wanted]
        taken = {each.id for each in every} - {each.id for each in same}
        own_id = next(each for each in ids if each not in taken)
        known = (s.id for s in same if s.id == own_id or name_key(s.name) == name_key(name))
        found = next(known, None)
        return found or own_id, found is not None

    def put(
        self, set_id: str, name: str, problems: Problems, at: datetime, import_id: int | None
    ) -> None:
        with self._tables.atomic():
            if self._row(set_id) is None:
                self._tables.put("sets", [_Set(set_id, name, 0)], replace=False)
            self.remove(set_id, self._problems(set_id).keys() - problems.keys(), at)
            self.rename(set_id, name, at)
            self.add(set_id, problems, at)
            self._change(set_id, at, sequence=" ".join(problems), import_id=import_id)

    def rename(self, set_id: str, name: str, at: datetime) -> None:
        with self._tables.atomic():
            self._change(set_id, at, name=name, named=stamp_after(self._known(set_id).named, at))

    def add(self, set_id: str, problems: Problems, at: datetime) -> None:
        """At its end."""
        with self._tables.atomic():
            known = self._problems(set_id)
            for position, xgid in problems.items():
                if was := known.get(position):
                    self._rewrite(replace(was, xgid=xgid, removed=False), at)
                else:
                    row = _Problem(
                        f"{set_id}.{position}", set_id, position, xgid, False, stamp_after(0, at)
                    )
                    self._tables.put("problems", [row], replace=False)
            before = (each for each in self._known(set_id).sequence.split() if each not in problems)
            self._change(set_id, at, sequence=" ".join((*before, *problems)))

    def remove(self, set_id: str, positions: Iterable[str], at: datetime) -> None:
        with self._tables.atomic():
            for problem in filter(None, map(self._problems(set_id).get, positions)):
                self._set_aside("problems", problem, "removed")
            self._change(set_id, at)

    def arrange(self, set_id: str, positions: list[str], at: datetime) -> None:
        """Those that are not saved just now keep their places."""
        with self._tables.atomic():
            places = dict.fromkeys((*self._known(set_id).sequence.split(), *positions))
            shown, waiting = set(positions), iter(positions)
            order = (next(waiting) if each in shown else each for each in places)
            self._change(set_id, at, sequence=" ".join(order))

    def delete(self, set_id: str) -> None:
        with self._tables.atomic():
            self._set_aside("sets", self._known(set_id), "deleted")

    def undo_import(self, import_id: int) -> None:
        sql = "SELECT id FROM sets WHERE import_id = ? AND NOT deleted"
        for set_id in self._tables.column(str, sql, [import_id]):
            self.delete(set_id)

    def _row(self, set_id: str) -> _Set | None:
        return self._tables.one(_Set, "sets", "id = ?", [set_id])

    def _known(self, set_id: str) -> _Set:
        row = self._row(set_id)
        assert row
        return row

    def _problems(self, set_id: str) -> dict[str, _Problem]:
        rows = self._tables.select(_Problem, "problems", "set_id = ?", [set_id])
        return {each.position: each for each in rows}

    def _change(self, set_id: str, at: datetime, **changes: object) -> None:
        """Any change outweighs a deletion on another computer."""
        with self._tables.atomic():
            stamp = stamp_after(self._known(set_id).changed, at)
            self._tables.update("sets", set_id, {"deleted": False, **changes, "changed": stamp})

    def _rewrite(self, problem: _Problem, at: datetime) -> None:
        stamped = replace(problem, changed=stamp_after(problem.changed, at))
        self._tables.update("problems", problem.id, columns_of(stamped, "id"))

    def _set_aside(self, table: str, row: _Set | _Problem, flag: str) -> None:
        self._tables.update(table, row.id, {flag: True, "changed": stamp_of_deletion(row.changed)})
