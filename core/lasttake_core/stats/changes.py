"""Each skill against its own earlier self: its first days beside its latest."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from enum import StrEnum
from math import log

from msgspec import Struct

from lasttake_core.cards.skill import Skill
from lasttake_core.stats import chance
from lasttake_core.store.tallies import Tally
from lasttake_core.text.wording import counted, percent

FEWEST_DAYS, MOST_DAYS = 3, 10
_SAID = 4
# The logarithm of a day's mean time varies by at least this much.
_LEAST_SPREAD = 0.1


class Measure(StrEnum):
    SECONDS = "seconds"
    ACCURACY = "accuracy"


class Change(Struct, frozen=True):
    skill: str
    measure: Measure
    before: float
    after: float
    days: int
    better: bool


def changes(
    days: Mapping[str, Sequence[Tally]], skills: Mapping[str, Skill]
) -> tuple[int, list[Change]]:
    """How many skills could be judged, and the changes beyond chance, whole tasks first."""
    looks = [look for id, own in days.items() if id in skills for look in _looks(id, own)]
    found = [change for change, p in looks if p * len(looks) < chance.FALSE_ALARMS]
    found.sort(key=lambda each: (not skills[each.skill].whole_task, -skills[each.skill].seconds))
    return len({change.skill for change, _ in looks}), found


def sentences(judged: int, found: Sequence[Change], skills: Mapping[str, Skill]) -> list[str]:
    if not judged:
        needed = 2 * FEWEST_DAYS
        return [f"Too little to tell yet: a skill needs answers on {needed} different days."]
    if not found:
        return [f"No change beyond chance yet, in {counted(judged, 'skill')} compared."]
    # Good news never crowds out the bad.
    worse = [each for each in found if not each.better][:1]
    said = [each for each in found if each not in worse][: _SAID - len(worse)] + worse
    return [_sentence(each, skills[each.skill].title) for each in said]


def _looks(skill: str, days: Sequence[Tally]) -> Iterator[tuple[Change, float]]:
    # A day is one observation of time, since its answers share a mood.
    if ends := _ends([day for day in days if day.ms]):
        before, after = (sum(d.ms for d in end) / sum(d.timed for d in end) / 1000 for end in ends)
        times = [log(day.ms / day.timed) for end in ends for day in end]
        change = Change(skill, Measure.SECONDS, before, after, _span(*ends), after < before)
        yield change, chance.of_trend(times, _LEAST_SPREAD)
    if ends := _ends(days):
        first, last = ((sum(d.correct for d in end), sum(d.answers for d in end)) for end in ends)
        before, after = first[0] / first[1], last[0] / last[1]
        change = Change(skill, Measure.ACCURACY, before, after, _span(*ends), after > before)
        yield change, chance.of_shares(*first, *last)


def _ends(days: Sequence[Tally]) -> tuple[Sequence[Tally], Sequence[Tally]] | None:
    size = min(len(days) // 2, MOST_DAYS)
    return (days[:size], days[-size:]) if size >= FEWEST_DAYS else None


def _span(early: Sequence[Tally], late: Sequence[Tally]) -> int:
    return (date.fromisoformat(late[-1].key) - date.fromisoformat(early[0].key)).days


def _sentence(change: Change, title: str) -> str:
    days = change.days
    span = counted(days, "day") if days < 14 else counted(round(days / 7), "week")
    if change.measure is Measure.SECONDS:
        places = int(min(change.before, change.after) < 10)
        figures = f"{change.before:.{places}f} s → {change.after:.{places}f} s"
        verdict = "Quicker" if change.better else "Slower"
    else:
        figures = f"{percent(change.before)} → {percent(change.after)} right"
        verdict = "More accurate" if change.better else "Less accurate"
    return f"{title}: {figures} in {span}. {verdict}."
