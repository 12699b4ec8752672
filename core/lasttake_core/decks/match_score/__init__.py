"""Races at a match score: take points, the chance against them, and the whole cube action."""

from functools import partial

from lasttake_core.cards.skill import Deck, skills_in
from lasttake_core.decks.match_score import (
    actions,
    beavers,
    by_heart,
    by_pattern,
    in_the_head,
    scores,
    take_points,
    takes,
)

DECK = Deck(
    id="match-score",
    title="Races at a match score",
    summary="The score moves the take point. Learn where to, and for money when to beaver.",
    skills=skills_in(take_points, takes, by_pattern, actions, in_the_head, beavers, by_heart),
    figures={
        "equities": partial(take_points.equity_table, range(1, 6), range(1, 6)),
        "common take points": partial(take_points.take_point_table, span=scores.COMMON_AWAY),
        "take points": take_points.take_point_table,
        "redouble take points": partial(take_points.take_point_table, cube=2),
        "windows": by_pattern.window_table,
        "pips": by_pattern.pip_table,
        "after crawford": actions.after_crawford_table,
        "neil": in_the_head.numbers_table,
        "last rows": in_the_head.last_rows,
    },
)
