"""When a race needs an adjusted count, and which method suits which race."""

import json
from enum import StrEnum
from random import Random

from msgspec.structs import replace

from lasttake_core.cards.answers import ChoiceAnswer, Option
from lasttake_core.cards.board_view import CheckerMark, PointMark, Tone
from lasttake_core.cards.card import Card, Claim, Slip
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.request import Reach, Request
from lasttake_core.cards.skill import Kind, skill
from lasttake_core.decks.adjusted_counts.boards import race_where
from lasttake_core.decks.adjusted_counts.slips import AdjustedSlip
from lasttake_core.decks.shared.cases import by_option, chosen, defined_by
from lasttake_core.decks.shared.examples import card_where
from lasttake_core.decks.shared.races import claim, counts_given, position_for
from lasttake_core.decks.shared.slips import CommonSlip, SlipId
from lasttake_core.decks.trice.low_points import adjusted_count
from lasttake_core.formulas import (
    eight_nine_twelve,
    isight,
    keith,
    pips_and_rolls,
    thorp,
    trice,
    wastage_level,
)
from lasttake_core.formulas.pips_and_rolls import Case
from lasttake_core.formulas.wastage_level import Level
from lasttake_core.formulas.working import Step
from lasttake_core.position import Player, Position, Situation
from lasttake_core.sampling import game_race
from lasttake_resources import resource

_COMPARED = {
    pips_and_rolls.METHOD.id: "Ours",
    trice.METHOD.id: "Trice",
    **{each.METHOD.id: each.METHOD.title for each in (isight, keith, thorp, eight_nine_twelve)},
}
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


class Tool(StrEnum):
    THROWS = "throws"
    PIPS_AND_ROLLS = "pips-and-rolls"
    ADJUSTED = "adjusted"
    TRICE = "trice"


# The first line that fits a race decides.
_CHART = {
    Tool.THROWS: ("Up to four checkers and 10 pips, on roll against up to two", "Count the throws"),
    Tool.PIPS_AND_ROLLS: ("At most ten checkers each", "Pips and rolls"),
    Tool.ADJUSTED: ("Heavy wastage", "Isight or Keith"),
    Tool.TRICE: ("Any other race", "Trice rule"),
}
_REASONS = {
    Tool.THROWS: "Your opponent may be off in one roll and you in two, so count the throws.",
    Tool.PIPS_AND_ROLLS: "Neither side has more than ten checkers, so rolls count as well as pips.",
    Tool.ADJUSTED: "A side has more than ten checkers, and {sign}.",
    Tool.TRICE: "A side has more than ten checkers, and there is no sign of heavy wastage.",
}
_LENGTHS = {
    Tool.THROWS: (3, 10),
    Tool.PIPS_AND_ROLLS: (5, 45),
    Tool.ADJUSTED: (25, 100),
    Tool.TRICE: (35, 100),
}
_WIDEST_LEAD = 15
# The most checkers on a side, where one more or less changes the method.
_EDGES = (3, 4, 10, 11, 12)


def chart() -> Table:
    return Table(("The first that fits", "Use"), tuple(_CHART.values()))


def tool_for(race: Position) -> Tool:
    case = pips_and_rolls.case_of(race)
    if case is not Case.LONG:
        return Tool.THROWS if case is Case.ENDING else Tool.PIPS_AND_ROLLS
    return Tool.ADJUSTED if wastage_level.level_of(race) is Level.HEAVY else Tool.TRICE


def _most_checkers(race: Position) -> int:
    return max(sum(race.roller), sum(race.opponent))


def _warning_sign(race: Position) -> str:
    if wastage_level.larger_penalty(race) > wastage_level.LARGEST_MILD_PENALTY:
        return "the low points are stacked"
    if wastage_level.checker_gap(race) > wastage_level.LARGEST_MILD_CHECKER_GAP:
        return "the two sides are two or more checkers apart"
    return "an empty 4, 5 or 6 point will not be filled"


def _slip(chosen: Tool, right: Tool) -> SlipId:
    if {chosen, right} != {Tool.ADJUSTED, Tool.TRICE}:
        return AdjustedSlip.MISJUDGED_LENGTH
    return (
        CommonSlip.OVERLOOKED_WASTAGE if chosen is Tool.TRICE else AdjustedSlip.SAW_TOO_MUCH_WASTAGE
    )


@skill(
    "adjusted-counts.too-much-wastage",
    seconds=8,
    kind=Kind.CHOICE,
    requires=[adjusted_count],
    reach=Reach((36, 85)),
    cases=defined_by(by_option(*Level), lambda card: chosen(card) != Level.LOW),
    slips=[CommonSlip.OVERLOOKED_WASTAGE],
    example=card_where(lambda card: card.marks and chosen(card) == Level.HEAVY),
)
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
        return claim(*map(trice.with_penalty, (race.roller, race.opponent)))
    return replace(claim(*race.pips), may_fail=level is Level.HEAVY)


def _misjudged(chosen: Level, right: Level) -> SlipId:
    levels = list(Level)
    return (
        CommonSlip.OVERLOOKED_WASTAGE
        if levels.index(chosen) < levels.index(right)
        else AdjustedSlip.SAW_TOO_MUCH_WASTAGE
    )


@skill(
    "adjusted-counts.which-method",
    seconds=8,
    kind=Kind.CHOICE,
    requires=[too_much_wastage],
    reach=Reach((3, 100)),
    cases=by_option(*Tool),
)
def which_method(rng: Random, request: Request) -> Card:
    """At a boundary, the number of checkers is close to a limit."""
    tool = rng.choice(tuple(Tool))

    def suits(race: Position) -> bool:
        is_live = -_WIDEST_LEAD / 3 <= race.pips[1] - race.pips[0] <= _WIDEST_LEAD
        is_at_edge = _most_checkers(race) in _EDGES or not request.boundary
        return is_live and is_at_edge and tool_for(race) is tool

    race = position_for(
        rng, request, lambda rng, _: game_race(rng, request.pips or _LENGTHS[tool]), suits
    )
    reason = _REASONS[tool].format(sign=_warning_sign(race))
    options = tuple(Option(each, label) for each, (_, label) in _CHART.items())
    return Card(
        question="You are on roll. Which method does this race call for?",
        quantity="method",
        answer=ChoiceAnswer(options, (tool,)),
        steps=(
            Step("Checkers on the side with more", _most_checkers(race), id="method.checkers"),
            Step("Method", _CHART[tool][1], id="method.choice"),
        ),
        reason=reason,
        slips=tuple(Slip(_slip(other, tool), other, reason) for other in Tool),
        situation=Situation(race),
        pictures=(chart(),),
    )


_RACES = {
    Tool.THROWS: "Ending",
    Tool.PIPS_AND_ROLLS: "Up to ten",
    Tool.ADJUSTED: "Heavy wastage",
    Tool.TRICE: "Any other",
    "all": "All",
}


def losses_table() -> Table:
    """The figures are written by resources/generate/own_method/report.py."""
    kinds = json.loads(resource("tables", "method_losses.json").read_text(encoding="utf-8"))
    rows = [
        [round(1000 * kinds[race]["losses"][method]) for method in _COMPARED] for race in _RACES
    ]
    return Table(
        ("Race", *_COMPARED.values()),
        tuple((race, *map(str, row)) for race, row in zip(_RACES.values(), rows, strict=True)),
        f"Equity lost, in thousandths, over {kinds['all']['races']:,} races",
        tuple(
            (place, column)
            for place, row in enumerate(rows)
            for column, loss in enumerate(row, 1)
            if loss == min(row)
        ),
    )
