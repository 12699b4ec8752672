"""Cards that set a race's chance against the take point at the score."""

import dataclasses
from random import Random

from msgspec.structs import replace

from lasttake_core.analysis.reasons import on_this_board
from lasttake_core.cards.board_view import DOUBLED
from lasttake_core.cards.card import Card, Claim, Given, Slip
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import NoCardError
from lasttake_core.cards.soundness import CHANCE_ALLOWANCE, true_chance
from lasttake_core.cards.value import Player
from lasttake_core.cube import AS_TAKER, WHOLE_ACTION, CubeAction, CubeVerdict, Doubling, advised
from lasttake_core.decks.match_score import scores
from lasttake_core.decks.match_score.by_pattern import window_table
from lasttake_core.decks.match_score.scores import Away, ScoreSet
from lasttake_core.decks.match_score.slips import ScoreSlip
from lasttake_core.decks.shared.counted_race import counts_given
from lasttake_core.decks.shared.cube_cards import by_method, decision_card, misjudgements
from lasttake_core.decks.shared.steering import require_side
from lasttake_core.formulas import rules_20_10, trice
from lasttake_core.position import Score, Situation
from lasttake_core.sampling import race_with_counts
from lasttake_core.solver import solve
from lasttake_core.step import Step
from lasttake_core.text.numbers import number

_RULES = "Rules of 20 and 10"
_FOR_MONEY = "That would be right for money."
# A double is right this early at 2-away 2-away, but games seldom leave the cube centred so long.
_WIDEST_WINDOW = 14
# Below this the Rules of 20 and 10 are too coarse to tell a take from a pass.
_LOWEST_TAKE_POINT = 8
_FREE_DROP = "Your opponent needs an even number of points, so a pass costs you little."
_NO_FREE_DROP = "Your opponent needs an odd number of points, so a pass is almost a loss."
# The card states the take point, so it can be set at a score for which there is no pattern.
TAKES = ScoreSet(
    lambda away, cube: scores.race_take_point(away, cube) > _LOWEST_TAKE_POINT,
    among=scores.LONG_SCORES,
    is_instructive=lambda away, _: away in scores.ALL_SCORES,
)
WHOLE_ACTIONS = ScoreSet()
AFTER_CRAWFORD = ScoreSet(cubes=(1,), among=tuple((n, 1) for n in range(2, 8)))


def take_or_pass(rng: Random, request: Request) -> Card:
    away, cube = TAKES.draw(rng, request, scores.race_take_point)
    margin = rng.choice((-1, 1)) * rng.uniform(1, 2 if request.boundary else 5)
    chance = scores.race_take_point(away, cube) + margin
    return take_card(scores.race_at(rng, away, chance, cube, request), away)


def whole_action(rng: Random, request: Request) -> Card:
    require_side(request, Player.ROLLER)
    away, cube = WHOLE_ACTIONS.draw(rng, request, scores.race_take_point)
    window, beyond = scores.windows(cube)[away], rng.uniform(1, 2.5 if request.boundary else 6)
    highest = window.last_take + _WIDEST_WINDOW
    chances = {
        CubeAction.NO_DOUBLE_TAKE: min(window.double + 1.5 + beyond, highest),
        CubeAction.DOUBLE_TAKE: rng.uniform(window.last_take, min(window.double, highest)),
        CubeAction.DOUBLE_PASS: window.last_take - beyond,
    }
    wanted = CubeAction(request.case) if request.case in chances else rng.choice(WHOLE_ACTION)
    return action_card(scores.race_at(rng, away, chances[wanted], cube, request), away)


