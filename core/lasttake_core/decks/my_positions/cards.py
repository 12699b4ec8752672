"""Cards on a saved position: as it was, and in near variations."""

from contextlib import suppress
from random import Random

from msgspec.structs import replace

from lasttake_core.cards.card import Card
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import NoCardError
from lasttake_core.cards.value import Player
from lasttake_core.cube import AS_TAKER, EVERY_ACTION
from lasttake_core.decks.my_positions.saved import Saved
from lasttake_core.decks.my_positions.variations import varied
from lasttake_core.decks.over_the_board.cards import card_about
from lasttake_core.notation import read_position
from lasttake_core.position import Owner
from lasttake_core.sampling import SamplingError


def saved_card(saved: Saved, rng: Random, request: Request) -> Card:
    """The boundary card of a review is the position itself."""
    original = situation = read_position(saved.xgid)
    as_taker = request.side is Player.OPPONENT if request.side else saved.played in AS_TAKER
    if original.position.has_contact:
        raise NoCardError("The position is not a race.")
    if not request.boundary and request.case != "as-it-was":
        with suppress(SamplingError):
            situation = varied(rng, original, AS_TAKER if as_taker else EVERY_ACTION)
    card = card_about(rng, situation, as_taker=as_taker)
    origin = "Your position, as it was." if situation == original else "Your position, varied."
    if saved.played:
        played = saved.played.label(redouble=original.owner is Owner.ROLLER)
        origin += f" In the match you chose “{played}”."
    note = [f"Your note: {saved.note}"] if saved.note else []
    case = "as-it-was" if situation == original else "varied"
    return replace(card, case=case, remarks=(origin, *note, *card.remarks))
