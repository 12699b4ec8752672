"""The whole cube action at a score, and the take after the Crawford game."""

from random import Random

from msgspec.structs import replace

from lasttake_core.backgammon.cube import AS_TAKER, WHOLE_ACTION, CubeAction
from lasttake_core.cards.board_view import DOUBLED
from lasttake_core.cards.card import Card, Claim, Slip
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.reasons import on_this_board
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Kind, skill
from lasttake_core.cards.soundness import CHANCE_ALLOWANCE, true_chance
from lasttake_core.decks.match_score import scores, takes
from lasttake_core.decks.match_score.by_pattern import (
    doubling_point,
    pattern,
    redouble_pattern,
    window_table,
)
from lasttake_core.decks.match_score.scores import Away, ScoreSet, ScoreSlip, card_at
from lasttake_core.decks.match_score.takes import RIGHT_FOR_MONEY
from lasttake_core.decks.shared.cases import BY_ACTION, BY_REPLY, defined_by, has_slip
from lasttake_core.decks.shared.cube_cards import decision_card
from lasttake_core.decks.shared.races import counts_given, require_side
from lasttake_core.formulas import rules_20_10, trice
from lasttake_core.formulas.verdict import advised
from lasttake_core.formulas.working import Step
from lasttake_core.position import Player, Situation
from lasttake_core.solver import solve
from lasttake_core.wording import number

# A double is right this early at 2-away 2-away, but games seldom leave the cube centred so long.
_WIDEST_WINDOW = 14
_FREE_DROP = "Your opponent needs an even number of points, so a pass costs you little."
_NO_FREE_DROP = "Your opponent needs an odd number of points, so a pass is almost a loss."
WHOLE_ACTIONS = ScoreSet()
AFTER_CRAWFORD = ScoreSet(cubes=(1,), among=tuple((n, 1) for n in range(2, 8)))


@skill(
    "match-score.cube-action",
    seconds=22,
    kind=Kind.CHOICE,
    whole_task=True,
    requires=[takes.take_or_pass, doubling_point],
    reach=WHOLE_ACTIONS.reach(Player.ROLLER),
    cases=defined_by(BY_ACTION, has_slip(ScoreSlip.IGNORED_SCORE)),
)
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


@skill(
    "match-score.post-crawford",
    seconds=10,
    kind=Kind.CHOICE,
    requires=[takes.take_or_pass],
    reach=AFTER_CRAWFORD.reach(Player.OPPONENT),
    cases=defined_by(BY_REPLY, has_slip(ScoreSlip.IGNORED_SCORE)),
    example=card_at((2, 1)),
)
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
        slips=(Slip(ScoreSlip.IGNORED_SCORE, for_money, RIGHT_FOR_MONEY), *card.slips),
        view=DOUBLED,
        givens=counts_given(*situation.position.pips, Player.OPPONENT),
        pictures=(after_crawford_table(),),
        remarks=(_FREE_DROP if is_even else _NO_FREE_DROP,),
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
            skill=(redouble_pattern if situation.cube > 1 else pattern).id,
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
        RIGHT_FOR_MONEY,
    )
    reason = on_this_board(situation, truth)
    return replace(
        card,
        reason=reason,
        slips=(for_money, *(replace(slip, explanation=reason) for slip in card.slips)),
        givens=counts_given(roller, opponent),
        pictures=(window_table(away, situation.cube),),
        claim=Claim(estimate.roller_chance, rules_20_10.METHOD.id),
    )


def after_crawford_table() -> Table:
    away = [doubler for doubler, _ in AFTER_CRAWFORD.among]
    needed = (number(scores.race_take_point((doubler, 1)), 0) for doubler in away)
    return Table(
        ("Trailer needs", *map(str, away)),
        (("Take point", *needed),),
        "After the Crawford game, in a typical race",
    )
