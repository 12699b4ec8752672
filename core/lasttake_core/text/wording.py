"""Figures and dates, put into words."""

from collections.abc import Mapping, Sequence
from datetime import date

from lasttake_core.text.numbers import fixed


def counted(count: int, noun: str) -> str:
    ending = "" if count == 1 else "es" if noun.endswith(("s", "ch")) else "s"
    return f"{count:,} {noun}{ending}"


def listed(items: Sequence[str]) -> str:
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last


def itemised(counts: Mapping[str, int]) -> str:
    """As "2 answers and 1 race", from counts by noun. Empty if all are nought."""
    return listed([counted(count, noun) for noun, count in counts.items() if count] or [""])


def seconds(value: float | None) -> str:
    return "—" if value is None else f"{value:.1f} s"


def duration(total_seconds: float) -> str:
    minutes, rest = divmod(int(total_seconds), 60)
    return f"{minutes}:{rest:02}"


def percent(share: float | None) -> str:
    return "—" if share is None else f"{100 * share:.0f}%"


def equity(value: float | None) -> str:
    return "—" if value is None else fixed(value)


def day_name(day: date, *, year: bool = False) -> str:
    return f"{day.day} {day:%b}" + f" {day.year}" * year


def due_in(days: int) -> str:
    return "Today" if days <= 0 else "Tomorrow" if days == 1 else f"In {days} days"
