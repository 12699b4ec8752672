"""What one data file holds that another lacks."""

from collections.abc import Generator
from contextlib import closing
from itertools import islice
from pathlib import Path

from sqlite_utils import Database

from lasttake_core.errors import CancelledError
from lasttake_core.store import database, formats
from lasttake_core.store.causes import reading_rows_of
from lasttake_core.store.database import Depth
from lasttake_core.work import Cancelled, never

# Each batch is a short read, so an answer never waits for a whole comparison.
_IDS_AT_A_TIME = 900
# Each table's key, and what is greatest in its newest row.
_NEWEST = {
    "answers": ("id", "id"),
    "events": ("id", "id"),
    "races": ("id", "id"),
    "positions": ("id", "changed"),
    "sets": ("id", "changed"),
    "settings": ("name", "changed"),
    "race_in_play": ("record", "id"),
}
_SET_ASIDE = {"positions": "state != 'saved'", "sets": "deleted", "matches": "undone"}
# By table. Only a file that has all that this one has can have these.
Newest = dict[str, tuple[object, int]]


def newest_in(db: Database) -> Newest:
    """The window's size is left out: it is stored at every closing, and is no progress."""
    return {
        table: row
        for table, (key, order) in _NEWEST.items()
        for row in db.execute(
            f"SELECT {key}, {order} FROM {table} WHERE {key} != 'window' ORDER BY 2 DESC LIMIT 1"
        ).fetchall()
    }


def has_all(db: Database, newest: Newest) -> bool:
    return all(
        db.table(table).count_where("{} = ? AND {} >= ?".format(*_NEWEST[table]), row)
        for table, row in newest.items()
    )


def is_copy_of(db: Database, path: Path) -> bool:
    """For a file at rest that `db` holds all of: whether nothing has been added since."""

    def summary(of: Database) -> object:
        counts = [of.table(table).count for table in formats.PROGRESS_TABLES]
        # A deletion takes no time from the clock, so it need not be the newest change.
        set_aside = [of.table(table).count_where(where) for table, where in _SET_ASIDE.items()]
        return counts, set_aside, newest_in(of)

    if database.check(path, Depth.OUTLINE, at_rest=True) != formats.VERSION:
        return False
    with reading_rows_of(path), closing(database.read_only(path, at_rest=True)) as copy:
        return summary(copy) == summary(db)


def lacking(
    holder: Database, path: Path, cancelled: Cancelled = never
) -> Generator[tuple[str, int | str], None, None]:
    """The table and id of each record or note in a file at rest that `holder` does not have."""
    database.check(path, Depth.OUTLINE, at_rest=True)
    # Format 1 does not store its ids, so they cannot be looked up.
    is_old = formats.version_of(holder) == 1
    held = {table: set(ids) for table, ids in formats.identities(holder).items()} if is_old else {}
    with reading_rows_of(path), closing(database.read_only(path, at_rest=True)) as db:
        for table, ids in formats.identities(db).items():
            while batch := list(islice(ids, _IDS_AT_A_TIME)):
                if cancelled():
                    raise CancelledError
                found = held.get(table, set()) if is_old else _held_of(holder, table, batch)
                yield from ((table, each) for each in batch if each not in found)


def _held_of(holder: Database, table: str, ids: list[int | str]) -> set[int | str]:
    if not holder.table(table).exists():
        return set()
    sql = f"SELECT id FROM {table} WHERE id IN ({', '.join('?' * len(ids))})"
    return {each for (each,) in holder.execute(sql, ids).fetchall()}


def holds_all_of(holder: Database, path: Path, cancelled: Cancelled = never) -> bool:
    with closing(lacking(holder, path, cancelled)) as records:
        return next(records, None) is None
