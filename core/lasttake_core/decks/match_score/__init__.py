"""Races at a match score: take points, the chance against them, and the whole cube action."""

from functools import partial

from lasttake_core.cards.card import Card
from lasttake_core.cards.skill import Deck, Kind, Skill
from lasttake_core.decks.match_score import actions, scores, take_points
from lasttake_core.decks.shared.examples import card_made, card_where


def _needs(card: Card) -> tuple[str, ...]:
    """The taker's and the doubler's."""
    return tuple(given.value for given in card.givens)


def _fact(away: scores.Away) -> Skill:
    doubler, taker = away
    return Skill(
        f"match-score.take-{taker}-v-{doubler}",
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
        "take-point": card_where(lambda card: _needs(card) == ("4-away", "4-away")),
        "automatic-recube": card_where(lambda card: _needs(card) == ("4-away", "2-away")),
        "recube-value": card_where(lambda card: card.givens[1].value.startswith("25")),
        "take": card_made(actions.published_case),
    },
)
