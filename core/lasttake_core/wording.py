"""Numbers, chances, dates and names in words."""

import unicodedata
from collections.abc import Mapping, Sequence
from datetime import date

MINUS = "−"


def fixed(value: float, places: int = 3) -> str:
    """With every decimal place, as an equity is printed, and a real minus sign."""
    return f"{round(value, places) + 0:.{places}f}".replace("-", MINUS)


def number(value: float, places: int = 3) -> str:
    """A number as a book prints it: a real minus sign and no trailing zeros."""
    text = fixed(value, places)
    return text.rstrip("0").rstrip(".") if places else text


def signed(value: float, places: int = 3) -> str:
    return ("+" if round(value, places) > 0 else "") + number(value, places)


def summed(*terms: float) -> str:
    """Such as "170 + 8 − 16"."""
    rest = [f"{MINUS if term < 0 else '+'} {number(abs(term))}" for term in terms[1:]]
    return " ".join([*map(number, terms[:1]), *rest])


def with_unit(figure: str, unit: str) -> str:
    return figure + (unit.removesuffix("s") if figure == "1" else unit)


def with_bound(figure: str, bound: str) -> str:
    """`bound` is "under" or "over" where the figure is only a limit."""
    return {"under": f"under {figure}", "over": f"over {figure}"}.get(bound, figure)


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


def minutes_and_seconds(total_seconds: int) -> str:
    minutes, rest = divmod(total_seconds, 60)
    return itemised({"minute": minutes, "second": rest})


def percent(share: float | None) -> str:
    return "—" if share is None else f"{100 * share:.0f}%"


def equity(value: float | None) -> str:
    return "—" if value is None else fixed(value)


def day_name(day: date, *, year: bool = False) -> str:
    return f"{day.day} {day:%b}" + f" {day.year}" * year


def dated(day: date | None) -> str:
    return day_name(day, year=True) if day else "—"


def due_in(days: int) -> str:
    return "Today" if days <= 0 else "Tomorrow" if days == 1 else f"In {days} days"


def name_key(name: str) -> str:
    """Sites differ in case, spacing and how they encode an accent."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
