"""The card of one decision, just as it stood: however close it is, and never mirrored."""

from random import Random

from msgspec.structs import replace

from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.backgammon.moves import Roll
from lasttake_core.cards.card import Card
from lasttake_core.decks.checker_play.cards import play_card
from lasttake_core.decks.over_the_board.cards import chance_card, cube_card
from lasttake_core.judge import plays_of, truth_of
from lasttake_core.position import Situation


def posed_card(
    situation: Situation, roll: Roll | None, actions: tuple[CubeAction, ...], *, turned: bool
) -> Card:
    """A play if the dice allow one, or else these actions. With no cube to turn, the chance."""
    if roll and (ranked := plays_of(situation, roll))[0].play.moves:
        return play_card(situation, roll, ranked, as_posed=True)
    truth, rng = truth_of(situation, turned=turned), Random(0)
    if truth.double_take is None:
        card = chance_card(rng, situation, truth)
    else:
        card = cube_card(rng, situation, truth, actions, as_posed=True)
    return replace(card, view=replace(card.view, mirrored=False))
