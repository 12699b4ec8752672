"""Races at a match score: take points, the chance against them, and the whole cube action."""

from functools import partial

from lasttake_core.analysis import offer_at
from lasttake_core.cards.card import Card
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Deck, Example, Kind, Skill
from lasttake_core.decks.match_score import actions, scores, take_points
from lasttake_core.decks.shared.examples import card_made, card_where
from lasttake_core.formulas import take_point
from lasttake_core.position import Score


def _at(away: scores.Away) -> Example:
    return card_where(Request(scores=(Score(away),)).allows)


def _redouble_needs_25(card: Card) -> bool:
    """The doubler's take point for a redouble is the one for money."""
    assert card.situation
    assert card.situation.score
    theirs = take_point.dead_cube(offer_at(card.situation.score).redoubled())
    return 25 <= round(theirs, 1) < 26


def _fact(away: scores.Away) -> Skill:
    doubler, taker = away
    return Skill(
        scores.fact_id(away),
        f"Take point: {taker}-away against {doubler}-away",
        partial(take_points.from_memory, away),
        4,
        Kind.FACT,
        ("match-score.recube-value",),
        shared_lesson="common-scores",
    )


# The scores nearest the end of the match come up most, and differ most from money.
_FACTS = tuple(map(_fact, sorted(scores.COMMON_SCORES, key=lambda away: (min(away), max(away)))))

DECK = Deck(
    id="match-score",
    title="Races at a match score",
    summary="The score moves the take point. Learn where to, and judge the race against it.",
    skills=(
        Skill(
            "match-score.take-point",
            "Working out a take point",
            take_points.dead_cube,
            30,
            requires=("trice.cube-action",),
        ),
        Skill(
            "match-score.automatic-recube",
            "The automatic recube",
            take_points.automatic_recube,
            25,
            requires=("match-score.take-point",),
        ),
        Skill(
            "match-score.recube-value",
            "What a live cube is worth",
            take_points.recube_value,
            15,
            requires=("match-score.automatic-recube",),
        ),
        Skill(
            "match-score.take",
            "The chance against the take point",
            actions.take_or_pass,
            16,
            Kind.CHOICE,
            ("match-score.recube-value", "rules-20-10.estimate"),
            whole_task=True,
        ),
        *_FACTS,
        Skill(
            "match-score.cube-action",
            "The cube action at a score",
            actions.whole_action,
            22,
            Kind.CHOICE,
            ("match-score.take", *(fact.id for fact in _FACTS)),
            whole_task=True,
        ),
    ),
    figures={
        "equities": partial(take_points.equity_table, range(1, 6), range(1, 6)),
        "take-points": take_points.take_point_table,
        "windows": actions.window_table,
    },
    examples={
        "take-point": _at((4, 4)),
        "automatic-recube": _at((2, 4)),
        "recube-value": card_where(_redouble_needs_25),
        "take": card_made(actions.published_case),
    },
)
