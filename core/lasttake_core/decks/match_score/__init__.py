"""Races at a match score: take points, the chance against them, and the whole cube action."""

from functools import partial

from msgspec.structs import replace

from lasttake_core.analysis import offer_at
from lasttake_core.cards.card import Card
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Deck, Example, Kind, Skill, Track
from lasttake_core.cards.value import Player
from lasttake_core.decks.match_score import actions, by_pattern, in_the_head, scores, take_points
from lasttake_core.decks.shared.examples import card_asked, card_made, card_where
from lasttake_core.formulas import take_point
from lasttake_core.position import Score

_DOUBLER, _TAKER = Player.ROLLER, Player.OPPONENT


def _at(away: scores.Away, cube: int = 1) -> Example:
    return card_asked(Request(scores=(Score(away),), cube=cube))


def _redouble_needs_25(card: Card) -> bool:
    """The doubler's take point for a redouble is the one for money."""
    assert card.situation
    assert card.situation.score
    theirs = take_point.dead_cube(offer_at(card.situation.score).redoubled())
    return card.situation.cube == 1 and 25 <= round(theirs, 1) < 26


# Off at first: the patterns give these to within a point or two.
BY_HEART = Track("match-score.by-heart", "Memorise sixteen common scores", on_by_default=False)


def _fact(away: scores.Away) -> Skill:
    doubler, taker = away
    return Skill(
        scores.fact_id(away),
        f"Take point: {taker}-away against {doubler}-away",
        partial(take_points.from_memory, away),
        4,
        Kind.FACT,
        ("match-score.recube-value",),
        track=BY_HEART,
        shared_lesson="common-scores",
        reach=scores.ScoreSet(cubes=(1,), among=(away,)).reach(_TAKER),
        place=away,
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
            reach=take_points.NO_AUTOMATIC_RECUBE.reach(_TAKER),
        ),
        Skill(
            "match-score.automatic-recube",
            "The automatic recube",
            take_points.automatic_recube,
            25,
            requires=("match-score.take-point",),
            reach=take_points.AUTOMATIC_RECUBE.reach(_TAKER),
        ),
        Skill(
            "match-score.recube-value",
            "What a live cube is worth",
            take_points.recube_value,
            15,
            requires=("match-score.automatic-recube",),
            reach=take_points.LIVE_RECUBE.reach(_TAKER),
        ),
        Skill(
            "match-score.take",
            "The chance against the take point",
            actions.take_or_pass,
            16,
            Kind.CHOICE,
            ("match-score.recube-value", "rules-20-10.estimate"),
            whole_task=True,
            reach=actions.TAKES.reach(_TAKER),
        ),
        Skill(
            "match-score.pattern",
            "Take points to 7-away",
            partial(by_pattern.take_point, by_pattern.FIRST_DOUBLES),
            6,
            requires=("match-score.recube-value",),
            reach=by_pattern.FIRST_DOUBLES.reach(_TAKER),
        ),
        Skill(
            "match-score.redouble-pattern",
            "Take points on a 4-cube",
            partial(by_pattern.take_point, by_pattern.REDOUBLES),
            10,
            requires=("match-score.pattern",),
            reach=by_pattern.REDOUBLES.reach(_TAKER),
        ),
        Skill(
            "match-score.last-take",
            "The last take at a score",
            by_pattern.last_take,
            12,
            requires=("match-score.pattern",),
            reach=by_pattern.PIPS.reach(_TAKER, by_pattern.PIP_LENGTHS),
        ),
        Skill(
            "match-score.doubling-point",
            "The doubling point at a score",
            by_pattern.doubling_point,
            10,
            requires=("match-score.redouble-pattern",),
            reach=by_pattern.WINDOWS.reach(_DOUBLER),
        ),
        Skill(
            "match-score.cube-action",
            "The cube action at a score",
            actions.whole_action,
            22,
            Kind.CHOICE,
            ("match-score.take", "match-score.doubling-point"),
            whole_task=True,
            reach=actions.WHOLE_ACTIONS.reach(_DOUBLER),
        ),
        Skill(
            "match-score.post-crawford",
            "After the Crawford game",
            actions.after_crawford,
            10,
            Kind.CHOICE,
            ("match-score.take",),
            reach=actions.AFTER_CRAWFORD.reach(_TAKER),
        ),
        Skill(
            "match-score.neils-numbers",
            "Neil's numbers",
            in_the_head.match_chance,
            8,
            requires=("match-score.take-point",),
            reach=replace(in_the_head.CHANCES.reach(_DOUBLER), sides=()),
        ),
        Skill(
            "match-score.any-score",
            "A take point at any score",
            in_the_head.dead_cube,
            45,
            requires=("match-score.neils-numbers", "match-score.automatic-recube"),
            reach=in_the_head.TAKE_POINTS.reach(_TAKER),
        ),
        *_FACTS,
    ),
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
    examples={
        "take-point": _at((4, 4)),
        "automatic-recube": _at((2, 4)),
        "recube-value": card_where(_redouble_needs_25),
        "take": card_made(actions.published_case),
        "pattern": _at((4, 6)),
        "redouble-pattern": _at((5, 3), 2),
        "last-take": _at((2, 2)),
        "doubling-point": _at((5, 5)),
        "post-crawford": _at((2, 1)),
        "neils-numbers": _at((4, 6)),
        "any-score": _at((7, 5)),
    },
)
