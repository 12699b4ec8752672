"""The formats of the data file, and the steps between them. A released step never changes."""

from collections.abc import Iterator
from contextlib import closing
from functools import cache

from sqlite_utils import Database, Migrations

from lasttake_core.store.formats import format_1, format_2, from_1_to_2, from_2_to_3
from lasttake_core.work import OnProgress, ignore_progress

APPLICATION_ID = int.from_bytes(b"LstT")
VERSION = 3
# The tables whose rows are progress or notes, and so must never be lost.
PROGRESS_TABLES = ("answers", "events", "positions", "notes", "races", "matches", "problems")

# An index, view or trigger by its name, or a column by its table's name and its own.
Parts = set[tuple[str, str | None]]


def migrations(on_progress: OnProgress = ignore_progress) -> Migrations:
    steps = Migrations("lasttake")

    @steps()
    def version_2(db: Database) -> None:
        if version_of(db) == 1:
            from_1_to_2.convert(db, on_progress)
        else:
            format_2.create(db)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute("PRAGMA user_version = 2")

    @steps()
    def version_3(db: Database) -> None:
        from_2_to_3.convert(db)
        db.execute("PRAGMA user_version = 3")

    return steps


def version_of(db: Database) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def parts(db: Database) -> Parts:
    """Without those that SQLite and sqlite-utils keep for themselves."""
    sql = """SELECT part.name, field.name FROM sqlite_master AS part
        LEFT JOIN pragma_table_info(iif(part.type = 'table', part.name, NULL)) AS field
        WHERE instr(part.name, 'sqlite_') = 0"""
    return set(db.execute(sql))


@cache
def parts_of(version: int) -> Parts:
    if version == 1:
        return set(format_1.PARTS)
    with closing(Database(memory=True, execute_plugins=False)) as db:
        migrations().apply(db, stop_before=f"version_{version + 1}")
        return parts(db)


def has_every_part(db: Database, version: int) -> bool:
    return 1 <= version <= VERSION and parts(db) >= parts_of(version)


def identities(db: Database) -> dict[str, Iterator[int | str]]:
    """The id of each precious record by its table, as it is or will be in the present format."""
    if version_of(db) == 1:
        return format_1.identities(db)
    return {table: _ids(db, table) for table in PROGRESS_TABLES if db.table(table).exists()}


def _ids(db: Database, table: str) -> Iterator[int | str]:
    for (record_id,) in db.execute(f"SELECT id FROM {table}"):
        yield record_id
