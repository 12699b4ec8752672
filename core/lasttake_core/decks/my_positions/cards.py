"""Cards on a saved position: as it was, and in near variations."""

import dataclasses
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from lasttake_core.backgammon.cube import AS_TAKER, EVERY_ACTION, REPLIES, CubeAction
from lasttake_core.backgammon.moves import Roll
from lasttake_core.cards.card import Card
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import NoCardError
from lasttake_core.decks.checker_play.cards import play_card
from lasttake_core.decks.my_positions.saved import AS_IT_WAS, VARIED, Saved
from lasttake_core.decks.my_positions.variations import nearby, varied
from lasttake_core.decks.over_the_board.cards import card_about
from lasttake_core.notation.paste import read_posed
from lasttake_core.position import Player, Situation
from lasttake_core.sampling import SamplingError
from lasttake_core.solver import price_plays, solve, solve_turned

_VARIATIONS_TRIED = 4
_VARIED = "This is a variation of your position."


def saved_card(saved: Saved, rng: Random, request: Request) -> Card:
    """The boundary card of a review is the position itself."""
    original, roll = read_posed(saved.xgid)
    if original.position.has_contact:
        raise NoCardError("The position is not a race.")
    # The cube and score are fixed, so check the request before solving.
    if not request.allows_stakes(original):
        raise NoCardError("The position has another cube or score.")
    is_exact = request.case == AS_IT_WAS
    varies = not (request.boundary or is_exact)
    if roll:
        card, chosen = _on_the_play(rng, original, roll, varies=varies), saved.play
    else:
        as_taker = request.side is Player.OPPONENT if request.side else saved.played in REPLIES
        card = _on_the_cube(rng, original, saved.played, as_taker=as_taker, varies=varies)
        chosen = saved.played and saved.played.label(redouble=original.is_redouble)
    note = [f"Your note: {saved.note}"] if saved.note else []
    is_same = card.situation == original
    return replace(
        card,
        question=card.question if is_same else f"{_VARIED} {card.question}",
        case=AS_IT_WAS if is_same else VARIED,
        view=replace(card.view, mirrored=False) if is_exact else card.view,
        remarks=(_origin(saved, chosen, is_same=is_same), *note, *card.remarks),
    )


def can_meet(saved: Saved, request: Request) -> bool:
    situation, roll = read_posed(saved.xgid)
    is_doubled = not roll and (situation.may_double or saved.played is not None)
    return (
        request.allows_stakes(situation)
        and request.allows_pips(situation.position.pips[0])
        and (is_doubled or request.side is not Player.OPPONENT)
    )


def _origin(saved: Saved, chosen: str | None, *, is_same: bool) -> str:
    if not saved.is_own:
        return f"This is from your matches, where the choice was “{chosen}”."
    if is_same:
        return "This is your position, as it was." + f" At the time you chose “{chosen}”." * bool(
            chosen
        )
    return f"It is varied from {saved.title}." + f" There you chose “{chosen}”." * bool(chosen)


def _on_the_cube(
    rng: Random, situation: Situation, played: CubeAction | None, *, as_taker: bool, varies: bool
) -> Card:
    if varies:
        with suppress(SamplingError):
            situation = varied(rng, situation, AS_TAKER if as_taker else EVERY_ACTION)
    truth = solve_turned(situation) if played else solve(situation)
    return card_about(rng, situation, truth, as_taker=as_taker)


def _on_the_play(rng: Random, original: Situation, roll: Roll, *, varies: bool) -> Card:
    """A variation in which the play no longer matters gives way to the position itself."""
    for _ in range(_VARIATIONS_TRIED * varies):
        with suppress(SamplingError, NoCardError):
            situation = dataclasses.replace(original, position=nearby(rng, original.position))
            return play_card(situation, roll, price_plays(situation, roll))
    try:
        return play_card(original, roll, price_plays(original, roll))
    except NoCardError:
        return card_about(rng, original, solve(original))
