"""Cards on the patterns: the take point, the doubling point, and the last take in pips."""

import dataclasses
from random import Random

from msgspec.structs import replace

from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.board_view import DOUBLED
from lasttake_core.cards.card import Card, Given, Slip
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import skill
from lasttake_core.decks.match_score import patterns, scores
from lasttake_core.decks.match_score.scores import (
    BY_SCORE,
    Away,
    ScoreSet,
    ScoreSlip,
    card_at,
    windows,
)
from lasttake_core.decks.match_score.take_points import recube_value, take_point_table
from lasttake_core.decks.shared.cases import defined_by, has_slip
from lasttake_core.decks.shared.slips import CommonSlip
from lasttake_core.formulas import trice
from lasttake_core.formulas.take_point import FOR_MONEY
from lasttake_core.formulas.working import Step
from lasttake_core.position import Player
from lasttake_core.wording import number, signed, summed

TOLERANCE = 1.5
# A pattern is drilled only where it is this near the solver, in points and in pips.
_NEAR, _NEAR_IN_PIPS = 2, 1
# A longer race has smaller pips, so the score moves its last take further than the table says.
PIP_LENGTHS = (61, 85)
_BY_THE_SOLVER = "Our solver's figure is {}."
# By whether you own the cube.
_FROM_WHAT_CHANCE = {
    False: "In a long race at this score, what winning chance do you need to double?",
    True: "In a long race at this score, what winning chance do you need to redouble?",
}


def _width_holds(away: Away, cube: int) -> bool:
    window = windows(cube)[away]
    return abs(patterns.width(away, cube).value - (window.double - window.last_take)) <= _NEAR


def _pips_moved(away: Away, cube: int) -> patterns.Figure:
    return patterns.pips_moved(round(scores.race_take_point(away, cube)))


FIRST_DOUBLES = ScoreSet(cubes=(1,))
REDOUBLES = ScoreSet(cubes=(2,))
WINDOWS = ScoreSet(_width_holds)
PIPS = ScoreSet(
    lambda away, cube: (
        abs(_pips_moved(away, cube).value - windows(cube)[away].pips) <= _NEAR_IN_PIPS
    ),
    (1, 2),
    is_instructive=lambda away, cube: abs(_pips_moved(away, cube).value) >= 1.5,
)


def _percent_step(step_id: str, label: str, figure: patterns.Figure) -> Step:
    return Step(label, figure.value, figure.working, "%", TOLERANCE, 0, id=step_id)


def _take_point_card(score_set: ScoreSet, rng: Random, request: Request) -> Card:
    away, cube = score_set.draw(rng, request, lambda *each: patterns.take_point(*each).value)
    figure, solved = patterns.take_point(away, cube), scores.race_take_point(away, cube)
    slips = [
        Slip(ScoreSlip.IGNORED_SCORE, FOR_MONEY, "That is the take point for money."),
        Slip(CommonSlip.OTHER_PLAYERS_CHANCE, 100 - figure.value, "Take that figure from 100."),
    ]
    if away[1] > cube:
        theirs = patterns.take_point(away[::-1], cube).value
        slips.append(Slip(ScoreSlip.REVERSED_SCORE, theirs, "That would be your opponent's."))
    if cube > 1:
        first = patterns.take_point(away, 1).value
        slips.append(Slip(ScoreSlip.IGNORED_CUBE_LEVEL, first, "That is for a double to 2."))
    card = Card(
        question=f"You are doubled to {2 * cube} in a long race. What is your take point?",
        quantity="race_take_point",
        answer=NumberAnswer(figure.value, TOLERANCE, "%", 1, also=(solved,)),
        steps=(_percent_step("match-score.pattern", "Your take point", figure),),
        slips=tuple(slips),
        pictures=(take_point_table(away, cube),),
        remarks=(_BY_THE_SOLVER.format(f"{number(solved, 1)}%"),),
    )
    return scores.as_taker(rng, request, away, cube, card)


@skill(
    "match-score.pattern",
    seconds=6,
    requires=[recube_value],
    reach=FIRST_DOUBLES.reach(Player.OPPONENT),
    cases=defined_by(BY_SCORE, has_slip(ScoreSlip.IGNORED_SCORE)),
    example=card_at((4, 6)),
)
def pattern(rng: Random, request: Request) -> Card:
    return _take_point_card(FIRST_DOUBLES, rng, request)


@skill(
    "match-score.redouble-pattern",
    seconds=10,
    requires=[pattern],
    reach=REDOUBLES.reach(Player.OPPONENT),
    cases=defined_by(BY_SCORE, has_slip(ScoreSlip.IGNORED_SCORE)),
    example=card_at((5, 3), 2),
)
def redouble_pattern(rng: Random, request: Request) -> Card:
    return _take_point_card(REDOUBLES, rng, request)


