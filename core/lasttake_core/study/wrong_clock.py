"""The one rule for a clock that has been wrong.

Today is what the clock says. When the calendar steps back, that step cancels the nearest leap
forward that is as long, and the days between the two move to where they fit. With no such leap
it is taken out of the gaps before it, or if those are too short, all the days before it move
back together. So the gaps between reviews never add up to more time than has passed, and
nothing is ever dated after today.
"""

from collections.abc import Iterator, Sequence, Set
from datetime import date, timedelta
from itertools import accumulate, pairwise

from lasttake_core.store.records import DayRecord


def counted(days: Sequence[date], today: date) -> list[date]:
    """The day that each of these counts as. They are one computer's, in the order given."""
    gaps = [(later - earlier).days for earlier, later in pairwise((*days, today))]
    for step, gap in enumerate(gaps):
        if gap >= 0:
            continue
        leap = _nearest_leap(gaps, step)
        if leap is None:
            _absorb(gaps, step)
            continue
        # The misdated days are put as early as they can have been, to earn no stability. They
        # get a day of their own only if that leaves one for what follows.
        total = gap + gaps[leap]
        first, second = sorted((step, leap))
        gaps[first] = int(total > 1)
        gaps[second] = total - gaps[first]
    ages = reversed(list(accumulate(reversed(gaps))))
    return [today - timedelta(days=min(age, today.toordinal() - 1)) for age in ages]


def _absorb(gaps: list[int], step: int) -> None:
    owed, gaps[step] = 1 - gaps[step], 1
    if owed <= sum(max(gap - 1, 0) for gap in gaps[:step]):
        for place in reversed(range(step)):
            taken = min(owed, max(gaps[place] - 1, 0))
            gaps[place], owed = gaps[place] - taken, owed - taken


def _nearest_leap(gaps: Sequence[int], step: int) -> int | None:
    for distance in range(1, len(gaps)):
        around = (place for place in (step - distance, step + distance) if 0 <= place < len(gaps))
        if leaps := [place for place in around if gaps[place] >= -gaps[step]]:
            # Of two, doubting the earlier is the safer, unless it is only from a day to the next.
            return min(leaps, key=lambda place: (gaps[place] == 1, place))
    return None


def recounted(records: Sequence[DayRecord], idle: Set[int], today: date) -> dict[int, date]:
    """By id, the days that should count as another day than they do. `idle` ones hold no record."""
    earliest: dict[int, date] = {}
    for whole_line in _lines(records):
        line = _without_idle_steps_back(whole_line, idle, today)
        for record, day in zip(line, counted([each.day for each in line], today), strict=True):
            earliest[record.id] = min(day, earliest.get(record.id, day))
    return {
        each.id: earliest[each.id]
        for each in records
        if earliest.get(each.id, each.counts_as) != each.counts_as
    }


def _without_idle_steps_back(
    line: Sequence[DayRecord], idle: Set[int], today: date
) -> list[DayRecord]:
    """Leaves out an empty day on which the clock was set back, once the clock is right again."""
    kept: list[DayRecord] = []
    for record, next_day in zip(line, (*(each.day for each in line[1:]), today), strict=True):
        kept.append(record)
        while len(kept) > 1 and kept[-1].id in idle and kept[-2].day <= next_day:
            kept.pop()
    return kept


def last_days(records: Sequence[DayRecord]) -> list[DayRecord]:
    """Of each computer."""
    followed = {record.previous for record in records}
    return [record for record in records if record.id not in followed]


def _lines(records: Sequence[DayRecord]) -> Iterator[list[DayRecord]]:
    """Each computer's days, oldest first. Two computers can share their first ones."""
    by_id: dict[int | None, DayRecord] = {record.id: record for record in records}
    for last in last_days(records):
        line, unvisited = [last], dict(by_id)
        while earlier := unvisited.pop(line[-1].previous, None):
            line.append(earlier)
        yield line[::-1]
