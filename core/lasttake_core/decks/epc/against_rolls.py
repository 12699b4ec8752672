"""The cube action when one side has an n-roll position and the other has pips to move."""

from random import Random

from msgspec.structs import replace

from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.request import ANY, Request
from lasttake_core.cards.value import Player
from lasttake_core.decks.epc.estimates import marks_for, side_where
from lasttake_core.decks.epc.slips import EpcSlip
from lasttake_core.decks.shared.counted_race import with_cube
from lasttake_core.decks.shared.cube_cards import MethodName, close_call, window_card
from lasttake_core.decks.shared.steering import cube_for
from lasttake_core.formulas import epc, trice
from lasttake_core.moves import HOME
from lasttake_core.position import Position, Side, rearmost, side_of

_RULE = "Trice's rule for pips against rolls"


def pips_against_rolls(rng: Random, request: Request) -> Card:
    rolls, cube, stack_on_roll = rng.randint(3, 7), cube_for(rng, request, 0.3), rng.random() < 0.5
    owned = cube > 1
    stack, window = side_of(2 * rolls - (rng.random() < 0.3)), epc.window_against(rolls)
    is_close = close_call(rng, 1 if request.boundary else 3)

    def sides(other: Side) -> tuple[Side, Side]:
        return (stack, other) if stack_on_roll else (other, stack)

    def suits(other: Side) -> bool:
        # With as many checkers as the stack, the other side would be counting rolls too.
        if not 3 < rearmost(other) <= HOME or epc.rolls(other) >= rolls:
            return False
        verdict = epc.pips_against_rolls(*sides(other), redouble=owned)
        return not trice.spare_checkers(other) and is_close(verdict, window)

    race = Position(*sides(side_where(rng, ANY, suits)))
    verdict = epc.pips_against_rolls(race.roller, race.opponent, redouble=owned)
    raw = Slip(
        EpcSlip.COMPARED_PLAIN_COUNTS,
        race.pips[1] - race.pips[0],
        "The stack wastes far more than the other side, so compare the EPCs.",
    )
    return replace(
        window_card(with_cube(race, cube), MethodName(_RULE, _RULE), verdict, window, (raw,)),
        steps=(epc.brief_step(race.roller, "Your"), *verdict.steps[1:]),
        marks=(*marks_for(Player.ROLLER, race.roller), *marks_for(Player.OPPONENT, race.opponent)),
    )
