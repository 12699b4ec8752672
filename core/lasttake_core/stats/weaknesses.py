"""Skills ranked by what their mistakes would cost in one cube decision over the board."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from lasttake_core.cards.skill import Skill
from lasttake_core.store.tallies import Tally

_FEWEST_ANSWERS = 5
_RECENT_DAYS = 10
# Where no loss is stored, a miss is taken to cost a middling cube error, and a step's half that.
_WHOLE_MISS, _STEP_MISS = 0.04, 0.02
# The share of race decisions that call on a deck. These are assumed, not measured.
_USE = {"contact-wastage": 0.01, "epc": 0.3, "match-score": 0.5, "adjusted-counts": 0.5}
_NEGLIGIBLE = 0.0005


class Weakness(Struct, frozen=True):
    skill: str
    cost: float
    why: str


def weaknesses(days: Mapping[str, Sequence[Tally]], skills: Mapping[str, Skill]) -> list[Weakness]:
    found = (_weakness(skills[id], own[-_RECENT_DAYS:]) for id, own in days.items() if id in skills)
    return sorted(filter(None, found), key=lambda each: -each.cost)


def _weakness(skill: Skill, days: Sequence[Tally]) -> Weakness | None:
    answers = sum(day.answers for day in days)
    missed = answers - sum(day.correct for day in days)
    if answers < _FEWEST_ANSWERS or not missed:
        return None
    if decisions := sum(day.decisions for day in days):
        cost = sum(day.equity_lost for day in days) / decisions
    else:
        cost = missed / answers * (_WHOLE_MISS if skill.whole_task else _STEP_MISS)
    cost *= _USE.get(skill.deck, 1)
    why = f"Missed {missed} of your last {answers}: about {cost:.3f} a decision over the board"
    return Weakness(skill.id, round(cost, 6), why) if cost > _NEGLIGIBLE else None
