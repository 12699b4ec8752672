"""The study days that each computer's clock has given, and the days that they count as."""

from collections.abc import Mapping
from datetime import date, datetime

from lasttake_core.store.records import DayRecord
from lasttake_core.store.tables import Tables


class Days:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def all(self) -> list[DayRecord]:
        return list(self._tables.select(DayRecord, "days"))

    def after(self, day: date) -> list[DayRecord]:
        return list(self._tables.select(DayRecord, "days", "counts_as > ?", [day]))

    def studied(self) -> list[DayRecord]:
        """Those with an answer, in order. Several can count as one day."""
        answered = "EXISTS (SELECT 1 FROM tallies WHERE day_id = days.id)"
        return list(self._tables.select(DayRecord, "days", answered, order_by="counts_as, id"))

    def idle(self) -> set[int]:
        """The ids of those that mark only that the calendar stepped back."""
        sql = """SELECT id FROM days WHERE NOT EXISTS (SELECT 1 FROM answers WHERE day_id = days.id)
            AND id NOT IN (SELECT day_id FROM events)"""
        return set(self._tables.column(int, sql))

    def is_in_order(self, today: date) -> bool:
        """Whether no clock has ever gone back, so that each day counts as itself."""
        sql = """SELECT 1 FROM days LEFT JOIN days AS earlier ON earlier.id = days.previous
            WHERE days.day > ? OR days.day < earlier.day OR days.day != days.counts_as LIMIT 1"""
        return not self._tables.column(int, sql, [today])

    def latest_here(self) -> DayRecord | None:
        """The last on this computer. A merge brings other days, but leaves this one."""
        here = "id = (SELECT day_id FROM this_computer)"
        return self._tables.one(DayRecord, "days", here)

    def moved_before(self, day: date) -> list[DayRecord]:
        """The moved days that this one follows, on any computer."""
        where = "day != counts_as AND id IN (SELECT previous FROM days WHERE day = ?)"
        return list(self._tables.select(DayRecord, "days", where, [day]))

    def id_for(self, day: date, at: datetime) -> int:
        """For a record that is being made now."""
        with self._tables.atomic():
            latest = self.latest_here()
            if latest and latest.day == day:
                return latest.id
            day_id = self.add(day, at, latest.id if latest else None)
            self._tables.put("this_computer", [{"id": 1, "day_id": day_id}])
        return day_id

    def add(self, day: date, at: datetime, previous: int | None) -> int:
        row = {"at": at, "day": day, "counts_as": day, "previous": previous}
        return self._tables.append("days", at, row)

    def recount(self, counts_as: Mapping[int, date]) -> None:
        for day_id, day in counts_as.items():
            self._tables.update("days", day_id, {"counts_as": day})
