"""Joins the rows of another data file to ours. Order makes no difference, nor does a repeat."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lasttake_core.store.causes import reading_rows_of
from lasttake_core.store.records import SettingRecord
from lasttake_core.store.tables import Tables

# Each row of these is the same wherever it is held. Those referred to come first.
_UNCHANGING = {
    "days": "id",
    "sittings": "id",
    "answers": "id",
    "cards": "answer",
    "events": "id",
    "imports": "id",
    "races": "id",
}
# Columns that change together, in the order in which they settle which version is kept.
_LATER_WINS = (
    ("sets", ("changed", "deleted", "sequence", "import_id")),
    ("sets", ("named", "name")),
    ("problems", ("changed", "removed", "xgid")),
)
_POSITION = (
    "changed",
    "state",
    "cost",
    "played",
    "play",
    "best",
    "redouble",
    "source",
    "title",
    "xgid",
    "import_id",
)


def _rank(row: str) -> str:
    """Of two versions of a position the later wins, then the saved one, then either: but always
    the same one."""
    rest = ", ".join(f"coalesce({row}.{column}, 0)" for column in _POSITION[1:])
    return f"({row}.changed, {row}.state = 'saved', {rest})"


def _match_rank(row: str) -> str:
    columns = ("changed", "undone", "import_id", "day", "player", "cube_lost", "play_lost")
    return f"({', '.join(f'coalesce({row}.{column}, 0)' for column in columns)})"


class Merging:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def their_settings(self) -> list[SettingRecord]:
        return self._tables.query(SettingRecord, "SELECT * FROM theirs.settings")

    def add_rows(self) -> int:
        """Returns the number of answers gained, less those that have been undone."""
        (gained,) = self._tables.column(
            int,
            """SELECT count(*) FROM theirs.counted_answers
                WHERE id NOT IN (SELECT id FROM main.answers)""",
        )
        for table, key in _UNCHANGING.items():
            self._tables.execute(
                f"""INSERT INTO main.{table} SELECT * FROM theirs.{table}
                    WHERE {key} NOT IN (SELECT {key} FROM main.{table}) ORDER BY {key}"""
            )
        taken = ", ".join(f"{column} = excluded.{column}" for column in _POSITION)
        self._tables.execute(
            f"""INSERT INTO main.positions SELECT * FROM theirs.positions WHERE TRUE
                ON CONFLICT (id) DO UPDATE SET {taken}
                WHERE {_rank("excluded")} > {_rank("positions")}"""
        )
        # Of an import and its undoing, the later wins.
        self._tables.execute(
            f"""REPLACE INTO main.matches SELECT * FROM theirs.matches AS their WHERE NOT EXISTS (
                SELECT 1 FROM main.matches AS our
                WHERE our.id = their.id AND {_match_rank("our")} >= {_match_rank("their")})"""
        )
        self._tables.execute(
            """INSERT INTO main.notes SELECT * FROM theirs.notes WHERE TRUE
                ON CONFLICT (id) DO UPDATE SET replaced = 1 WHERE excluded.replaced > replaced"""
        )
        for table, rank in _LATER_WINS:
            ours, theirs = (
                ", ".join(f"coalesce({row}.{name}, 0)" for name in rank)
                for row in (table, "excluded")
            )
            taken = ", ".join(f"{column} = excluded.{column}" for column in rank)
            self._tables.execute(
                f"""INSERT INTO main.{table} SELECT * FROM theirs.{table} WHERE TRUE
                    ON CONFLICT (id) DO UPDATE SET {taken} WHERE ({theirs}) > ({ours})"""
            )
        return gained

    def take_race_and_day(self) -> None:
        """From a file that is this computer's own, before its rows are added."""
        self._tables.execute("PRAGMA defer_foreign_keys = ON")
        # A race that it has finished since is the one that we have in play.
        self._tables.execute(
            """DELETE FROM main.race_in_play WHERE EXISTS (
                SELECT 1 FROM theirs.races WHERE id NOT IN (SELECT id FROM main.races))"""
        )
        for table in ("race_in_play", "this_computer"):
            self._tables.execute(f"REPLACE INTO main.{table} SELECT * FROM theirs.{table}")


@contextmanager
def merging(tables: Tables, copy: Path, source: Path) -> Iterator[Merging]:
    """One transaction, with a staged `copy` of the file `source` attached."""
    with reading_rows_of(source):
        tables.db.execute("ATTACH ? AS theirs", [str(copy)])
        try:
            with tables.atomic():
                yield Merging(tables)
        finally:
            tables.db.execute("DETACH theirs")
