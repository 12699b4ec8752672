"""Percent right and seconds over time: of the three methods, and of any skill."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from itertools import starmap
from statistics import fmean

from msgspec import Struct

from lasttake_core.cards.skill import Skill
from lasttake_core.decks.courses import LONG_RACE
from lasttake_core.store.tallies import CheckTally
from lasttake_core.study.check import CheckScore, check_tallies
from lasttake_core.study.form import form_by_day
from lasttake_core.study.learner import Learner

MOST_POINTS = 92


class Timing(Struct, frozen=True):
    """One skill's form at the end of each day. Field names are JSON keys."""

    skill: str
    target: float
    # Each point covers up to `days` days from its date.
    seconds: dict[date, float]
    days: int
    accuracy: dict[date, float]


class CheckDay(Struct, frozen=True):
    """One method's cards in the daily check. Field names are JSON keys."""

    day: date
    cards: int
    right: int
    # The means for the right ones.
    seconds: float | None
    target: float | None


class MethodTrend(Struct, frozen=True):
    deck: str
    checks: list[CheckDay]
    # Each covers up to this many days from its date.
    days: int


def _spells(days: list[date], today: date) -> tuple[int, dict[date, date]]:
    """By day, by week or by longer spells, counted back from today: each day's first."""
    span = (today - days[0]).days + 1 if days else 1
    width = 1 if span <= MOST_POINTS else 7 * -(-span // (7 * MOST_POINTS))
    return width, {
        day: max(days[0], today - timedelta(days=((today - day).days // width + 1) * width - 1))
        for day in days
    }


def timing(learner: Learner, skill: Skill, since: date) -> Timing:
    by_day = form_by_day(learner.store.log, skill.id)
    width, starts = _spells([day for day in by_day if day >= since], learner.today)
    forms = {start: by_day[day] for day, start in starts.items()}
    return Timing(
        skill.id,
        skill.seconds,
        {start: form.seconds for start, form in forms.items() if form.seconds is not None},
        width,
        {start: round(form.right / form.cards, 6) for start, form in forms.items()},
    )


def method_trends(learner: Learner, since: date) -> Iterator[MethodTrend]:
    tallies = check_tallies(learner, since)
    for deck in LONG_RACE.decks:
        own = [tally for tally in tallies if tally.deck == deck.id]
        width, starts = _spells([tally.day for tally in own], learner.today)
        spells: dict[date, list[CheckTally]] = {}
        for tally in own:
            spells.setdefault(starts[tally.day], []).append(tally)
        yield MethodTrend(deck.id, list(starmap(_joined, spells.items())), width)


def _joined(start: date, tallies: list[CheckTally]) -> CheckDay:
    score = CheckScore.of(tallies)
    seconds, target = _mean(t.seconds for t in tallies), _mean(t.target for t in tallies)
    return CheckDay(start, score.cards, score.right, seconds, target)


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return round(fmean(known), 3) if known else None
