"""Turns a skill and a seed into a finished card: one pure call, safe on any thread."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from lasttake_core import solver
from lasttake_core.cards.answers import Answer, ChoiceAnswer, NumberAnswer, NumberResponse
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.request import ANY, Request
from lasttake_core.cards.skill import NoCardError, Skill
from lasttake_core.cards.soundness import is_sound, true_chance
from lasttake_core.engine import EngineError
from lasttake_core.position import CHECKERS
from lasttake_core.sampling import SamplingError

ATTEMPTS = 120
# After this many cards of the wrong score, cube, length or side, the skill has none that fits.
MISFITS = 40
# A search that finds no position has looked at thousands, so it is slow to go on.
FAILED_SEARCHES = 5
# Cards passed over in the hope of a case. One that its maker had to solve counts as several.
CASE_DRAWS, _SOLVED_DRAW = 16, 4
# Cards passed over, after an unsound one, in the hope of another with the same answer. Otherwise
# an action with a narrow window, where a rule is most often wrong, would seldom be the answer.
ANSWER_DRAWS = 24
# A chance within this many points of the truth is right, whatever the rule says.
NEAR_THE_TRUTH = 0.5


def generate(skill: Skill, seed: int, request: Request = ANY) -> Card:
    """A card that fits the request, not checked against the truth. A learner gets `prepare`'s."""
    return _first_card(skill, seed, request, lambda card: card)


def prepare(skill: Skill, seed: int, request: Request = ANY) -> Card:
    """The card, with the truth beside it if it shows a race. Its marks agree with that truth."""
    if request.hoped_pips or request.hoped_cube:
        with suppress(NoCardError):
            return _first_card(skill, seed, request.as_hoped(), checked)
    return _first_card(skill, seed, request, checked)


def checked(card: Card) -> Card | None:
    """The card with its truth, or None if its rule is wrong on this board."""
    situation = card.situation
    if situation is None or card.view.checkers != CHECKERS:
        return card
    # A maker that needs the engine has asked it.
    if situation.position.has_contact and not card.truth:
        return card
    truth = card.truth or solver.solve(situation)
    if not is_sound(card, truth):
        return None
    card = replace(card, truth=truth)
    if not card.chance_asked:
        return card
    chance = true_chance(truth, card.chance_asked)
    return _marked_to(card, chance - NEAR_THE_TRUTH, chance + NEAR_THE_TRUTH)


def _marked_to(card: Card, *figures: float) -> Card:
    """With one range of right numbers, which takes in these, and no slip inside it."""
    answer = card.answer
    if isinstance(answer, NumberAnswer):
        answer = answer.reaching(*figures)
    return replace(card, answer=answer, slips=_distinct_wrong(card.slips, answer))


def _first_card(
    skill: Skill, seed: int, request: Request, finish: Callable[[Card], Card | None]
) -> Card:
    case_draws = CASE_DRAWS if request.case in skill.cases.ids else 0
    answer, answer_draws, passed_over = None, ANSWER_DRAWS, []
    for card in _draws(skill, seed, request):
        if case_draws > 0 and card.case != request.case:
            case_draws -= _SOLVED_DRAW if card.truth else 1
        elif answer_draws > 0 and answer not in (None, _option_shown(card)):
            answer_draws -= _SOLVED_DRAW if card.truth else 1
        elif finished := finish(card):
            return finished
        else:
            answer = _option_shown(card)
            continue
        passed_over.append(card)
    # The case or answer that was hoped for never came, and any card is better than none.
    if finished := next(filter(None, map(finish, passed_over)), None):
        return finished
    if not request.is_open:
        raise NoCardError(f"No card of “{skill.title}” fits what was asked for.")
    raise NoCardError(f"No position was found for “{skill.title}” in {ATTEMPTS} attempts.")


def _option_shown(card: Card) -> str | None:
    return card.answer.right[0] if isinstance(card.answer, ChoiceAnswer) else None


def _draws(skill: Skill, seed: int, request: Request) -> Iterator[Card]:
    """Cards that fit the request, from a bounded number of attempts."""
    if why := skill.why_unavailable:
        raise EngineError(why)
    rng = Random(f"{skill.id} {seed}")
    failed_searches = misfits = 0
    for _ in range(ATTEMPTS):
        try:
            card = skill.traced(skill.make(rng, request))
        except NoCardError:
            continue
        except SamplingError:
            failed_searches += 1
            if request.pips and failed_searches == FAILED_SEARCHES:
                return
            continue
        card = _marked_to(card)
        if not request.allows(card):
            misfits += 1
            if misfits == MISFITS:
                return
        elif not request.defining or skill.cases.is_defining(card):
            yield replace(card, case=skill.cases.of(card))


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
