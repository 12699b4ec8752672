"""Cards on what each method concludes, and on when an adjusted count is needed."""

from random import Random

from msgspec.structs import replace

from lasttake_core.cards.answers import ChoiceAnswer, NumberAnswer, Option
from lasttake_core.cards.board_view import CheckerMark, PointMark, Tone
from lasttake_core.cards.card import Card, Claim, Given, Slip
from lasttake_core.cards.request import Request
from lasttake_core.cards.value import Player
from lasttake_core.decks.adjusted_counts import marks
from lasttake_core.decks.adjusted_counts.methods import ISIGHT, Method, race_where
from lasttake_core.decks.adjusted_counts.slips import AdjustedSlip
from lasttake_core.decks.shared.counted_race import (
    claim,
    counts_given,
    long_count,
    money_race,
    with_cube,
)
from lasttake_core.decks.shared.cube_cards import MethodName, close_call, window_card
from lasttake_core.decks.shared.slips import CommonSlip, SlipId
from lasttake_core.decks.shared.steering import cube_for
from lasttake_core.decks.trice import low_points
from lasttake_core.formulas import (
    adjusted,
    eight_nine_twelve,
    isight,
    pips_and_rolls,
    trice,
    wastage_level,
)
from lasttake_core.formulas.wastage_level import Level
from lasttake_core.position import Position, Situation
from lasttake_core.step import Step
from lasttake_core.text.numbers import number

_EIGHT_NINE_TWELVE = MethodName("8-9-12 rule", "the 8-9-12 rule")
_TOOLS = {
    Level.LOW: "Trice rule as it stands",
    Level.MILD: "Trice rule with low points",
    Level.HEAVY: "An adjusted count",
}
_WHEN = {
    Level.LOW: "no low-point penalty and no warning sign",
    Level.MILD: "a penalty of 1 or 2 and no warning sign",
    Level.HEAVY: "a penalty of 3 or more, checkers 2 or more apart, or a lasting gap",
}


def cube_action(method: Method, rng: Random, request: Request) -> Card:
    cube = cube_for(rng, request, 0.3)
    owned = cube > 1
    pip = 2 if method is ISIGHT else 1
    suits = close_call(rng, pip * (1 if request.boundary else 4))
    race = race_where(
        rng, request, lambda race: suits(method.verdict(race, redouble=owned), method.window)
    )
    verdict = method.verdict(race, redouble=owned)
    first, second = adjusted.count_steps(race, method.penalties, method.name)
    roller, opponent = int(first.value), int(second.value)
    counts = f"Adjusted, the race is {roller} to {opponent}."
    wrong_figures = [Slip(AdjustedSlip.IGNORED_PENALTIES, method.figure(*race.pips), counts)]
    if method.raised_step:
        raised = f"Your {roller} becomes {method.raised_step(roller).result}."
        wrong_figures.append(Slip(AdjustedSlip.DID_NOT_RAISE, roller - opponent, raised))
    card = window_card(
        with_cube(race, cube), method.title, verdict, method.window, tuple(wrong_figures)
    )
    if method is ISIGHT:
        chance = round(isight.roller_chance(race), 1)
        card = replace(card, claim=Claim(chance, "Isight", verdict, "Isight"))
    return replace(card, marks=marks.of_race(race, method))


def isight_chance(rng: Random, request: Request) -> Card:
    """At a boundary, the roller is behind on the adjusted counts or only just ahead."""

    def suits(race: Position) -> bool:
        *_, lead, chance = (float(step.value) for step in isight.chance_steps(race))
        return 55 <= chance <= 88 and (lead <= 1 or not request.boundary)

    race = race_where(rng, request, suits)
    steps = isight.chance_steps(race)
    roller, opponent, lead, chance = (float(step.value) for step in steps)
    third = f"Take off a third of your own count: {number(roller / 3, 1)}."
    return Card(
        question="By the Isight formula, what is your chance?",
        quantity="isight_chance",
        answer=NumberAnswer(
            round(chance, 1), isight.CHANCE_TOLERANCE, "%", 1, chance_of=Player.ROLLER
        ),
        steps=steps[2:],
        slips=(
            Slip(CommonSlip.OTHER_PLAYERS_CHANCE, 100 - chance, "That is your opponent's chance."),
            Slip(
                CommonSlip.COUNTED_ONE_POINT_PIP,
                chance - lead,
                "Each pip of lead is worth 2 points.",
            ),
            Slip(
                CommonSlip.SUBTRACTED_WRONG_WAY, chance - 4 * lead, f"Your lead is {number(lead)}."
            ),
            Slip(AdjustedSlip.FORGOT_THIRD, chance + roller / 3, third),
            Slip(AdjustedSlip.THIRD_OF_WRONG_COUNT, chance - lead / 3, third),
        ),
        situation=Situation(race),
        givens=(Given("Your Isight count", number(roller)), Given("Opponent's", number(opponent))),
        marks=marks.of_race(race, ISIGHT),
        claim=Claim(round(chance, 1), "Isight", isight.verdict(race), "Isight"),
    )


