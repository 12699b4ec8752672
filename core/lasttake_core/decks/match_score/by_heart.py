"""The take points of the commonest scores, as facts."""

from functools import partial
from random import Random

from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Cases, Kind, Skill, Track
from lasttake_core.decks.match_score import scores
from lasttake_core.decks.match_score.scores import Away, ScoreSet, ScoreSlip
from lasttake_core.decks.match_score.take_points import (
    percent_answer,
    recube_value,
    take_point_table,
)
from lasttake_core.decks.shared.slips import CommonSlip
from lasttake_core.formulas import take_point
from lasttake_core.formulas.take_point import Recube, offer_at
from lasttake_core.formulas.working import Step
from lasttake_core.position import Player, Score

# Off at first: the patterns give these to within a point or two.
BY_HEART = Track("match-score.by-heart", "Memorise sixteen common scores", on_by_default=False)


def from_memory(away: Away, rng: Random, request: Request) -> Card:
    offer, right = offer_at(Score(away)), scores.race_take_point(away)
    steps = take_point.dead_cube_steps(offer)
    is_live = offer.recube is Recube.LIVE
    if is_live or round(float(steps[-1].value), 1) != right:
        solved = Step(
            "With the recube, by our solver" if is_live else "In a race, by our solver",
            right,
            "",
            "%",
            take_point.TOLERANCE,
            1,
            id="match-score.solved-take-point",
        )
        steps = (*steps, solved)
    card = Card(
        question="You are doubled to 2 in a long race. What is your take point?",
        quantity="race_take_point",
        answer=percent_answer(right),
        steps=steps,
        slips=(
            Slip(
                ScoreSlip.IGNORED_RECUBE, take_point.dead_cube(offer), "That is with a dead cube."
            ),
            Slip(
                ScoreSlip.REVERSED_SCORE,
                scores.race_take_point(away[::-1]),
                "That would be your opponent's take point.",
            ),
            Slip(
                ScoreSlip.IGNORED_SCORE, take_point.FOR_MONEY, "That is the take point for money."
            ),
            Slip(CommonSlip.OTHER_PLAYERS_CHANCE, 100 - right, "Take that figure from 100."),
        ),
        pictures=(take_point_table(away),),
    )
    return scores.as_taker(rng, request, away, 1, card)


def _fact(away: Away) -> Skill:
    doubler, taker = away
    return Skill(
        partial(from_memory, away),
        f"match-score.take-{taker}-v-{doubler}",
        4,
        ScoreSet(cubes=(1,), among=(away,)).reach(Player.OPPONENT),
        Cases(),
        Kind.FACT,
        requires=[recube_value],
        track=BY_HEART,
        shared_lesson="common-scores",
        made_title=f"Take point: {taker}-away against {doubler}-away",
        place=away,
    )


# The scores nearest the end of the match come up most, and differ most from money.
common_scores = tuple(
    map(_fact, sorted(scores.COMMON_SCORES, key=lambda away: (min(away), max(away))))
)
