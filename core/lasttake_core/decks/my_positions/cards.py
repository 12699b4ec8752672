"""Cards on a saved position: as it was, and in near variations."""

import dataclasses
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from lasttake_core.analysis.plays import price_plays
from lasttake_core.cards.card import Card
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import NoCardError
from lasttake_core.cards.value import Player
from lasttake_core.cube import AS_TAKER, EVERY_ACTION
from lasttake_core.decks.checker_play.cards import play_card
from lasttake_core.decks.my_positions.saved import Saved
from lasttake_core.decks.my_positions.variations import varied
from lasttake_core.decks.over_the_board.cards import card_about
from lasttake_core.moves import Roll
from lasttake_core.notation.paste import read_posed
from lasttake_core.position import Owner, Situation
from lasttake_core.sampling import SamplingError, near_variation

_VARIATIONS_TRIED = 4


def saved_card(saved: Saved, rng: Random, request: Request) -> Card:
    """The boundary card of a review is the position itself."""
    original, roll = read_posed(saved.xgid)
    if original.position.has_contact:
        raise NoCardError("The position is not a race.")
    # Nothing about it will change, so a misfit need not be solved to be found out.
    if not (
        request.allows_score(original.score) and request.allows_cube(original.cube, original.owner)
    ):
        raise NoCardError("The position has another cube or score.")
    varies = not request.boundary and request.case != "as-it-was"
    if roll:
        card, chosen = _on_the_play(rng, original, roll, varies=varies), saved.play
    else:
        as_taker = request.side is Player.OPPONENT if request.side else saved.played in AS_TAKER
        card = _on_the_cube(rng, original, as_taker=as_taker, varies=varies)
        chosen = saved.played and saved.played.label(redouble=original.owner is Owner.ROLLER)
    is_same = card.situation == original
    origin = "Your position, as it was." if is_same else "Your position, varied."
    if not saved.is_own:
        origin = f"From your matches, where the choice was “{chosen}”."
    elif chosen:
        origin += f" At the time you chose “{chosen}”."
    note = [f"Your note: {saved.note}"] if saved.note else []
    case = "as-it-was" if is_same else "varied"
    return replace(card, case=case, remarks=(origin, *note, *card.remarks))


def _on_the_cube(rng: Random, situation: Situation, *, as_taker: bool, varies: bool) -> Card:
    if varies:
        with suppress(SamplingError):
            situation = varied(rng, situation, AS_TAKER if as_taker else EVERY_ACTION)
    return card_about(rng, situation, as_taker=as_taker)


def _on_the_play(rng: Random, original: Situation, roll: Roll, *, varies: bool) -> Card:
    """A variation in which the play no longer matters gives way to the position itself."""
    for _ in range(_VARIATIONS_TRIED * varies):
        with suppress(SamplingError, NoCardError):
            situation = dataclasses.replace(
                original, position=near_variation(rng, original.position)
            )
            return play_card(situation, roll, price_plays(situation, roll))
    try:
        return play_card(original, roll, price_plays(original, roll))
    except NoCardError:
        return card_about(rng, original)