def lead_percentage(rng: Random, request: Request) -> Card:
    roller = long_count(rng, request)
    opponent = roller + round(
        roller * (rng.choice((8, 9, 12)) if request.boundary else rng.uniform(4, 16)) / 100
    )
    steps, lead = eight_nine_twelve.percentage_steps(roller, opponent), opponent - roller
    divide = f"Divide the lead, {lead}, by your own count, {roller}."
    return Card(
        question="What is your lead, in percent of your own count?",
        quantity="lead_percent",
        answer=NumberAnswer(round(float(steps[-1].value), 1), eight_nine_twelve.TOLERANCE, "%", 1),
        steps=steps,
        slips=(
            Slip(AdjustedSlip.DIVIDED_BY_OPPONENT, 100 * lead / opponent, divide),
            Slip(AdjustedSlip.GAVE_LEAD_IN_PIPS, lead, divide),
        ),
        situation=money_race(rng, roller, opponent),
        givens=counts_given(roller, opponent),
        claim=Claim(
            cube=eight_nine_twelve.verdict(roller, opponent), cube_method=_EIGHT_NINE_TWELVE.alone
        ),
    )


def eight_nine_twelve_action(rng: Random, request: Request) -> Card:
    roller, cube = long_count(rng, request), cube_for(rng, request, 0.4)
    owned, window = cube > 1, eight_nine_twelve.WINDOW
    # A little over a pip: where a limit falls exactly on a count, the next one is a whole pip off.
    suits = close_call(rng, 100 / roller * (1.1 if request.boundary else 3))
    verdicts = {
        opponent: eight_nine_twelve.verdict(roller, opponent, redouble=owned)
        for opponent in range(roller, roller + 25)
    }
    opponent = rng.choice([count for count, verdict in verdicts.items() if suits(verdict, window)])
    wrong_base = Slip(
        AdjustedSlip.DIVIDED_BY_OPPONENT,
        100 * (opponent - roller) / opponent,
        "The percentage is of your own count.",
    )
    situation = money_race(rng, roller, opponent, cube)
    return window_card(situation, _EIGHT_NINE_TWELVE, verdicts[opponent], window, (wrong_base,))


def too_much_wastage(rng: Random, request: Request) -> Card:
    level = rng.choice(tuple(Level))

    def suits(race: Position) -> bool:
        sides = race.roller, race.opponent
        penalty, gap = wastage_level.larger_penalty(race), wastage_level.checker_gap(race)
        edge = not request.boundary or (penalty <= 3 and gap in (1, 2))
        whole = not any(trice.exact_low_point_penalty(side) % 1 for side in sides)
        is_long = pips_and_rolls.case_of(race) is pips_and_rolls.Case.LONG and min(race.pips) > 25
        return edge and whole and is_long and wastage_level.level_of(race) is level

    race = race_where(rng, request, suits)
    sides = tuple(zip(Player, (race.roller, race.opponent), strict=True))
    gaps = [
        PointMark(player, gap, "gap", Tone.PENALTY)
        for player, side in sides
        for gap in wastage_level.lasting_gaps(side)
    ]
    rings = [
        CheckerMark(player, point, spare, tone=Tone.PENALTY)
        for player, side in sides
        for point, spare in trice.spare_checkers(side).items()
    ]
    checkers = f"{sum(race.roller)} against {sum(race.opponent)}"
    return Card(
        question="Which is the simplest tool that you can trust in this race?",
        quantity="wastage_level",
        answer=ChoiceAnswer(tuple(Option(*tool) for tool in _TOOLS.items()), (level,)),
        steps=(
            trice.low_point_step("Your low-point penalty", race.roller),
            trice.low_point_step("Opponent's low-point penalty", race.opponent),
            Step(
                "Difference in checkers left",
                wastage_level.checker_gap(race),
                checkers,
                id="wastage-level.checker-gap",
            ),
            Step("Lasting gaps, on both sides", len(gaps), id="wastage-level.gaps"),
            Step("Tool", _TOOLS[level], _WHEN[level], id="wastage-level.tool"),
        ),
        slips=tuple(
            Slip(_misjudged(other, level), other, f"That is for {_WHEN[other]}.") for other in Level
        ),
        situation=Situation(race),
        givens=counts_given(*race.pips),
        marks=(*rings, *gaps),
        claim=_trice_claim(race, level),
    )


def _trice_claim(race: Position, level: Level) -> Claim:
    """The tool that the card trusts has to hold on its board."""
    if level is Level.MILD:
        counts = map(low_points.with_penalty, (race.roller, race.opponent))
        return replace(claim(*counts), cube_method="Trice rule with low points")
    method = "Trice rule on the raw counts"
    return replace(claim(*race.pips), cube_method=method, may_fail=level is Level.HEAVY)


def _misjudged(chosen: Level, right: Level) -> SlipId:
    levels = list(Level)
    return (
        CommonSlip.OVERLOOKED_WASTAGE
        if levels.index(chosen) < levels.index(right)
        else AdjustedSlip.SAW_TOO_MUCH_WASTAGE
    )
