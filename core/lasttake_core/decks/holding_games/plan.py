"""Who leads, and what follows from it: race when ahead, and hold when behind."""

from random import Random

from lasttake_core import engine
from lasttake_core.backgammon.contact import anchor_of
from lasttake_core.backgammon.truth import Truth
from lasttake_core.cards.answers import ChoiceAnswer, NumberAnswer, Option
from lasttake_core.cards.card import Card, Part, Slip
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Kind, skill
from lasttake_core.decks.holding_games.boards import (
    NONE_FOUND,
    anchor_mark,
    reach,
    variations,
    wanted_case,
)
from lasttake_core.decks.holding_games.slips import HoldingSlip
from lasttake_core.decks.shared.cases import by_option
from lasttake_core.decks.shared.examples import card_asked
from lasttake_core.decks.shared.races import counts_given
from lasttake_core.formulas import ross_benjamin
from lasttake_core.formulas.working import Step
from lasttake_core.position import Player, Position, Situation
from lasttake_core.sampling import SamplingError
from lasttake_core.wording import counted, summed

RACE, HOLD = "race", "hold"
_OPTIONS = (Option(RACE, "Race: look to run"), Option(HOLD, "Hold: keep the anchor"))
_FOR_THE_ROLL = 4
# In points of the winning chance: what contact must give or take for the plan to be clear.
_CLEAR = 4
_CLOSE_RACE = 12
_WHY = {
    RACE: "You are {} ahead, so contact can only cost you. Get past when you safely can.",
    HOLD: "You are {} behind, so you need a shot. Keep the anchor and build your board.",
}
_WRONG = {RACE: (HoldingSlip.HELD_WHEN_AHEAD, HOLD), HOLD: (HoldingSlip.RACED_FROM_BEHIND, RACE)}


def lead_with_the_roll(position: Position) -> int:
    roller, opponent = position.pips
    return opponent - roller + _FOR_THE_ROLL


def clear_plan(position: Position, win: float) -> str | None:
    """The plan, if the engine's chance shows that contact helps the trailer or hurts the leader."""
    gain = 100 * win - ross_benjamin.roller_chance(*position.pips)
    is_ahead = lead_with_the_roll(position) > 0
    if anchor_of(position.roller) is None or not lead_with_the_roll(position):
        return None
    return (RACE if is_ahead else HOLD) if (-gain if is_ahead else gain) >= _CLEAR else None


@skill(
    "holding-games.plan",
    seconds=8,
    kind=Kind.CHOICE,
    reach=reach(pips=(80, 150)),
    cases=by_option(RACE, HOLD),
    example=card_asked(Request(case=HOLD)),
)
def plan(rng: Random, request: Request) -> Card:
    """At a boundary, the race is close."""
    wanted = wanted_case(rng, request, RACE, HOLD)

    def suits(position: Position) -> bool:
        return abs(lead_with_the_roll(position)) <= _CLOSE_RACE or not request.boundary

    for position, _, _ in variations(rng, request, wanted, suits):
        situation = Situation(position)
        if clear_plan(position, engine.glance(situation).win) == wanted:
            truth = engine.evaluate(situation)
            if clear_plan(position, truth.win) == wanted:
                return _card(situation, truth, wanted)
    raise SamplingError(NONE_FOUND)


def _card(situation: Situation, truth: Truth, right: str) -> Card:
    position = situation.position
    (yours, theirs), lead = position.pips, lead_with_the_roll(position)
    answer, (slip, wrong) = ChoiceAnswer(_OPTIONS, (right,)), _WRONG[right]
    reason = _WHY[right].format(counted(abs(lead), "pip"))
    form = "Count 4 pips for being on roll. Use a minus sign if you are behind."
    chances = (
        ("With contact, by the engine", f"{truth.win:.0%}"),
        ("In a plain race, by the RB table", f"{ross_benjamin.roller_chance(yours, theirs):.0f}%"),
    )
    return Card(
        question="What is your plan?",
        quantity="plan",
        lead_in=(Part("By how many pips do you lead?", NumberAnswer(lead, form=form)),),
        answer=answer,
        steps=(
            Step(
                "Your lead, with 4 for the roll",
                lead,
                summed(theirs, -yours, _FOR_THE_ROLL),
                id="holding.lead-with-roll",
            ),
            Step("Plan", str(answer), id="holding.plan"),
        ),
        reason=reason,
        slips=(Slip(slip, wrong, reason),),
        situation=situation,
        givens=counts_given(yours, theirs),
        pictures=(Table(("", "Your chance"), chances),),
        marks=(anchor_mark(position, Player.ROLLER),),
        truth=truth,
    )