@skill(
    "match-score.last-take",
    seconds=12,
    requires=[pattern],
    reach=PIPS.reach(Player.OPPONENT, PIP_LENGTHS),
    cases=defined_by(BY_SCORE, has_slip(ScoreSlip.IGNORED_SCORE)),
    example=card_at((2, 2)),
)
def last_take(rng: Random, request: Request) -> Card:
    away, cube = PIPS.draw(rng, request, lambda away, cube: windows(cube)[away].pips)
    needed, moved = round(scores.race_take_point(away, cube)), _pips_moved(away, cube)
    request = replace(request, pips=request.pips or PIP_LENGTHS)
    situation = scores.race_at(rng, away, needed + rng.uniform(-6, 6), cube, request)
    roller, pips = situation.position.pips[0], round(moved.value)
    for_money = trice.last_take(roller)
    return Card(
        question="At this score, what is the highest count at which you could take?",
        quantity="last_take_at_score",
        answer=NumberAnswer(for_money + pips, 1, form="Give it in pips. You may be 1 out."),
        steps=(
            dataclasses.replace(trice.last_take_steps(roller)[-1], label="Last take for money"),
            Step("Pips that the score moves it", pips, moved.working, "", 1, id="match-score.pips"),
            Step(
                "Your last take",
                for_money + pips,
                summed(for_money, pips),
                "",
                1,
                id="match-score.moved-last-take",
            ),
        ),
        slips=(
            Slip(ScoreSlip.IGNORED_SCORE, for_money, "That is the last take for money."),
            Slip(
                ScoreSlip.MOVED_WRONG_WAY,
                for_money - pips,
                "A higher take point means an earlier pass.",
            ),
        ),
        situation=situation,
        view=DOUBLED,
        givens=(Given("Opponent, on roll", str(roller)), Given("Your take point", f"{needed}%")),
        pictures=(pip_table(away, cube),),
        remarks=(f"Our solver moves it by {signed(windows(cube)[away].pips, 1)} at 70 pips.",),
    )


@skill(
    "match-score.doubling-point",
    seconds=10,
    requires=[redouble_pattern],
    reach=WINDOWS.reach(Player.ROLLER),
    cases=BY_SCORE,
    steps=["match-score.first-double"],
    example=card_at((5, 5)),
)
def doubling_point(rng: Random, request: Request) -> Card:
    away, cube = WINDOWS.draw(rng, request, lambda away, cube: windows(cube)[away].double)
    window, width = windows(cube)[away], patterns.width(away, cube)
    needed = round(window.last_take)
    first = patterns.Figure(100 - needed - width.value, f"100 − {needed} − {width.value}")
    doubling = "redouble" if cube > 1 else "double"
    return Card(
        question=_FROM_WHAT_CHANCE[cube > 1],
        quantity="doubling_chance",
        answer=NumberAnswer(first.value, TOLERANCE, "%", 1, also=(round(100 - window.double, 1),)),
        steps=(
            Step("Width of the window", width.value, width.working, id="match-score.width"),
            _percent_step(
                "match-score.doubling-point", f"Your chance at the first {doubling}", first
            ),
        ),
        slips=(
            Slip(
                ScoreSlip.GAVE_CASH_POINT, 100 - needed, "From there it is a pass. Double sooner."
            ),
            Slip(CommonSlip.OTHER_PLAYERS_CHANCE, 100 - first.value, "Take that figure from 100."),
        ),
        situation=scores.race_at(rng, away, window.double + rng.uniform(-4, 4), cube, request),
        givens=(*scores.needs_given(*away), Given("Their take point", f"{needed}%")),
        pictures=(window_table(away, cube),),
        remarks=(_BY_THE_SOLVER.format(f"{number(100 - window.double, 1)}%"),),
    )


def window_table(marked: Away | None = None, cube: int = 1) -> Table:
    def window(away: Away) -> str:
        found = windows(cube)[away]
        first = "any" if found.double > 55 else number(100 - found.double, 0)
        return f"{first}–{number(100 - found.last_take, 0)}"

    title = f"Your chance from the first double to {2 * cube} until the last take"
    return scores.table(window, title, marked, taker_is="Opponent", cube=cube)


def pip_table(marked: Away | None = None, cube: int = 1) -> Table:
    return scores.table(
        lambda away: signed(windows(cube)[away].pips, 0),
        f"Pips that the score moves your last take, doubled to {2 * cube}",
        marked,
        taker_is="You",
        cube=cube,
    )
