"""Cards on a saved position: as it was, and in near variations."""

import dataclasses
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from lasttake_core.backgammon.cube import AS_TAKER, EVERY_ACTION, REPLIES, WHOLE_ACTION
from lasttake_core.backgammon.moves import Roll
from lasttake_core.cards.card import Card
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import NoCardError
from lasttake_core.decks.checker_play.cards import play_card
from lasttake_core.decks.my_positions.posed import posed_card
from lasttake_core.decks.my_positions.saved import AS_IT_WAS, VARIED, Origin, Saved
from lasttake_core.decks.my_positions.variations import nearby, varied
from lasttake_core.decks.over_the_board.cards import card_about
from lasttake_core.judge import plays_of, truth_of
from lasttake_core.notation.paste import read_posed
from lasttake_core.position import Player, Situation
from lasttake_core.sampling import SamplingError

_VARIATIONS_TRIED = 4
_BEFORE_THE_ROLL = "There is nothing to decide with {}, so this is the position before the roll."
_VARIED = "This is a variation of your position."


def saved_card(saved: Saved, rng: Random, request: Request) -> Card:
    """The boundary card of a review is the position itself."""
    original, roll, doubled = read_posed(saved.xgid)
    # The cube and score are fixed, so check the request before solving.
    if not request.allows_stakes(original):
        raise NoCardError("The position has another cube or score.")
    is_reply = doubled or saved.played in REPLIES
    as_taker = request.side is Player.OPPONENT if request.side else is_reply
    turned, varies = doubled or bool(saved.played), not request.boundary
    if request.case == AS_IT_WAS:
        card = posed_card(original, roll, AS_TAKER if as_taker else WHOLE_ACTION, turned=turned)
    elif roll:
        card = _on_the_play(rng, original, roll, varies=varies)
    else:
        card = _on_the_cube(rng, original, turned=turned, as_taker=as_taker, varies=varies)
    if roll and not card.roll:
        card = replace(card, question=f"{_BEFORE_THE_ROLL.format(roll)} {card.question}")
    chosen = saved.played.label(redouble=original.is_redouble) if saved.played else saved.play
    is_same = card.situation == original
    origin = () if saved.origin is Origin.SET else (_origin(saved, chosen, is_same=is_same),)
    return replace(
        card,
        question=card.question if is_same else f"{_VARIED} {card.question}",
        case=AS_IT_WAS if is_same else VARIED,
        remarks=(*origin, *card.remarks),
        note=saved.note,
    )


def can_meet(saved: Saved, request: Request) -> bool:
    situation, roll, doubled = read_posed(saved.xgid)
    is_doubled = not roll and (situation.may_double or doubled or saved.played is not None)
    return (
        request.allows_stakes(situation)
        and request.allows_pips(situation.position.pips[0])
        and (is_doubled or request.side is not Player.OPPONENT)
    )


def _origin(saved: Saved, chosen: str | None, *, is_same: bool) -> str:
    if saved.origin is Origin.MATCH:
        return f"This is from your matches, where the choice was “{chosen}”."
    if is_same:
        return "This is your position, as it was." + f" At the time you chose “{chosen}”." * bool(
            chosen
        )
    return f"It is varied from {saved.title}." + f" There you chose “{chosen}”." * bool(chosen)


def _on_the_cube(
    rng: Random, situation: Situation, *, turned: bool, as_taker: bool, varies: bool
) -> Card:
    if varies:
        with suppress(SamplingError):
            situation = varied(rng, situation, AS_TAKER if as_taker else EVERY_ACTION)
    truth = truth_of(situation, turned=turned)
    return card_about(rng, situation, truth, as_taker=as_taker)


def _on_the_play(rng: Random, original: Situation, roll: Roll, *, varies: bool) -> Card:
    """A variation in which the play no longer matters gives way to the position itself."""
    for _ in range(_VARIATIONS_TRIED * varies):
        with suppress(SamplingError, NoCardError):
            situation = dataclasses.replace(original, position=nearby(rng, original.position))
            return play_card(situation, roll, plays_of(situation, roll))
    try:
        return play_card(original, roll, plays_of(original, roll))
    except NoCardError:
        return card_about(rng, original, truth_of(original))
