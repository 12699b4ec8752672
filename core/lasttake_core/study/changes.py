"""What has changed: each skill's first day beside its recent cards.

One skill's few cards swing widely, so a change is named only when the skills have moved that way
as a whole. The figures are given either way.
"""

from collections.abc import Iterable, Sequence
from datetime import date
from enum import StrEnum
from itertools import count
from math import log
from statistics import fmean, harmonic_mean

from msgspec import Struct

from lasttake_core.cards.skill import Kind, Skill, deck_id_of
from lasttake_core.decks.curriculum import SKILLS
from lasttake_core.study.form import RECENT_CARDS, Form, form_of
from lasttake_core.study.learner import Learner
from lasttake_core.wording import percent, seconds

# Times must move by a tenth, in all and for the skill that is named.
_LEAST_TIME_GAIN = log(1 / 0.9)
# The share right must move this far in all, and this far for the skill that is named.
_LEAST_ACCURACY_GAIN, _NAMED_ACCURACY_GAIN = 0.25, 0.5
# Two daily checks have more.
_FEWEST_RECENT_CARDS = 10
# On fewer cards than this, as in the first few days, a change must be twice as large.
_MANY_CARDS = 30
TOLD = 3


class Aspect(StrEnum):
    SECONDS = "seconds"
    ACCURACY = "accuracy"


class Change(Struct, frozen=True):
    """Field names are JSON keys."""

    skill: str
    measure: Aspect
    before: float
    after: float
    days: int
    better: bool
    # The cards behind each figure, and how many of them were right.
    cards: tuple[int, int]
    right: tuple[int, int]

    @property
    def gain(self) -> float:
        is_time = self.measure is Aspect.SECONDS
        return log(self.before / self.after) if is_time else self.after - self.before

    @property
    def weight(self) -> float:
        return harmonic_mean(self.right if self.measure is Aspect.SECONDS else self.cards)

    def in_words(self, title: str) -> str:
        show = seconds if self.measure is Aspect.SECONDS else _percent_right
        return f"{title}: {show(self.before)} → {show(self.after)}"

    @property
    def grounds(self) -> str:
        first, recent = (f"{r} of {c}" for r, c in zip(self.right, self.cards, strict=True))
        return f"You got {first} right at first, and {recent} lately."


def _percent_right(share: float) -> str:
    return f"{percent(share)} right"


class Comparison(Struct, frozen=True):
    # Those that are large enough to name, the best grounded first.
    changes: list[Change]
    # Every skill that can be compared: by its time, or where there is none by its share right.
    figures: list[Change]


def compare(learner: Learner, since: date = date.min) -> Comparison:
    """Single facts and saved positions say little of anyone's play, and are left out."""
    log, figures, shares = learner.store.log, [], []
    for skill in SKILLS.values():
        if skill.kind is Kind.FACT or not (now := learner.form(skill)).cards:
            continue
        first = log.first_attempts(skill.id, 2 * RECENT_CARDS, since)
        if not first or now.last_day <= first[0].day:
            continue
        first_day = form_of(log.attempts(skill.id, RECENT_CARDS, day=first[0].day), date.max)
        is_timed = learner.settings.timing and first_day.seconds and now.seconds
        days = (now.last_day - first[0].day).days
        measure = Aspect.SECONDS if is_timed else Aspect.ACCURACY
        figures.append(_change(skill, measure, first_day, now, days))
        # A day has too few cards to name a change in the share right, so that is of the first ten.
        if len(first) == 2 * RECENT_CARDS:
            first_ten = form_of(first[:RECENT_CARDS], date.max)
            shares.append(_change(skill, Aspect.ACCURACY, first_ten, now, days))
    figures, shares = _in_order(figures), _in_order(shares)
    times = [change for change in figures if change.measure is Aspect.SECONDS]
    return Comparison(
        _with_the_rest(times, _LEAST_TIME_GAIN, _LEAST_TIME_GAIN)
        + _with_the_rest(shares, _LEAST_ACCURACY_GAIN, _NAMED_ACCURACY_GAIN),
        figures,
    )


def _change(skill: Skill, measure: Aspect, then: Form, now: Form, days: int) -> Change:
    if measure is Aspect.SECONDS:
        before, after = then.seconds or 0, now.seconds or 0
    else:
        before, after = then.right / then.cards, now.right / now.cards
    better = after < before if measure is Aspect.SECONDS else after > before
    counts = (then.cards, now.cards), (then.right, now.right)
    return Change(skill.id, measure, before, after, days, better, *counts)


def _in_order(changes: Iterable[Change]) -> list[Change]:
    """Whole tasks first, and the best grounded. Each deck gives one before any gives two."""
    ranked = sorted(changes, key=lambda each: (not SKILLS[each.skill].whole_task, -each.weight))
    turns = {deck_id_of(change.skill): count() for change in ranked}
    return sorted(ranked, key=lambda change: next(turns[deck_id_of(change.skill)]))


def _with_the_rest(changes: Sequence[Change], in_all: float, each: float) -> list[Change]:
    """Those that have moved far enough, and in the direction of them all."""
    if sum(change.cards[1] for change in changes) < _FEWEST_RECENT_CARDS:
        return []
    weights = [change.weight for change in changes]
    gain = fmean([change.gain for change in changes], weights)
    least = in_all if sum(weights) >= _MANY_CARDS else 2 * in_all
    direction = 0 if abs(gain) < least else 1 if gain > 0 else -1
    grounded = (change for change in changes if change.cards[1] > 1)
    return [change for change in grounded if direction * change.gain >= each - 1e-9]
