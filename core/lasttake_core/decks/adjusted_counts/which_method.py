"""The chart that picks a method for a race, and the card that drills it."""

from enum import StrEnum
from random import Random

from lasttake_core.cards.answers import ChoiceAnswer, Option
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.request import Request
from lasttake_core.decks.adjusted_counts.slips import AdjustedSlip
from lasttake_core.decks.shared.slips import CommonSlip, SlipId
from lasttake_core.decks.shared.steering import position_for
from lasttake_core.formulas import pips_and_rolls, wastage_level
from lasttake_core.formulas.pips_and_rolls import Case
from lasttake_core.formulas.wastage_level import Level
from lasttake_core.position import Position, Situation
from lasttake_core.sampling import game_race
from lasttake_core.step import Step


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


def card(rng: Random, request: Request) -> Card:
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
