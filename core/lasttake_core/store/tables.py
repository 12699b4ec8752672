"""Typed reading and writing of rows through sqlite-utils, with every failure explained."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from sqlite_utils import Database
from sqlite_utils.db import View

from lasttake_core.errors import DamagedDataError
from lasttake_core.store.causes import explained
from lasttake_core.store.database import for_writing
from lasttake_core.store.records import fresh_id

R = TypeVar("R")
Parameters = Sequence[object] | Mapping[str, object]
Change = Callable[[Database], object]


def columns_of(record: msgspec.Struct, *left_out: str) -> dict[str, object]:
    fields = msgspec.structs.asdict(record)
    return {name: value for name, value in fields.items() if name not in left_out}


def _plain(values: object) -> Any:
    return msgspec.to_builtins(values, builtin_types=(bytes,))


class Tables:
    def __init__(self, db: Database, path: Path) -> None:
        self.db = db
        self._path = path
        # Told of each commit, with its changes to rows. Making them again changes nothing.
        self.on_commit: Callable[[list[Change]], object] = lambda _changes: None
        self._changes: list[Change] = []

    @contextmanager
    def atomic(self) -> Iterator[None]:
        """All of it is on disk when the outermost block ends, or none of it."""
        if self.db.conn.in_transaction:
            yield
            return
        with explained(self._path):
            # A plain BEGIN that reads first would fail at once beside another writer, not wait.
            self.db.execute("BEGIN IMMEDIATE")
            self._changes = []
            try:
                yield
                self.db.commit()
            finally:
                self.db.rollback()
        self.on_commit(self._changes)

    def select(
        self,
        kind: type[R],
        source: str,
        where: str | None = None,
        parameters: Parameters = (),
        **clauses: Any,
    ) -> Iterator[R]:
        """From one table or view. `clauses` are those of sqlite-utils, such as `order_by`."""
        # `View` reads a table too, without the three schema queries of `db[source]`.
        rows = View(self.db, source).rows_where(where, _plain(parameters), **clauses)
        return self._as(kind, rows)

    def one(self, kind: type[R], source: str, where: str, parameters: Parameters = ()) -> R | None:
        found = list(self.select(kind, source, where, parameters, limit=1))
        return found[0] if found else None

    def query(self, kind: type[R], sql: str, parameters: Parameters = ()) -> list[R]:
        with explained(self._path):
            return list(self._as(kind, self.db.query(sql, _plain(parameters))))

    def column(self, kind: type[R], sql: str, parameters: Parameters = ()) -> list[R]:
        """The values of a query that has one column."""
        with explained(self._path):
            rows = self.db.query(sql, _plain(parameters))
            return list(self._as(kind, (value for row in rows for value in row.values())))

    def append(self, table: str, at: datetime, row: Mapping[str, object]) -> int:
        """Adds a row under a new id, and returns that."""
        with self.atomic():
            (last,) = self.column(int, f"SELECT coalesce(max(id), 0) FROM {table}")
            new_id = fresh_id(last, at)
            self.put(table, [{**row, "id": new_id}], replace=False)
        return new_id

    def put(self, table: str, rows: Iterable[object], *, replace: bool = True) -> None:
        plain = list(map(_plain, rows))
        with self.atomic():
            self.db.table(table).insert_all(plain, replace=replace)
            self._changes.append(
                lambda db: db.table(table).insert_all(plain, replace=replace, ignore=not replace)
            )

    def jot(self, table: str, rows: Iterable[object]) -> None:
        """For rows that are soon out of date. `on_commit` is not told of them."""
        with self.atomic():
            self.db.table(table).insert_all(map(_plain, rows), replace=True)

    def update(self, table: str, key: int | str, changes: Mapping[str, object]) -> None:
        columns = ", ".join(f"{column} = :{column}" for column in changes)
        self._make(f"UPDATE {table} SET {columns} WHERE id = :id", {**changes, "id": key})

    def delete(self, table: str, where: str = "TRUE", parameters: Parameters = ()) -> None:
        self._make(f"DELETE FROM {table} WHERE {where}", parameters)

    def _make(self, sql: str, parameters: Parameters) -> None:
        with self.atomic():
            self.execute(sql, parameters)
            self._changes.append(lambda db: db.execute(sql, _plain(parameters)))

    def execute(self, sql: str, parameters: Parameters = ()) -> None:
        with self.atomic():
            self.db.execute(sql, _plain(parameters))

    def reconnect(self, connect: Callable[[Path], Database] = for_writing) -> None:
        earlier, self.db = self.db, connect(self._path)
        earlier.close()

    def revision(self) -> object:
        """Differs once another connection has written."""
        return self.db, self.column(int, "PRAGMA data_version")

    def _as(self, kind: type[R], rows: Iterable[object]) -> Iterator[R]:
        with explained(self._path):
            for row in rows:
                try:
                    yield msgspec.convert(row, kind, strict=False)
                except msgspec.ValidationError as error:
                    raise DamagedDataError(self._path, "is damaged") from error
