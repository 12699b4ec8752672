"""Each skill against its own earlier self: its first days beside its latest.

A skill with many days is judged alone. Spacing gives most skills only a few, so their times are
also judged together: if they have moved one way as a body, each large move that way is believed.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from enum import StrEnum
from math import log
from statistics import fmean

from msgspec import Struct

from lasttake_core.decks.catalogue import Catalogue
from lasttake_core.store.tallies import Tally
from lasttake_core.study import significance
from lasttake_core.wording import counted, percent

# The days at each end with which a skill is judged alone.
FEWEST_DAYS, MOST_DAYS = 3, 10
_SHORTEST_SPAN = 7
_FEWEST_TOGETHER = 5
# Skills share their days, and so their luck. Judging them together must be strict.
_P_TOGETHER, _LEAST_TOGETHER, _LARGE_MOVE = 0.005, 0.1, 0.15
_TOLD = 3
# The logarithm of a day's mean time varies by at least this much.
_LEAST_SPREAD = 0.1


class Aspect(StrEnum):
    SECONDS = "seconds"
    ACCURACY = "accuracy"


class Change(Struct, frozen=True):
    skill: str
    measure: Aspect
    before: float
    after: float
    days: int
    better: bool


class Comparison(Struct, frozen=True):
    # How many skills have enough days.
    compared: int
    # Those beyond chance, the most telling first.
    changes: list[Change]

    @property
    def headline(self) -> str:
        if not self.compared:
            return "Too little to tell yet."
        better = len({change.skill for change in self.changes if change.better})
        worse = len({change.skill for change in self.changes if not change.better})
        skills = counted(self.compared, "skill")
        if self.compared == 1 and better != worse:
            return "Yes. You have improved." if better else "No. You have slipped."
        if better and worse:
            return f"You have improved at {better} of {skills} compared, and slipped at {worse}."
        if better:
            return f"Yes. You have improved at {better} of {skills} compared."
        if worse:
            return f"No. You have slipped at {worse} of {skills} compared."
        return f"No clear change yet, in {skills} compared."

    @property
    def told(self) -> list[Change]:
        """A few to put into words. One of them is a change for the worse, if there is any."""
        worse = [change for change in self.changes if not change.better][:1]
        return [each for each in self.changes if each not in worse][: _TOLD - len(worse)] + worse

    def sentences(self, catalogue: Catalogue) -> list[str]:
        if not self.compared:
            return ["Each skill is set against its own past, which takes a few weeks of answers."]
        if not self.changes:
            return ["Your times and your accuracy have moved no more than chance would move them."]
        return [_sentence(change, catalogue.title(change.skill)) for change in self.told]


def compare(days: Mapping[str, Sequence[Tally]], catalogue: Catalogue) -> Comparison:
    """Takes each skill's days, in order."""
    known = {id: own for id, own in days.items() if id in catalogue.skills}
    # Guessing is quick, so a day's time counts only if half of its answers were right.
    timed = {
        id: [d for d in own if d.ms and 2 * d.correct >= d.answers] for id, own in known.items()
    }
    times = [each for id, own in timed.items() if (each := _time_change(id, own))]
    tests = dict(_time_tests(times, timed)) | dict(_accuracy_tests(known))
    cutoff = significance.cutoff(list(tests.values()))
    compared, found = list(tests), [change for change, p in tests.items() if p <= cutoff]
    if len(times) >= _FEWEST_TOGETHER:
        compared += times
        found += [change for change in _moved_together(times) if change not in found]
    return Comparison(len({change.skill for change in compared}), _in_order(found, catalogue))


def _time_change(skill: str, days: Sequence[Tally]) -> Change | None:
    if not days or _span(days) < _SHORTEST_SPAN:
        return None
    size = min(len(days) // 2, FEWEST_DAYS)
    before, after = _seconds(days[:size]), _seconds(days[-size:])
    return Change(skill, Aspect.SECONDS, before, after, _span(days), after < before)


def _time_tests(
    times: Sequence[Change], days: Mapping[str, Sequence[Tally]]
) -> Iterator[tuple[Change, float]]:
    for change in times:
        if ends := _ends(days[change.skill]):
            agrees = change.better == (_seconds(ends[1]) < _seconds(ends[0]))
            # A day counts as one observation, since its answers are not independent.
            logs = [log(_seconds([day])) for end in ends for day in end]
            yield change, significance.p_of_trend(logs, _LEAST_SPREAD) if agrees else 1.0


def _accuracy_tests(days: Mapping[str, Sequence[Tally]]) -> Iterator[tuple[Change, float]]:
    for skill, own in days.items():
        if ends := _ends(own):
            first, last = ((sum(d.correct for d in e), sum(d.answers for d in e)) for e in ends)
            before, after = first[0] / first[1], last[0] / last[1]
            change = Change(skill, Aspect.ACCURACY, before, after, _span(own), after > before)
            yield change, significance.p_of_shares(*first, *last, whole=True)


def _moved_together(times: Sequence[Change]) -> list[Change]:
    moves = [log(change.after / change.before) for change in times]
    mean = fmean(moves)
    if abs(mean) < _LEAST_TOGETHER or significance.p_of_mean(moves, _LEAST_SPREAD) > _P_TOGETHER:
        return []
    pairs = zip(times, moves, strict=True)
    return [change for change, move in pairs if move * mean > 0 and abs(move) >= _LARGE_MOVE]


def _seconds(days: Sequence[Tally]) -> float:
    return sum(day.ms for day in days) / sum(day.timed for day in days) / 1000


def _ends(days: Sequence[Tally]) -> tuple[Sequence[Tally], Sequence[Tally]] | None:
    size = min(len(days) // 2, MOST_DAYS)
    return (days[:size], days[-size:]) if size >= FEWEST_DAYS else None


def _span(days: Sequence[Tally]) -> int:
    return (date.fromisoformat(days[-1].key) - date.fromisoformat(days[0].key)).days


def _in_order(changes: Sequence[Change], catalogue: Catalogue) -> list[Change]:
    """Whole tasks before steps, each deck in turn, and the longest history first."""
    seen: Counter[str] = Counter()
    places = {}
    for change in sorted(changes, key=lambda each: -each.days):
        skill = catalogue.skills[change.skill]
        places[change] = (not skill.whole_task, seen[skill.deck])
        seen[skill.deck] += skill.whole_task
    return sorted(places, key=places.__getitem__)


def _sentence(change: Change, title: str) -> str:
    days = change.days
    span = counted(days, "day") if days < 14 else counted(round(days / 7), "week")
    if change.measure is Aspect.ACCURACY:
        said = f"{title}: {percent(change.before)} → {percent(change.after)} right in {span}."
        return said if change.better else f"{said} That is less accurate."
    places = int(min(change.before, change.after) < 10)
    said = f"{title}: {change.before:.{places}f} s → {change.after:.{places}f} s in {span}."
    return said if change.better else f"{said} That is slower."
