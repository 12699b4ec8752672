"""Skills ranked by what their mistakes would cost in one cube decision over the board."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from lasttake_core.backgammon.cube import NEGLIGIBLE
from lasttake_core.cards.skill import Kind, Skill
from lasttake_core.decks.catalogue import Catalogue
from lasttake_core.store.tallies import Tally

_RECENT_DAYS = 10
# One miss is an accident.
_FEWEST_ANSWERS, _FEWEST_MISSES = 5, 2
# The figures below are assumed, not measured.
# Where no loss is stored, a miss costs a middling cube error, and a step's miss half of that.
_WHOLE_MISS, _STEP_MISS = 0.04, 0.02
# A fact is one row of a table.
_USE_OF_A_FACT = 0.05
_DECKS = Catalogue().decks


class Weakness(Struct, frozen=True):
    skill: str
    cost: float
    why: str


def weaknesses(days: Mapping[str, Sequence[Tally]], skills: Mapping[str, Skill]) -> list[Weakness]:
    """Takes each skill's days, in order. The costliest comes first."""
    found = (_weakness(skills[id], own[-_RECENT_DAYS:]) for id, own in days.items() if id in skills)
    return sorted(filter(None, found), key=lambda each: -each.cost)


def _weakness(skill: Skill, days: Sequence[Tally]) -> Weakness | None:
    answers = sum(day.answers for day in days)
    missed = answers - sum(day.correct for day in days)
    if answers < _FEWEST_ANSWERS or missed < _FEWEST_MISSES:
        return None
    if decisions := sum(day.decisions for day in days):
        cost = sum(day.equity_lost for day in days) / decisions
    else:
        cost = missed / answers * (_WHOLE_MISS if skill.whole_task else _STEP_MISS)
    cost *= _share_of_races(skill)
    why = f"Missed {missed} of your last {answers}: about {cost:.3f} per decision over the board"
    return Weakness(skill.id, round(cost, 6), why) if cost > NEGLIGIBLE else None


def _share_of_races(skill: Skill) -> float:
    share = skill.share_of_races or _DECKS[skill.deck].share_of_races
    return share * _USE_OF_A_FACT if skill.kind is Kind.FACT else share
