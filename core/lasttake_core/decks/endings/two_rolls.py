"""Cards on endings in which the roller loses only by a miss, followed by the opponent's finish."""

from collections.abc import Callable
from random import Random

from lasttake_core.backgammon.cube import AS_TAKER, WHOLE_ACTION, CubeAction
from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.card import Card, Claim, Slip
from lasttake_core.cards.request import DOUBLER, TAKER, Reach, Request
from lasttake_core.cards.skill import Kind, skill
from lasttake_core.decks.endings import last_roll, sides, working
from lasttake_core.decks.endings.working import EndingSlip
from lasttake_core.decks.shared.cases import (
    BY_ACTION,
    BY_REPLY,
    by_size,
    defined_by,
    figure,
    has_slip,
)
from lasttake_core.decks.shared.examples import card_choosing, card_with
from lasttake_core.decks.shared.races import cube_for, with_cube
from lasttake_core.decks.shared.slips import CommonSlip
from lasttake_core.formulas import endings
from lasttake_core.formulas.endings import DOUBLE_UNDER, LAST_ROLL, PAIRS, TAKE_FROM, THROWS
from lasttake_core.formulas.verdict import CubeVerdict, Doubling, follows
from lasttake_core.formulas.working import Steps
from lasttake_core.position import Player, Position, Situation

# Pairs of throws. Further than this from an edge, no sum is needed.
_WORTH_A_SUM, _AT_THE_EDGE = 260, 100


def race_where(rng: Random, request: Request, suits: Callable[[Position], object]) -> Position:
    """One in five has an opponent who needs a double."""
    opponents = sides.few_checkers() if rng.random() < 0.2 else sides.one_roll()
    return sides.race_of(
        rng,
        request,
        sides.sure_in_two(),
        opponents,
        lambda race: endings.throws(race.opponent) and suits(race),
    )


@skill(
    "endings.two-rolls",
    seconds=20,
    requires=[last_roll.cube_action],
    reach=Reach((3, 7)),
    cases=defined_by(
        by_size(figure, "under-75", {"from-75": 75}), has_slip(EndingSlip.FORGOT_REPLY)
    ),
    steps=["endings.product"],
)
def chance(rng: Random, request: Request) -> Card:
    """At a boundary, the chance is near the take point."""
    low, high = (70, 82) if request.boundary else (25, 96)
    race = race_where(rng, request, lambda race: low <= endings.two_roll_chance(race) <= high)
    right, missing = endings.two_roll_chance(race), endings.misses(race.roller)
    needs = "To lose, you must miss and your opponent must then finish."
    return Card(
        question="You are on roll, and need two rolls at most. What is your chance?",
        quantity="ending_chance",
        answer=NumberAnswer(
            round(right), endings.CHANCE_TOLERANCE, "%", 0, (right,), chance_of=Player.ROLLER
        ),
        steps=endings.two_roll_chance_steps(race),
        slips=(
            Slip(CommonSlip.OTHER_PLAYERS_CHANCE, 100 - right, "Take that from 100."),
            Slip(EndingSlip.FORGOT_REPLY, 100 - 100 * missing / THROWS, needs),
            Slip(
                EndingSlip.MULTIPLIED_MISSES,
                100 - 100 * missing * endings.misses(race.opponent) / PAIRS,
                needs,
            ),
        ),
        situation=Situation(race),
        pictures=(working.missing_grid(race.roller, yours=True),),
        claim=Claim(round(right, 1), working.COUNTED),
    )


def _risk(race: Position) -> int:
    return endings.misses(race.roller) * endings.worth(endings.throws(race.opponent))


def _recube_steps(race: Position, you: Player) -> Steps:
    misses, reply, *_ = endings.two_roll_chance_steps(race, you)
    return misses, reply, *endings.recube_steps(race, you)


def _without_recube(race: Position) -> tuple[EndingSlip, CubeVerdict, str]:
    finishing = endings.throws(race.opponent)
    plain = endings.misses(race.roller) * finishing
    verdict = CubeVerdict(Doubling.YES if plain < DOUBLE_UNDER else Doubling.NO, plain >= TAKE_FROM)
    words = f"With the cube, {finishing} throws are as good as {endings.worth(finishing)}."
    return EndingSlip.FORGOT_RECUBE, verdict, words


@skill(
    "endings.recube",
    seconds=22,
    kind=Kind.CHOICE,
    requires=[chance],
    reach=Reach((3, 7), TAKER, owned=True),
    cases=BY_REPLY,
    steps=["endings.worth", "endings.risk"],
    slips=[EndingSlip.FORGOT_RECUBE],
    example=card_with(EndingSlip.FORGOT_RECUBE),
)
def take(rng: Random, request: Request) -> Card:
    """At a boundary, the taker would have a recube."""
    wanted, cube = rng.choice(AS_TAKER), cube_for(rng, request, 0.3)

    def suits(race: Position) -> bool:
        verdict = endings.two_roll_action(race, redouble=cube > 1)
        has_recube = LAST_ROLL.double <= endings.throws(race.opponent) < THROWS
        return (
            verdict.doubling is Doubling.YES
            and follows(wanted, verdict)
            and abs(_risk(race) - TAKE_FROM) <= (_AT_THE_EDGE if request.boundary else _WORTH_A_SUM)
            and (has_recube or not request.boundary)
        )

    race = sides.race_of(rng, request, sides.sure_in_two(), sides.one_roll(), suits)
    return working.cube_card(
        with_cube(race, cube),
        AS_TAKER,
        endings.two_roll_action(race, redouble=cube > 1),
        _recube_steps(race, Player.OPPONENT),
        f"The figure is {_risk(race)}, and a take needs {TAKE_FROM}.",
        working.missing_grid(race.roller, yours=False),
        _without_recube(race),
    )


@skill(
    "endings.two-roll-action",
    seconds=26,
    kind=Kind.CHOICE,
    whole_task=True,
    requires=[take],
    reach=Reach((3, 7), DOUBLER, owned=True),
    cases=BY_ACTION,
    example=card_choosing(CubeAction.DOUBLE_TAKE, cube=1),
)
def cube_action(rng: Random, request: Request) -> Card:
    """At a boundary, the sum is near an edge."""
    cube, wanted = cube_for(rng, request, 0.4), rng.choice(WHOLE_ACTION)
    owned, reach = cube > 1, _AT_THE_EDGE if request.boundary else _WORTH_A_SUM

    def suits(race: Position) -> bool:
        distance = min(abs(_risk(race) - edge) for edge in (TAKE_FROM, DOUBLE_UNDER))
        return distance <= reach and follows(wanted, endings.two_roll_action(race, redouble=owned))

    race = race_where(rng, request, suits)
    steps = _recube_steps(race, Player.ROLLER)
    if owned and wanted is not CubeAction.DOUBLE_PASS:
        steps = (*steps, *endings.redouble_steps(race))
    return working.cube_card(
        with_cube(race, cube),
        WHOLE_ACTION,
        endings.two_roll_action(race, redouble=owned),
        steps,
        _reason(wanted, steps[-1].result, owned=owned),
        working.missing_grid(race.roller, yours=True),
        _without_recube(race),
    )


def _reason(action: CubeAction, figure: str, *, owned: bool) -> str:
    double = "a redouble" if owned else "a double"
    if action is CubeAction.DOUBLE_PASS:
        return f"The figure is {figure}, and a take needs {TAKE_FROM}."
    if action is CubeAction.DOUBLE_TAKE:
        return f"Under {DOUBLE_UNDER} is {double}, and from {TAKE_FROM} a take."
    return f"The figure is {figure}, and {double} needs under {DOUBLE_UNDER}."
