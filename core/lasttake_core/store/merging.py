"""Joins the rows of another data file to ours. Order makes no difference, nor does a repeat."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from lasttake_core.store.causes import reading_rows_of
from lasttake_core.store.races import UNDATED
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
# A deletion loses a tie, which a change under a slow clock can make.
_RANKED = {name: f"NOT {{}}.{name}" for name in ("deleted", "removed", "undone")}
# A table, what is true of a row that stands, and the player's work that hangs on such a row.
_WORK_ON = (
    ("positions", "state = 'saved'", "notes", "position", "NOT replaced AND text != ''"),
    ("positions", "state = 'saved'", "problems", "position", "NOT removed"),
    ("sets", "NOT deleted", "problems", "set_id", "NOT removed"),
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
    return _rank_by(row, columns)


def _rank_by(row: str, columns: Iterable[str]) -> str:
    terms = (_RANKED.get(name, f"coalesce({{}}.{name}, 0)").format(row) for name in columns)
    return f"({', '.join(terms)})"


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
        self._outweigh_deletions("main", "theirs")
        self._outweigh_deletions("theirs", "main")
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
        self._share_dates("main", "theirs")
        self._share_dates("theirs", "main")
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
            ours, theirs = _rank_by(table, rank), _rank_by("excluded", rank)
            taken = ", ".join(f"{column} = excluded.{column}" for column in rank)
            self._tables.execute(
                f"""INSERT INTO main.{table} SELECT * FROM theirs.{table} WHERE TRUE
                    ON CONFLICT (id) DO UPDATE SET {taken} WHERE {theirs} > {ours}"""
            )
        return gained

    def _outweigh_deletions(self, keeper: str, deleter: str) -> None:
        """Whatever the clocks said, a deletion does not take work that it never knew of."""
        for table, stands, work, link, is_current in _WORK_ON:
            self._tables.execute(
                f"""UPDATE {keeper}.{table} AS kept SET changed = max(changed, (
                        SELECT changed + 1 FROM {deleter}.{table} WHERE id = kept.id))
                    WHERE {stands} AND id IN (SELECT id FROM {deleter}.{table} WHERE NOT ({stands}))
                    AND id IN (SELECT {link} FROM {keeper}.{work}
                        WHERE {is_current} AND id NOT IN (SELECT id FROM {deleter}.{work}))"""
            )

    def _share_dates(self, taker: str, giver: str) -> None:
        """One computer's file of a match may have had a date that the other's lacked.

        A rating with no stamp is of format 2, where the day may be only that of the import.
        """
        self._tables.execute(
            f"""UPDATE {taker}.matches AS taken SET day = coalesce(
                (SELECT day FROM {giver}.matches WHERE id = taken.id AND changed > 1), day)
                WHERE day = ?""",
            [UNDATED],
        )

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