def after_crawford(rng: Random, request: Request) -> Card:
    found, _ = AFTER_CRAWFORD.choices(rng, request)
    away = rng.choice(found)
    is_even = away[0] % 2 == 0
    # At an odd score a pass is too rare to drill, but many a take would be one for money.
    margin = rng.choice((-1, 1) if is_even else (1,)) * rng.uniform(4, 14)
    chance = scores.race_take_point(away) + margin
    situation = scores.race_at(rng, away, chance, 1, request)
    truth = solve(situation)
    true = true_chance(truth, Player.OPPONENT)
    yours = Step("Your chance", true, "", "%", 3, 1, id="match-score.chance")
    card = decision_card(situation, truth, AS_TAKER, (yours,))
    for_money = advised(AS_TAKER, trice.verdict(*situation.position.pips))[0]
    return replace(
        card,
        slips=(Slip(ScoreSlip.IGNORED_SCORE, for_money, _FOR_MONEY), *card.slips),
        view=DOUBLED,
        givens=counts_given(*situation.position.pips, Player.OPPONENT),
        pictures=(after_crawford_table(),),
        remarks=(_FREE_DROP if is_even else _NO_FREE_DROP,),
    )


def published_case(rng: Random) -> Card:
    """Art Benjamin's: 75 against 87, with the roller leading 5–3 to 7."""
    score = Score((2, 4), length=7)
    return take_card(Situation(race_with_counts(rng, 75, 87), score=score), score.away)


def take_card(situation: Situation, away: Away) -> Card:
    roller, opponent = situation.position.pips
    estimate, needed = (
        rules_20_10.estimate(roller, opponent),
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
    return Card(
        question=f"You are doubled to {2 * situation.cube}. By the {_RULES}, do you take?",
        quantity="cube_action",
        answer=answer,
        steps=(
            *estimate.steps[:-1],
            dataclasses.replace(estimate.steps[-1], label="Your chance"),
            Step("Cube action", str(answer), against, id="cube.action"),
        ),
        reason=reason,
        slips=(
            Slip(ScoreSlip.IGNORED_SCORE, for_money, _FOR_MONEY),
            *misjudgements(answer, reason),
        ),
        situation=situation,
        view=DOUBLED,
        givens=(
            *counts_given(roller, opponent, Player.OPPONENT),
            Given("Your take point", f"{number(needed)}%"),
        ),
        claim=Claim(estimate.roller_chance, _RULES),
    )


def action_card(situation: Situation, away: Away) -> Card:
    roller, opponent = situation.position.pips
    estimate, window = rules_20_10.estimate(roller, opponent), scores.windows(situation.cube)[away]
    score = f"{away[1]}-away against {away[0]}-away"
    steps = (
        *estimate.steps[-3:],  # By now the last take needs only one line.
        Step(
            "Opponent's take point in a typical race",
            window.last_take,
            score,
            "%",
            CHANCE_ALLOWANCE,
            1,
            id="match-score.last-take",
            skill="match-score.redouble-pattern" if situation.cube > 1 else "match-score.pattern",
        ),
        Step(
            "Opponent's chance at the first double",
            window.double,
            "",
            "%",
            CHANCE_ALLOWANCE,
            0,
            id="match-score.first-double",
        ),
    )
    truth = solve(situation)
    card = decision_card(situation, truth, WHOLE_ACTION, steps)
    for_money = Slip(
        ScoreSlip.IGNORED_SCORE,
        advised(WHOLE_ACTION, trice.verdict(roller, opponent, redouble=situation.cube > 1))[0],
        _FOR_MONEY,
    )
    reason = on_this_board(situation, truth)
    return replace(
        card,
        reason=reason,
        slips=(for_money, *(replace(slip, explanation=reason) for slip in card.slips)),
        givens=counts_given(roller, opponent),
        pictures=(window_table(away, situation.cube),),
        claim=Claim(estimate.roller_chance, _RULES),
    )


def after_crawford_table() -> Table:
    away = [doubler for doubler, _ in AFTER_CRAWFORD.among]
    needed = (number(scores.race_take_point((doubler, 1)), 0) for doubler in away)
    return Table(
        ("Trailer needs", *map(str, away)),
        (("Take point", *needed),),
        "After the Crawford game, in a typical race",
    )
