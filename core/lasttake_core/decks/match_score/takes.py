"""The take: a race's chance against the take point at the score."""

from collections.abc import Container
from random import Random

from lasttake_core.backgammon.cube import AS_TAKER
from lasttake_core.cards.board_view import DOUBLED
from lasttake_core.cards.card import Card, Claim, Given, Slip
from lasttake_core.cards.pictures import Ruler
from lasttake_core.cards.request import Request
from lasttake_core.cards.rulers import REACH, Chances, chance_ruler
from lasttake_core.cards.skill import Kind, NoCardError, skill
from lasttake_core.decks.match_score import scores
from lasttake_core.decks.match_score.scores import Away, ScoreSet, ScoreSlip
from lasttake_core.decks.match_score.take_points import recube_value
from lasttake_core.decks.rules_20_10.cards import whole_estimate
from lasttake_core.decks.shared.cases import BY_REPLY, defined_by, has_slip
from lasttake_core.decks.shared.cube_cards import by_method, misjudgements
from lasttake_core.decks.shared.examples import card_made
from lasttake_core.decks.shared.races import counts_given
from lasttake_core.formulas import rules_20_10, trice
from lasttake_core.formulas.verdict import CubeVerdict, Doubling, advised
from lasttake_core.formulas.working import Step
from lasttake_core.position import Player, Score, Situation
from lasttake_core.sampling import race_with_counts
from lasttake_core.wording import number

RIGHT_FOR_MONEY = "That would be right for money."
# Below this the Rules of 20 and 10 are too coarse to tell a take from a pass.
_LOWEST_TAKE_POINT = 8
# The card states the take point, so it can be set at a score for which there is no pattern.
TAKES = ScoreSet(
    lambda away, cube: scores.race_take_point(away, cube) > _LOWEST_TAKE_POINT,
    among=scores.LONG_SCORES,
    is_instructive=lambda away, _: away in scores.ALL_SCORES,
)


def published_case(rng: Random) -> Card:
    """Art Benjamin's: 75 against 87, with the roller leading 5–3 to 7."""
    score = Score((2, 4), length=7)
    return take_card(Situation(race_with_counts(rng, 75, 87), score=score), score.away)


def _ruler(card: Card, _met: Container[str]) -> Ruler | None:
    assert card.situation
    assert card.situation.score
    roller, opponent = card.situation.position.pips
    if rules_20_10.estimate(roller, opponent + REACH).bound:
        # The rules give only a limit there, which a ruler would repeat.
        return None
    chances = Chances(
        rules_20_10.METHOD.title,
        lambda pips: rules_20_10.estimate(roller, pips).opponent_chance,
        scores.race_take_point(card.situation.score.away, card.situation.cube),
    )
    return chance_ruler(roller, opponent, Player.OPPONENT, chances, Player.OPPONENT)


@skill(
    "match-score.take",
    seconds=16,
    kind=Kind.CHOICE,
    whole_task=True,
    requires=[recube_value, whole_estimate],
    reach=TAKES.reach(Player.OPPONENT),
    cases=defined_by(BY_REPLY, has_slip(ScoreSlip.IGNORED_SCORE)),
    example=card_made(published_case),
    picture=_ruler,
)
def take_or_pass(rng: Random, request: Request) -> Card:
    away, cube = TAKES.draw(rng, request, scores.race_take_point)
    margin = rng.choice((-1, 1)) * rng.uniform(1, 2 if request.boundary else 5)
    chance = scores.race_take_point(away, cube) + margin
    return take_card(scores.race_at(rng, away, chance, cube, request), away)


def take_card(situation: Situation, away: Away) -> Card:
    roller, opponent = situation.position.pips
    estimate, needed = (
        rules_20_10.estimate(roller, opponent, Player.OPPONENT),
        scores.race_take_point(away, situation.cube),
    )
    takes = estimate.opponent_chance > needed
    margins = [chance - needed for chance in (estimate.opponent_chance, *estimate.alternatives)]
    if any(abs(margin) < 0.25 or (margin > 0) != takes for margin in margins):
        raise NoCardError("The answer would turn on which form of the rule is used.")
    answer = by_method(AS_TAKER, CubeVerdict(Doubling.YES, takes))
    against = f"{number(estimate.opponent_chance, 1)}% against a take point of {number(needed)}%"
    reason = f"You have {number(estimate.opponent_chance, 1)}%, and need {number(needed)}%."
    for_money = advised(AS_TAKER, trice.verdict(roller, opponent))[0]
    method = rules_20_10.METHOD
    return Card(
        question=f"You are doubled to {2 * situation.cube}. By {method.name}, do you take?",
        quantity="cube_action",
        answer=answer,
        steps=(
            *estimate.steps,
            Step("Cube action", str(answer), against, id="cube.action"),
        ),
        reason=reason,
        slips=(
            Slip(ScoreSlip.IGNORED_SCORE, for_money, RIGHT_FOR_MONEY),
            *misjudgements(answer, reason),
        ),
        situation=situation,
        view=DOUBLED,
        givens=(
            *counts_given(roller, opponent, Player.OPPONENT),
            Given("Your take point", f"{number(needed)}%"),
        ),
        claim=Claim(estimate.roller_chance, method.id),
    )
