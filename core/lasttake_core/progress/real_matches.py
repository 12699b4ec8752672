"""The race PR of the player's real matches, month by month."""

from datetime import date
from itertools import groupby

from msgspec import Struct

from lasttake_core.solver.decisions import Rating
from lasttake_core.study.learner import Learner
from lasttake_core.wording import name_key


class MatchMonth(Struct, frozen=True):
    """Field names are JSON keys. One match has too few race decisions to stand alone."""

    month: date
    matches: int
    decisions: int
    pr: float
    # Whether study had begun by the end of it.
    studying: bool


def match_months(learner: Learner, since: date) -> list[MatchMonth]:
    """Of the names that are the player's now."""
    names = set(map(name_key, learner.settings.player_names))
    own = (m for m in learner.store.races.matches(since) if name_key(m.player) in names)
    began = min((each.first_day for each in learner.schedules.values()), default=date.max)
    months = []
    for month, group in groupby(own, lambda match: match.day.replace(day=1)):
        played = list(group)
        rating = Rating(
            sum(match.cube_decisions + match.play_decisions for match in played),
            sum(match.cube_lost + match.play_lost for match in played),
        )
        if rating.pr is not None:
            studying = month >= began.replace(day=1)
            months.append(MatchMonth(month, len(played), rating.decisions, rating.pr, studying))
    return months
