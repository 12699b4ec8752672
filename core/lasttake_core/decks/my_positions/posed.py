"""The card of one decision, just as it stood: however close it is, and never mirrored."""

from random import Random

from msgspec.structs import replace

from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.backgammon.moves import Roll
from lasttake_core.cards.card import Card
from lasttake_core.decks.checker_play.cards import play_card
from lasttake_core.decks.over_the_board.cards import chance_card, cube_card
from lasttake_core.position import Situation
from lasttake_core.solver import price_plays, solve, solve_turned


def posed_card(
    situation: Situation, roll: Roll | None, actions: tuple[CubeAction, ...], *, turned: bool
) -> Card:
    """A play if there are dice, or else these actions. With no cube to turn, the chance."""
    if roll:
        return play_card(situation, roll, price_plays(situation, roll), as_posed=True)
    truth, rng = solve_turned(situation) if turned else solve(situation), Random(0)
    if truth.double_take is None:
        card = chance_card(rng, situation, truth)
    else:
        card = cube_card(rng, situation, truth, actions, as_posed=True)
    return replace(card, view=replace(card.view, mirrored=False))
