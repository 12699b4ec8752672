"""Cards that set a race's chance against the take point at the score."""

import dataclasses
from random import Random

from msgspec.structs import replace

from lasttake_core.cards.board_view import BoardView
from lasttake_core.cards.card import Card, Claim, Given, Slip
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import NoCardError
from lasttake_core.cards.value import Player
from lasttake_core.cube import AS_TAKER, WHOLE_ACTION, CubeVerdict, Doubling, advised
from lasttake_core.decks.match_score import scores
from lasttake_core.decks.match_score.scores import Away
from lasttake_core.decks.match_score.slips import ScoreSlip
from lasttake_core.decks.shared.counted_race import counts_given
from lasttake_core.decks.shared.cube_cards import by_method, decision_card, misjudgements
from lasttake_core.decks.shared.steering import require_side
from lasttake_core.formulas import rules_20_10, take_point, trice
from lasttake_core.position import Owner, Score, Situation
from lasttake_core.sampling import race_with_counts
from lasttake_core.solver import solve
from lasttake_core.step import Step
from lasttake_core.text.numbers import number

_RULES = "Rules of 20 and 10"
# A double is right this early at 2-away 2-away, but games seldom leave the cube centred so long.
_LARGEST_TAKER_CHANCE = 45


def take_or_pass(rng: Random, request: Request) -> Card:
    # The card states the take point, so it can be set at a score that is not learnt by heart.
    away = rng.choice(
        scores.allowed(request, scores.ALL_SCORES if request.scores else scores.COMMON_SCORES)
    )
    margin = rng.choice((-1, 1)) * rng.uniform(1, 2 if request.boundary else 5)
    chance = scores.race_take_point(away) + margin
    return take_card(scores.race_at(rng, away, chance, request=request), away)


def whole_action(rng: Random, request: Request) -> Card:
    require_side(request, Player.ROLLER)
    if not request.allows_cube(1, Owner.CENTRE):
        raise NoCardError("The windows are those of a centred cube.")
    away = rng.choice(scores.allowed(request, scores.COMMON_SCORES))
    window, beyond = scores.windows()[away], rng.uniform(1, 2.5 if request.boundary else 6)
    chance = rng.choice(
        (
            min(window.double + 1.5 + beyond, _LARGEST_TAKER_CHANCE),
            min(rng.uniform(window.last_take, window.double), _LARGEST_TAKER_CHANCE),
            window.last_take - beyond,
        )
    )
    return action_card(scores.race_at(rng, away, chance, request=request), away)


def published_case(rng: Random) -> Card:
    """Art Benjamin's: 75 against 87, with the roller leading 5–3 to 7."""
    score = Score((2, 4), length=7)
    return take_card(Situation(race_with_counts(rng, 75, 87), score=score), score.away)


def take_card(situation: Situation, away: Away) -> Card:
    roller, opponent = situation.position.pips
    estimate, needed = rules_20_10.estimate(roller, opponent), scores.race_take_point(away)
    takes = estimate.opponent_chance > needed
    margins = [chance - needed for chance in (estimate.opponent_chance, *estimate.alternatives)]
    if any(abs(margin) < 0.25 or (margin > 0) != takes for margin in margins):
        raise NoCardError("The answer would turn on which form of the rule is used.")
    answer = by_method(AS_TAKER, CubeVerdict(Doubling.YES, takes))
    against = f"{number(estimate.opponent_chance, 1)}% against a take point of {number(needed)}%"
    for_money = advised(AS_TAKER, trice.verdict(roller, opponent))[0]
    return Card(
        question=f"You are doubled. Find your chance by the {_RULES}: do you take?",
        quantity="cube_action",
        answer=answer,
        steps=(
            *estimate.steps[:-1],
            dataclasses.replace(estimate.steps[-1], label="Your chance"),
            Step("Cube action", str(answer), against, id="cube.action"),
        ),
        slips=(
            Slip(ScoreSlip.IGNORED_SCORE, for_money, f"That is right for money. Here: {against}."),
            *misjudgements(answer, f"You have {against}."),
        ),
        situation=situation,
        view=BoardView(you=Player.OPPONENT, doubled=True),
        givens=(
            *counts_given(roller, opponent, Player.OPPONENT),
            Given("Your take point", f"{number(needed)}%"),
        ),
        claim=Claim(estimate.roller_chance, _RULES),
    )


def action_card(situation: Situation, away: Away) -> Card:
    roller, opponent = situation.position.pips
    estimate, window = rules_20_10.estimate(roller, opponent), scores.windows()[away]
    score = f"{away[1]}-away against {away[0]}-away"
    steps = (
        *estimate.steps[-3:],  # By now the last take needs only one line.
        Step(
            "Opponent's take point",
            window.last_take,
            score,
            "%",
            take_point.TOLERANCE,
            1,
            id="match-score.last-take",
            skill=scores.fact_id(away),
        ),
        Step(
            "Opponent's chance at the first double",
            window.double,
            "",
            "%",
            2,
            0,
            id="match-score.first-double",
        ),
    )
    truth = solve(situation)
    card = decision_card(situation, truth, WHOLE_ACTION, steps)
    for_money = Slip(
        ScoreSlip.IGNORED_SCORE,
        advised(WHOLE_ACTION, trice.verdict(roller, opponent))[0],
        f"That is the action for money. Here your opponent needs {number(window.last_take)}%, "
        f"and has {number(100 * (1 - truth.win), 1)}%.",
    )
    return replace(
        card,
        question="What is the cube action at this score?",
        slips=(for_money, *card.slips),
        givens=counts_given(roller, opponent),
        pictures=(window_table(away),),
        claim=Claim(estimate.roller_chance, _RULES),
    )


def window_table(marked: Away | None = None) -> Table:
    def window(away: Away) -> str:
        found = scores.windows()[away]
        first = "at once" if found.double > 50 else number(found.double, 0)
        return f"{first} / {number(found.last_take, 0)}"

    return scores.table(
        window,
        "Your opponent's chance at the first double / last take",
        marked,
        taker_is="Opponent",
    )
