"""This deck's slips, its short races, and their penalties drawn on the board."""

from collections.abc import Callable, Iterator
from random import Random

from lasttake_core.backgammon.moves import HOME
from lasttake_core.cards.board_view import Mark
from lasttake_core.cards.request import Request
from lasttake_core.decks.adjusted_counts.boards import of_side
from lasttake_core.decks.shared.races import position_for
from lasttake_core.decks.shared.slips import SlipId
from lasttake_core.formulas import pips_and_rolls
from lasttake_core.formulas.adjusted import PenaltyKind
from lasttake_core.position import Player, Position, Side, rearmost
from lasttake_core.sampling import game_race

LENGTHS = (6, 42)
_WIDEST_LEAD = 12


class CountSlip(SlipId):
    TWO_ACES_FREE = "pips-and-rolls.two-aces-free", "You left two checkers free on the ace point"
    TWO_PIPS_AN_ACE = "pips-and-rolls.two-pips-an-ace", "You charged two pips for a spare ace"
    ONE_TWO_FREE = "pips-and-rolls.one-two-free", "You left one checker free on the 2 point"
    CHARGED_ACE_GAP = "pips-and-rolls.charged-ace-gap", "You charged for an empty ace point"
    CHARGED_CLEARED_POINT = (
        "pips-and-rolls.charged-cleared-point",
        "You charged for a cleared point",
    )
    ONLY_HIGH_GAPS = "pips-and-rolls.only-high-gaps", "You charged only the high gaps"
    ONE_PIP_A_CHECKER = "pips-and-rolls.one-pip-a-checker", "You added one pip a checker"
    FORGOT_CHECKERS = "pips-and-rolls.forgot-checkers", "You added nothing for the checkers"
    FORGOT_STACKS = "pips-and-rolls.forgot-stacks", "You forgot the stacks"
    FORGOT_GAPS = "pips-and-rolls.forgot-gaps", "You forgot the gaps"
    FORGOT_ROLLS = "pips-and-rolls.forgot-rolls", "You did not count the rolls"
    TOOK_SMALLER = "pips-and-rolls.took-smaller", "You took the smaller count"
    HALF_A_ROLL = "pips-and-rolls.half-a-roll", "You counted an odd checker as half a roll"
    FORGOT_FIFTH = "pips-and-rolls.forgot-fifth", "You forgot the fifth"
    FIFTH_ROUNDED_UP = "pips-and-rolls.fifth-rounded-up", "You rounded the fifth up"
    DID_NOT_DOUBLE = "pips-and-rolls.did-not-double", "You did not multiply by 2"


def race_where(rng: Random, request: Request, suits: Callable[[Position], object]) -> Position:
    """A bear-off from a real game, not yet decided."""

    def is_worth_counting(race: Position) -> object:
        return (
            abs(race.pips[0] - race.pips[1]) <= _WIDEST_LEAD
            and pips_and_rolls.case_of(race) is pips_and_rolls.Case.SHORT
            and min(sum(race.roller), sum(race.opponent)) > pips_and_rolls.CHECKERS_A_ROLL
            and max(rearmost(race.roller), rearmost(race.opponent)) <= HOME
            and suits(race)
        )

    return position_for(
        rng, request, lambda rng, _: game_race(rng, request.pips or LENGTHS), is_worth_counting
    )


def marks_on(player: Player, side: Side, *kinds: PenaltyKind) -> Iterator[Mark]:
    """By default, those of every kind."""
    penalties = pips_and_rolls.penalties_by_kind(side)
    return of_side(player, side, {kind: penalties[kind] for kind in kinds or penalties})


def marks_on_both(race: Position) -> tuple[Mark, ...]:
    return (*marks_on(Player.ROLLER, race.roller), *marks_on(Player.OPPONENT, race.opponent))
