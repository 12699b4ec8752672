"""Turns a skill and a seed into a finished card: one pure call, safe on any thread."""

from random import Random

from msgspec.structs import replace

from lasttake_core import solver
from lasttake_core.cards.answers import Answer, ChoiceAnswer
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.pictures import Ruler
from lasttake_core.cards.request import ANY, Request
from lasttake_core.cards.response import NumberResponse
from lasttake_core.cards.ruler import with_truth
from lasttake_core.cards.skill import NoCardError, Skill
from lasttake_core.position import CHECKERS
from lasttake_core.sampling import SamplingError

ATTEMPTS = 40
# A search that finds no position has looked at thousands, so it is slow to go on.
FAILED_SEARCHES = 5


def generate(skill: Skill, seed: int, request: Request = ANY) -> Card:
    """The card without the truth, unless its maker needed that. It always fits the request."""
    rng = Random(f"{skill.id} {seed}")
    failed_searches = 0
    for _ in range(ATTEMPTS):
        try:
            card = skill.make(rng, request)
        except NoCardError:
            continue
        except SamplingError:
            failed_searches += 1
            if request.pips and failed_searches == FAILED_SEARCHES:
                break
            continue
        if request.allows(card):
            return replace(card, skill=skill.id, slips=_distinct_wrong(card.slips, card.answer))
    if not request.is_open:
        raise NoCardError(f"No card of “{skill.title}” fits what was asked for.")
    raise NoCardError(f"No position was found for “{skill.title}” in {ATTEMPTS} attempts.")


def prepare(skill: Skill, seed: int, request: Request = ANY) -> Card:
    """The card, with the truth beside it if it shows a race."""
    card = generate(skill, seed, request)
    situation = card.situation
    if situation is None or situation.position.has_contact or card.view.checkers != CHECKERS:
        return card
    truth = card.truth or solver.solve(situation)
    pictures = tuple(
        with_truth(picture, 100 * (1 - truth.win)) if isinstance(picture, Ruler) else picture
        for picture in card.pictures
    )
    return replace(card, truth=truth, pictures=pictures)


def _distinct_wrong(slips: tuple[Slip, ...], answer: Answer) -> tuple[Slip, ...]:
    """Drop the slips that happen to be right on this card, and those that repeat another."""
    kept: dict[float | str, Slip] = {}
    for slip in slips:
        if isinstance(answer, ChoiceAnswer):
            if slip.answer in answer.ids and slip.answer not in answer.right:
                kept.setdefault(slip.answer, slip)
        elif not isinstance(slip.answer, str):
            value = round(slip.answer, answer.places)
            possible = answer.unit != "%" or 1 <= value <= 100
            if possible and not answer.accepts(NumberResponse(value)):
                kept.setdefault(value, replace(slip, answer=value))
    return tuple(kept.values())
