"""Cards on the chance and the cube action of a short race."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.card import Card, Claim, Given, Slip
from lasttake_core.cards.request import DOUBLER, Reach, Request
from lasttake_core.cards.skill import Kind, skill
from lasttake_core.decks.pips_and_rolls.counts import whole_count
from lasttake_core.decks.pips_and_rolls.races import LENGTHS, CountSlip, marks_on_both, race_where
from lasttake_core.decks.shared.cases import BY_ACTION, by_size, figure
from lasttake_core.decks.shared.cube_cards import close_call, window_card
from lasttake_core.decks.shared.examples import card_answered, card_with
from lasttake_core.decks.shared.races import cube_for, with_cube
from lasttake_core.decks.shared.slips import CommonSlip
from lasttake_core.formulas import pips_and_rolls
from lasttake_core.formulas.pips_and_rolls import WINDOW
from lasttake_core.position import Player, Position, Situation

_TOLERANCE = 0.5
# Points of the chance. A pip is two.
_AT_THE_EDGE, _WORTH_A_SUM = 2, 8


def _counts(race: Position) -> tuple[int, int]:
    return pips_and_rolls.count(race.roller), pips_and_rolls.count(race.opponent)


def _formula_slips(roller: int, opponent: int) -> Iterator[Slip]:
    right, lead, fifth = pips_and_rolls.chance(roller, opponent), opponent - roller, roller // 5
    take_off = f"A fifth of {roller}, rounded down, is {fifth}."
    yield Slip(CountSlip.FIFTH_ROUNDED_UP, right - 2 * bool(roller % 5), take_off)
    yield Slip(CountSlip.FORGOT_FIFTH, right + 2 * fifth, take_off)
    yield Slip(CountSlip.DID_NOT_DOUBLE, right - (lead - fifth), "Each pip is worth 2 points.")


@skill(
    "pips-and-rolls.chance",
    seconds=9,
    requires=[whole_count],
    reach=Reach(LENGTHS),
    cases=by_size(figure, "under-72", {"from-72": 72}),
    steps=["pips-and-rolls.lead", "pips-and-rolls.fifth", "pips-and-rolls.chance"],
    slips=[CountSlip.FORGOT_FIFTH, CountSlip.FIFTH_ROUNDED_UP, CountSlip.DID_NOT_DOUBLE],
    example=card_answered(74),
)
def chance(rng: Random, request: Request) -> Card:
    """At a boundary, the roller has no lead."""

    def suits(race: Position) -> bool:
        roller, opponent = _counts(race)
        is_level = opponent <= roller or not request.boundary
        return is_level and 58 <= pips_and_rolls.chance(roller, opponent) <= 86

    race = race_where(rng, request, suits)
    roller, opponent = _counts(race)
    right = pips_and_rolls.chance(roller, opponent)
    return Card(
        question="By Pips and rolls, what is your chance?",
        quantity="short_race_chance",
        answer=NumberAnswer(right, _TOLERANCE, "%", 0, chance_of=Player.ROLLER),
        steps=pips_and_rolls.chance_steps(race)[-3:],
        slips=(
            *_formula_slips(roller, opponent),
            Slip(CommonSlip.OTHER_PLAYERS_CHANCE, 100 - right, "That is your opponent's chance."),
            Slip(
                CommonSlip.SUBTRACTED_WRONG_WAY,
                right - 4 * (opponent - roller),
                "Your lead is your opponent's count less yours.",
            ),
        ),
        situation=Situation(race),
        givens=(Given("Your count, on roll", str(roller)), Given("Opponent's", str(opponent))),
        marks=marks_on_both(race),
        claim=Claim(right, pips_and_rolls.METHOD.id, pips_and_rolls.verdict(race)),
    )


@skill(
    "pips-and-rolls.action",
    seconds=32,
    kind=Kind.CHOICE,
    whole_task=True,
    requires=[chance],
    reach=Reach(LENGTHS, DOUBLER, owned=True),
    cases=BY_ACTION,
    example=card_with(CountSlip.FORGOT_ROLLS),
    method=pips_and_rolls.METHOD,
)
def cube_action(rng: Random, request: Request) -> Card:
    cube = cube_for(rng, request, 0.3)
    suits = close_call(rng, _AT_THE_EDGE if request.boundary else _WORTH_A_SUM)
    race = race_where(
        rng, request, lambda race: suits(pips_and_rolls.verdict(race, redouble=cube > 1), WINDOW)
    )
    verdict = pips_and_rolls.verdict(race, redouble=cube > 1)
    card = window_card(
        with_cube(race, cube), pips_and_rolls.METHOD, verdict, WINDOW, tuple(_count_slips(race))
    )
    claim = replace(card.claim, roller_chance=pips_and_rolls.roller_chance(race))
    return replace(card, marks=marks_on_both(race), claim=claim)


def _count_slips(race: Position) -> Iterator[Slip]:
    """Each is the chance that a wrong pair of counts would give."""
    roller, opponent = _counts(race)
    counts = f"The counts are {roller} and {opponent}."
    sides = race.roller, race.opponent
    by_pips = (int(pips_and_rolls.count_steps(side)[0].value) for side in sides)
    yield Slip(CountSlip.FORGOT_ROLLS, pips_and_rolls.chance(*by_pips), counts)
    yield Slip(CountSlip.FORGOT_CHECKERS, pips_and_rolls.chance(*race.pips), counts)
