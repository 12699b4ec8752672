"""Cards on match equity by Neil's numbers, through to a take point at any score."""

import dataclasses
from random import Random

from msgspec.structs import replace

from lasttake_core.backgammon.match_equity import match_winning_chance
from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import skill
from lasttake_core.cards.soundness import CHANCE_ALLOWANCE
from lasttake_core.decks.match_score import scores, take_points
from lasttake_core.decks.match_score.scores import (
    BY_SCORE,
    Away,
    ScoreSet,
    ScoreSlip,
    card_at,
    is_unlike_money,
)
from lasttake_core.decks.match_score.take_points import automatic_recube, scores_after, slips_in
from lasttake_core.decks.shared.cases import defined_by
from lasttake_core.decks.shared.slips import CommonSlip
from lasttake_core.formulas import neil, take_point
from lasttake_core.formulas.take_point import Offer, Recube, offer_at
from lasttake_core.formulas.working import Steps
from lasttake_core.position import Player, Score
from lasttake_core.wording import number

# A take point is a ratio of differences, so the rounding of three chances tells.
TOLERANCE = 2.0
_WIDEST_USUAL_LEAD = 4
_LAST_COLUMN = 9
_BY_THE_TABLE = "By the Kazaross-XG2 table it is {}%."


def _by_table(away: int, opponent_away: int) -> float:
    return 100 * match_winning_chance(away, opponent_away, post_crawford=False)


def _in_the_head(away: int, opponent_away: int) -> float:
    """From 0 to 1. With a player under 3-away it is the table's figure, to the whole percent."""
    if neil.applies(away, opponent_away):
        return neil.chance(away, opponent_away) / 100
    return round(_by_table(away, opponent_away)) / 100


def _offer(away: Away, cube: int) -> Offer:
    return Offer(away[1], away[0], cube, _in_the_head)


def _is_workable(away: Away, cube: int) -> bool:
    """The two rows that are given reach far enough, and the result is near the table's."""
    offer = _offer(away, cube)
    if any(0 < min(each) < 3 and max(each) > _LAST_COLUMN for each in scores_after(offer)):
        return False
    true = take_point.dead_cube(offer_at(Score(away), cube))
    return abs(take_point.dead_cube(offer) - true) <= CHANCE_ALLOWANCE


def _is_usual(away: Away, _cube: int) -> bool:
    return abs(away[0] - away[1]) <= _WIDEST_USUAL_LEAD


CHANCES = ScoreSet(
    lambda away, _: neil.applies(*away) and away[0] != away[1],
    (1,),
    scores.LONG_SCORES,
    _is_usual,
)
TAKE_POINTS = ScoreSet(
    _is_workable,
    among=scores.LONG_SCORES,
    is_instructive=lambda away, cube: _is_usual(away, cube) and 5 <= max(away) <= 11,
)


@skill(
    "match-score.neils-numbers",
    seconds=8,
    requires=[take_points.dead_cube],
    reach=replace(CHANCES.reach(Player.ROLLER), sides=()),
    cases=BY_SCORE,
    example=card_at((4, 6)),
)
def match_chance(rng: Random, request: Request) -> Card:
    away, _ = CHANCES.draw(rng, request, lambda away, _: neil.chance(*away))
    right, lead = neil.chance(*away), away[1] - away[0]
    true = round(_by_table(*away), 1)
    return Card(
        question="By Neil's numbers, what was your chance in the match when this game began?",
        quantity="match_chance",
        answer=NumberAnswer(round(right, 1), neil.TOLERANCE, "%", 1, also=(true,)),
        steps=neil.steps(*away),
        slips=(
            Slip(CommonSlip.OTHER_PLAYERS_CHANCE, 100 - right, "Take that figure from 100."),
            Slip(
                ScoreSlip.USED_LEADERS_NUMBER,
                50 + lead * neil.number_for(min(away)),
                f"The number goes by the trailer, who is {max(away)}-away.",
            ),
        ),
        situation=scores.race_at(rng, away, rng.uniform(25, 50), 1, request),
        givens=scores.needs_given(*away),
        pictures=(numbers_table(),),
        remarks=(_BY_THE_TABLE.format(number(true, 1)),),
    )


@skill(
    "match-score.any-score",
    seconds=45,
    requires=[match_chance, automatic_recube],
    reach=TAKE_POINTS.reach(Player.OPPONENT),
    cases=defined_by(BY_SCORE, is_unlike_money),
    example=card_at((7, 5)),
)
def dead_cube(rng: Random, request: Request) -> Card:
    away, cube = TAKE_POINTS.draw(rng, request, lambda *each: take_point.dead_cube(_offer(*each)))
    offer = _offer(away, cube)
    true = round(take_point.dead_cube(offer_at(Score(away), cube)), 1)
    which = "dead-cube take point" if offer.recube is Recube.LIVE else "take point"
    card = Card(
        question=f"You are doubled to {2 * cube}. By Neil's numbers, what is your {which}?",
        quantity="take_point",
        answer=NumberAnswer(round(take_point.dead_cube(offer), 1), TOLERANCE, "%", 1, also=(true,)),
        steps=_steps(offer),
        slips=tuple(slips_in(offer)),
        aids=(last_rows(),) if min(away) - offer.stake < 3 else (),
        pictures=(numbers_table(),),
        remarks=(_BY_THE_TABLE.format(number(true, 1)),),
    )
    return scores.as_taker(rng, request, away, cube, card)


def _steps(offer: Offer) -> Steps:
    *outcomes, result = take_point.dead_cube_steps(offer)
    worked = (
        dataclasses.replace(
            step,
            working=f"{step.working}, {neil.working(*away)}",
            skill=match_chance.id,
        )
        if neil.applies(*away)
        else step
        for step, away in zip(outcomes, scores_after(offer), strict=True)
    )
    return *worked, dataclasses.replace(result, tolerance=TOLERANCE)


def numbers_table() -> Table:
    header = ("Trailer needs", *map(str, neil.NUMBERS))
    return Table(header, (("A point of lead", *map(str, neil.NUMBERS.values())),), "Neil's numbers")


def last_rows() -> Table:
    columns = range(2, _LAST_COLUMN + 1)
    rows = tuple(
        (f"{leader}-away", *(number(_by_table(leader, other), 0) for other in columns))
        for leader in (1, 2)
    )
    header = ("Leader", *(f"v {other}" for other in columns))
    return Table(header, rows, "The leader's chance near the end, in %")
