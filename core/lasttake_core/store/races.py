"""Races against the solver, over or still in play, and the ratings of real matches' races."""

import zlib
from collections.abc import Iterable
from datetime import date, datetime

import msgspec
from msgspec.structs import replace

from lasttake_core.errors import StorageError
from lasttake_core.play.referee import RaceRecord
from lasttake_core.play.review import review
from lasttake_core.solver.decisions import Performance
from lasttake_core.store.days import Days
from lasttake_core.store.records import Scope, stamp_after, stamp_of_deletion
from lasttake_core.store.tables import Tables, columns_of

# The day of a match whose file has no date.
UNDATED = date.min


class Rated(msgspec.Struct, frozen=True):
    """The unforced decisions of a race or a match, or of several."""

    cube_decisions: int
    cube_lost: float
    play_decisions: int
    play_lost: float

    @property
    def cube(self) -> Performance:
        return Performance(self.cube_decisions, self.cube_lost)

    @property
    def plays(self) -> Performance:
        return Performance(self.play_decisions, self.play_lost)


class PastRace(Rated, frozen=True):
    at: datetime
    record: bytes

    def read(self) -> RaceRecord:
        return _unpacked(self.record)


class RaceTotals(Rated, frozen=True):
    races: int


class RatedMatch(Rated, frozen=True):
    """One player's side of a real match. The id comes from its races, so it is stored once."""

    id: str
    player: str
    day: date
    # What format 2 would have stored it under, which for a few matches is another id.
    former_id: str = ""
    # False while it is in doubt whether the cube was in use. Neither of these two is stored.
    is_sure: bool = True

    @property
    def figures(self) -> tuple[float, ...]:
        return self.cube_decisions, self.play_decisions, round(self.cube_lost + self.play_lost, 3)


class StoredRaces:
    def __init__(self, tables: Tables, days: Days) -> None:
        self._tables, self._days = tables, days

    def in_play(self) -> RaceRecord | None:
        stored = self._tables.column(bytes, "SELECT record FROM race_in_play")
        return _unpacked(stored[0]) if stored else None

    def hold(self, record: RaceRecord) -> None:
        self._tables.put("race_in_play", [{"id": 1, "record": _packed(record)}])

    def close(self, record: RaceRecord, at: datetime, day: date) -> None:
        """It goes into the log, and is no longer in play."""
        figures = review(record)
        cube, plays = figures.cube, figures.plays
        row = PastRace(cube.decisions, cube.lost, plays.decisions, plays.lost, at, _packed(record))
        with self._tables.atomic():
            self._tables.append(
                "races", at, columns_of(row) | {"day_id": self._days.id_for(day, at)}
            )
            self._tables.delete("race_in_play")

    def latest(self, limit: int) -> list[PastRace]:
        return list(self._tables.select(PastRace, "races", order_by="id DESC", limit=limit))

    def matches(self, since: date = date.min) -> list[RatedMatch]:
        """Less those whose import has been undone."""
        standing = "day >= ? AND NOT undone"
        return list(self._tables.select(RatedMatch, "matches", standing, [since], order_by="day"))

    def with_new_ratings(self, matches: Iterable[RatedMatch]) -> list[RatedMatch]:
        """Those not rated yet, and those now rated or dated otherwise."""
        stored = {match.id: match for match in self.matches()}
        renewed = (
            self._renewed(known, match) if (known := stored.get(match.id)) else match
            for match in {match.id: match for match in matches}.values()
        )
        return list(filter(None, renewed))

    def _renewed(self, known: RatedMatch, match: RatedMatch) -> RatedMatch | None:
        """None if nothing is new. A file without a date leaves the one that another gave."""
        day = match.day
        if day == UNDATED and not self._may_have_day_of_import(known):
            day = known.day
        if match.is_sure and known.figures != match.figures:
            return replace(match, day=day)
        return None if day == known.day else replace(known, day=day)

    def _may_have_day_of_import(self, match: RatedMatch) -> bool:
        """Format 2, whose ratings have no stamp, gave that day to a match without a date."""
        sql = "SELECT id FROM imports WHERE substr(at, 1, 10) IN (:day, date(:day, '+1 day'))"
        return not self._changed(match.id) and bool(
            self._tables.column(int, sql, {"day": match.day})
        )

    def add_matches(self, matches: Iterable[RatedMatch], at: datetime, import_id: int) -> None:
        for match in matches:
            self._undo(match.former_id)
            status = {"import_id": import_id, "changed": stamp_after(self._changed(match.id), at)}
            self._tables.put("matches", [columns_of(match, "former_id", "is_sure") | status])

    def undo_import(self, import_id: int) -> None:
        sql = "SELECT id FROM matches WHERE import_id = ? AND NOT undone"
        for match_id in self._tables.column(str, sql, [import_id]):
            self._undo(match_id)

    def _undo(self, match_id: str) -> None:
        stamp = stamp_of_deletion(self._changed(match_id))
        self._tables.update("matches", match_id, {"undone": 1, "changed": stamp})

    def _changed(self, match_id: str) -> int:
        last = self._tables.column(int, "SELECT changed FROM matches WHERE id = ?", [match_id])
        return max(last, default=0)

    def totals(self, since: date) -> RaceTotals:
        sums = ", ".join(f"total({name}) AS {name}" for name in Rated.__struct_fields__)
        scope = Scope(since)
        sql = f"SELECT count(*) AS races, {sums} FROM races WHERE {scope.condition}"
        return self._tables.query(RaceTotals, sql, columns_of(scope))[0]


def _packed(record: RaceRecord) -> bytes:
    return zlib.compress(msgspec.json.encode(record))


def _unpacked(stored: bytes) -> RaceRecord:
    try:
        return msgspec.json.decode(zlib.decompress(stored), type=RaceRecord)
    except (zlib.error, msgspec.DecodeError) as error:
        raise StorageError("The record of this race is damaged.") from error
