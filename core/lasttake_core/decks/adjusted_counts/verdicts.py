"""Cards on what each method concludes."""

from random import Random

from msgspec.structs import replace

from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.card import Card, Claim, Given, Slip
from lasttake_core.cards.request import Request
from lasttake_core.decks.adjusted_counts.boards import of_race, race_where
from lasttake_core.decks.adjusted_counts.slips import AdjustedSlip
from lasttake_core.decks.shared.cube_cards import close_call, window_card
from lasttake_core.decks.shared.races import (
    counts_given,
    cube_for,
    long_count,
    money_race,
    with_cube,
)
from lasttake_core.decks.shared.slips import CommonSlip
from lasttake_core.formulas import eight_nine_twelve, isight
from lasttake_core.formulas.adjusted import AdjustedCount
from lasttake_core.position import Player, Position, Situation
from lasttake_core.wording import number


def cube_action(method: AdjustedCount, rng: Random, request: Request) -> Card:
    cube = cube_for(rng, request, 0.3)
    owned = cube > 1
    pip = 2 if method is isight.METHOD else 1
    suits = close_call(rng, pip * (1 if request.boundary else 4))
    race = race_where(
        rng, request, lambda race: suits(method.verdict(race, redouble=owned), method.window)
    )
    verdict = method.verdict(race, redouble=owned)
    first, second = method.count_steps(race)
    roller, opponent = int(first.value), int(second.value)
    counts = f"Adjusted, the race is {roller} to {opponent}."
    wrong_figures = [Slip(AdjustedSlip.IGNORED_PENALTIES, _figure(method, *race.pips), counts)]
    if method.raised_step:
        raised = f"Your {roller} becomes {method.raised_step(roller).result}."
        wrong_figures.append(Slip(AdjustedSlip.DID_NOT_RAISE, roller - opponent, raised))
    card = window_card(with_cube(race, cube), method, verdict, method.window, tuple(wrong_figures))
    if method is isight.METHOD:
        chance = round(isight.roller_chance(race), 1)
        card = replace(card, claim=Claim(chance, method.id, verdict))
    return replace(card, marks=of_race(race, method))


def _figure(method: AdjustedCount, roller: int, opponent: int) -> float:
    """What the window is applied to, from two adjusted counts."""
    if method.raised_step is None:
        return isight.chance(roller, opponent)
    return float(method.raised_step(roller).value) - opponent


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
        marks=of_race(race, isight.METHOD),
        claim=Claim(round(chance, 1), isight.METHOD.id, isight.verdict(race)),
    )


def lead_percentage(rng: Random, request: Request) -> Card:
    roller = long_count(rng, request)
    opponent = roller + round(
        roller * (rng.choice((8, 9, 12)) if request.boundary else rng.uniform(4, 16)) / 100
    )
    steps, lead = eight_nine_twelve.percentage_steps(roller, opponent), opponent - roller
    divide = f"Divide the lead, {lead}, by your own count, {roller}."
    return Card(
        question="What is your lead, as a % of your own count?",
        quantity="lead_percent",
        answer=NumberAnswer(round(float(steps[-1].value), 1), eight_nine_twelve.TOLERANCE, "%", 1),
        steps=steps,
        slips=(
            Slip(AdjustedSlip.DIVIDED_BY_OPPONENT, 100 * lead / opponent, divide),
            Slip(AdjustedSlip.GAVE_LEAD_IN_PIPS, lead, divide),
        ),
        situation=money_race(rng, roller, opponent),
        givens=counts_given(roller, opponent),
        claim=Claim(cube=eight_nine_twelve.verdict(roller, opponent)),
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
    return window_card(
        situation, eight_nine_twelve.METHOD, verdicts[opponent], window, (wrong_base,)
    )
