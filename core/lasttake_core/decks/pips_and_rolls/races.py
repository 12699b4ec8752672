"""The short races of this deck, and their penalties drawn on the board."""

from collections.abc import Callable, Iterator
from random import Random

from lasttake_core.cards.board_view import Mark
from lasttake_core.cards.request import Request
from lasttake_core.cards.value import Player
from lasttake_core.decks.adjusted_counts import marks
from lasttake_core.decks.shared.steering import position_for
from lasttake_core.formulas import pips_and_rolls
from lasttake_core.formulas.adjusted import PenaltyKind
from lasttake_core.moves import HOME
from lasttake_core.position import Position, Side, rearmost
from lasttake_core.sampling import game_race

LENGTHS = (6, 42)
_WIDEST_LEAD = 12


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
    return marks.of_side(player, side, {kind: penalties[kind] for kind in kinds or penalties})


def marks_on_both(race: Position) -> tuple[Mark, ...]:
    return (*marks_on(Player.ROLLER, race.roller), *marks_on(Player.OPPONENT, race.opponent))
