"""Cards on what each method concludes, and on when an adjusted count is needed."""

from random import Random

from msgspec.structs import replace

from lasttake_core.cards.answers import ChoiceAnswer, NumberAnswer
from lasttake_core.cards.board_view import CheckerMark, PointMark, Tone
from lasttake_core.cards.card import Card, Claim, Given, Slip
from lasttake_core.cards.value import Player
from lasttake_core.decks.adjusted_counts import marks
from lasttake_core.decks.adjusted_counts.methods import ISIGHT, Method, race_where
from lasttake_core.decks.shared.counted_race import claim, counts_given, long_count, money_race
from lasttake_core.decks.shared.window_cards import close_call, window_card
from lasttake_core.formulas import adjusted, eight_nine_twelve, isight, trice, wastage_level
from lasttake_core.formulas.wastage_level import Level
from lasttake_core.position import Position, Situation
from lasttake_core.step import Step
from lasttake_core.text.numbers import number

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


def cube_action(method: Method, rng: Random, boundary: bool) -> Card:
    owned = rng.random() < 0.3
    pip = 2 if method is ISIGHT else 1
    suits = close_call(rng, pip * (1 if boundary else 4))
    race = race_where(rng, lambda race: suits(method.verdict(race, redouble=owned), method.window))
    verdict = method.verdict(race, redouble=owned)
    first, second = adjusted.count_steps(race, method.penalties, method.name)
    roller, opponent = int(first.value), int(second.value)
    counts = f"Adjusted, the race is {roller} to {opponent}."
    wrong_figures = [Slip(method.figure(*race.pips), "Ignored the penalties", counts)]
    if method.raised_step:
        raised = f"Your {roller} becomes {method.raised_step(roller).result}."
        wrong_figures.append(Slip(roller - opponent, "Did not raise the roller's count", raised))
    card = window_card(race, method.title, verdict, method.window, tuple(wrong_figures))
    if method is ISIGHT:
        chance = round(isight.roller_chance(race), 1)
        card = replace(card, claim=Claim(chance, "Isight", verdict, "Isight"))
    return replace(card, marks=marks.of_race(race, method.penalties))


def isight_chance(rng: Random, boundary: bool) -> Card:
    """At a boundary, the roller is behind on the adjusted counts or only just ahead."""

    def suits(race: Position) -> bool:
        *_, lead, chance = (float(step.value) for step in isight.chance_steps(race))
        return 55 <= chance <= 88 and (lead <= 1 or not boundary)

    race = race_where(rng, suits)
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
            Slip(100 - chance, "Gave the other player's chance", "The formula gives the roller's."),
            Slip(chance - lead, "Counted one point a pip", "Each pip of lead is worth 2 points."),
            Slip(chance - 4 * lead, "Subtracted the wrong way", f"Your lead is {number(lead)}."),
            Slip(chance + roller / 3, "Forgot the third", third),
            Slip(chance - lead / 3, "Took a third of the wrong count", third),
        ),
        situation=Situation(race),
        givens=(Given("Your Isight count", number(roller)), Given("Opponent's", number(opponent))),
        marks=marks.of_race(race, isight.penalties),
        claim=Claim(round(chance, 1), "Isight", isight.verdict(race), "Isight"),
    )


def lead_percentage(rng: Random, boundary: bool) -> Card:
    roller = long_count(rng)
    opponent = roller + round(
        roller * (rng.choice((8, 9, 12)) if boundary else rng.uniform(4, 16)) / 100
    )
    steps, lead = eight_nine_twelve.percentage_steps(roller, opponent), opponent - roller
    divide = f"Divide the lead, {lead}, by your own count, {roller}."
    return Card(
        question="What is your lead, in percent of your own count?",
        quantity="lead_percent",
        answer=NumberAnswer(round(float(steps[-1].value), 1), eight_nine_twelve.TOLERANCE, "%", 1),
        steps=steps,
        slips=(
            Slip(100 * lead / opponent, "Divided by the opponent's count", divide),
            Slip(lead, "Gave the lead in pips", divide),
        ),
        situation=money_race(rng, roller, opponent),
        givens=counts_given(roller, opponent),
        claim=Claim(cube=eight_nine_twelve.verdict(roller, opponent), cube_method="8-9-12 rule"),
    )


def eight_nine_twelve_action(rng: Random, boundary: bool) -> Card:
    roller, owned, window = long_count(rng), rng.random() < 0.4, eight_nine_twelve.WINDOW
    # A little over a pip: where a limit falls exactly on a count, the next one is a whole pip off.
    suits = close_call(rng, 100 / roller * (1.1 if boundary else 3))
    verdicts = {
        opponent: eight_nine_twelve.verdict(roller, opponent, redouble=owned)
        for opponent in range(roller, roller + 25)
    }
    opponent = rng.choice([count for count, verdict in verdicts.items() if suits(verdict, window)])
    wrong_base = Slip(
        100 * (opponent - roller) / opponent,
        "Divided by the opponent's count",
        "The percentage is of the roller's count.",
    )
    race = money_race(rng, roller, opponent).position
    return window_card(race, "the 8-9-12 rule", verdicts[opponent], window, (wrong_base,))


def too_much_wastage(rng: Random, boundary: bool) -> Card:
    level = rng.choice(tuple(Level))

    def suits(race: Position) -> bool:
        sides = race.roller, race.opponent
        penalty, gap = wastage_level.larger_penalty(race), wastage_level.checker_gap(race)
        edge = not boundary or (penalty <= 3 and gap in (1, 2))
        whole = not any(trice.exact_low_point_penalty(side) % 1 for side in sides)
        return edge and whole and min(race.pips) > 25 and wastage_level.level_of(race) is level

    race = race_where(rng, suits)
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
        answer=ChoiceAnswer(tuple(_TOOLS.values()), (_TOOLS[level],)),
        steps=(
            trice.low_point_step("Your low-point penalty", race.roller),
            trice.low_point_step("Opponent's low-point penalty", race.opponent),
            Step("Difference in checkers left", wastage_level.checker_gap(race), checkers),
            Step("Lasting gaps, on both sides", len(gaps)),
            Step("Tool", _TOOLS[level], _WHEN[level]),
        ),
        slips=tuple(
            Slip(tool, _misjudged(other, level), f"That is for {_WHEN[other]}.")
            for other, tool in _TOOLS.items()
        ),
        situation=Situation(race),
        givens=counts_given(*race.pips),
        marks=(*rings, *gaps),
        claim=replace(claim(*race.pips), cube_method="Trice rule on the raw counts"),
    )


def _misjudged(chosen: Level, right: Level) -> str:
    levels = list(Level)
    return (
        "Overlooked wastage"
        if levels.index(chosen) < levels.index(right)
        else "Saw too much wastage"
    )
