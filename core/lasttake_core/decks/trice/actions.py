"""Cards that ask for a cube action by the Trice rule."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from lasttake_core.cards.answers import ChoiceAnswer, Option
from lasttake_core.cards.board_view import DOUBLED
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.request import Request
from lasttake_core.cards.value import Player
from lasttake_core.cube import AS_DOUBLER, AS_TAKER, WHOLE_ACTION, CubeAction, Doubling, advised
from lasttake_core.decks.shared.counted_race import (
    claim,
    counts_given,
    long_count,
    money_race,
    plain_count,
)
from lasttake_core.decks.shared.cube_cards import by_method, misjudgements
from lasttake_core.decks.shared.steering import count_among, cube_for
from lasttake_core.decks.trice.points import last_take_slips, short_count
from lasttake_core.decks.trice.slips import TriceSlip
from lasttake_core.formulas import trice
from lasttake_core.position import Owner, Situation
from lasttake_core.step import Step

# By whether it is a take.
_AS_TAKER = {
    True: "Your {opponent} is within the last take, {limit}.",
    False: "Your {opponent} is past the last take, {limit}.",
}
_AFTER_A_DOUBLE = {
    True: "Your opponent's {opponent} is inside the window, {point} to {limit}.",
    False: "Your opponent's {opponent} is past the last take, {limit}.",
}
# With a centred cube, and with your own.
_AS_DOUBLER = {
    Doubling.NO: (
        "Your opponent's {opponent} is short of the doubling point, {point}.",
        "Your opponent's {opponent} is short of the redoubling point, {point}.",
    ),
    Doubling.OPTIONAL: (
        "At {opponent}, one pip short of the doubling point, you may double or wait.",
        "At {opponent}, one pip short of the redoubling point, you may redouble or wait.",
    ),
    Doubling.YES: (
        "Your opponent's {opponent} has reached the doubling point, {point}.",
        "Your opponent's {opponent} has reached the redoubling point, {point}.",
    ),
}


def as_taker(rng: Random, request: Request) -> Card:
    roller, cube = plain_count(rng, request), cube_for(rng, request, 0.3)
    # No further short of the last take than the double itself is right.
    widest = trice.doubling_margin(redouble=cube > 1)
    gap = 0 if request.boundary else rng.choice((0, 1, 1, 2, widest))
    opponent = trice.last_take(roller) + rng.choice((-gap, gap + 1))
    return take_card(money_race(rng, roller, opponent, cube))


def take_card(situation: Situation) -> Card:
    roller, opponent = situation.position.pips
    offer = "You are redoubled." if situation.cube > 1 else "You are doubled."
    return replace(
        action_card(situation, roller, opponent, AS_TAKER),
        question=f"{offer} By the Trice rule, do you take?",
        view=DOUBLED,
        givens=counts_given(roller, opponent, Player.OPPONENT),
    )


def as_doubler(rng: Random, request: Request) -> Card:
    roller, cube = plain_count(rng, request), cube_for(rng, request, 0.5)
    owned = cube > 1
    gap = 0 if request.boundary else rng.randint(0, 3)
    # The optional pip is passed over: it has no wrong answer.
    opponent = trice.doubling_point(roller, redouble=owned) + rng.choice((gap, -gap - 2))
    card = action_card(money_race(rng, roller, opponent, cube), roller, opponent, AS_DOUBLER)
    question = (
        "By the Trice rule, do you redouble?" if owned else "By the Trice rule, do you double?"
    )
    return replace(card, question=question)


def whole_action(rng: Random, request: Request) -> Card:
    if request.boundary and rng.random() < 0.4:
        roller = count_among(rng, request, (60, 61))
    else:
        roller = short_count(rng, request) if rng.random() < 0.25 else _roller_count(rng, request)
    cube = cube_for(rng, request, 0.4)
    opponent = count_for_any_action(rng, roller, request, owned=cube > 1)
    situation = money_race(rng, roller, opponent, cube)
    return action_card(situation, roller, opponent, WHOLE_ACTION)


def optional_pips(rng: Random, request: Request) -> Card:
    roller, cube = plain_count(rng, request), cube_for(rng, request, 0.5)
    owned = cube > 1
    point = trice.doubling_point(roller, redouble=owned)
    reach = 1 if request.boundary else rng.randint(1, 2)
    opponent = point - 1 + rng.choice((-reach, 0, reach))
    options = (
        Option(Doubling.NO, CubeAction.NO_DOUBLE.label(redouble=owned)),
        Option(Doubling.OPTIONAL, "Optional"),
        Option(Doubling.YES, CubeAction.DOUBLE.label(redouble=owned)),
    )
    answer = ChoiceAnswer(options, (trice.verdict(roller, opponent, redouble=owned).doubling,))
    if owned:
        question = "By the Trice rule, is a redouble wrong, optional or right?"
        reason = f"Your opponent has {opponent}. A redouble is optional at {point - 1} only."
    else:
        question = "By the Trice rule, is a double wrong, optional or right?"
        reason = f"Your opponent has {opponent}. A double is optional at {point - 1} only."
    card = action_card(money_race(rng, roller, opponent, cube), roller, opponent, AS_DOUBLER)
    return replace(
        card,
        question=question,
        quantity="doubling_zone",
        answer=answer,
        steps=(
            *card.steps[:-1],
            Step("Cube action", str(answer), f"{opponent} against {point}", id="cube.action"),
        ),
        reason=reason,
        slips=tuple(
            Slip(TriceSlip.MISPLACED_OPTIONAL_PIP, option, reason) for option in answer.ids
        ),
    )


def count_for_any_action(rng: Random, roller: int, request: Request, *, owned: bool) -> int:
    """An opposing count for which no double, take and pass are equally likely."""
    point, limit = trice.doubling_point(roller, redouble=owned), trice.last_take(roller)
    gap = 0 if request.boundary else rng.randint(0, 3)
    last_hold = point - (2 if trice.is_long(roller) else 1)
    take = rng.choice((point, limit)) if request.boundary else rng.randint(point - 1, limit)
    return rng.choice((last_hold - gap, take, limit + 1 + gap))


def action_card(
    situation: Situation, roller: int, opponent: int, actions: tuple[CubeAction, ...]
) -> Card:
    """The rule applied to these counts, which may be adjusted ones."""
    owned = situation.owner is Owner.ROLLER
    verdict = trice.verdict(roller, opponent, redouble=owned)
    answer = by_method(actions, verdict)
    steps, working = verdict.steps[:-1], verdict.steps[-1].working
    if actions == AS_TAKER:
        steps = trice.last_take_steps(roller)
        working = f"{opponent} is {'within' if verdict.take else 'past'} the last take"
    elif actions == AS_DOUBLER and verdict.doubling is Doubling.YES:
        working = f"{opponent} has reached {steps[-1].result}"
    return Card(
        question="By the Trice rule, what is the cube action?",
        quantity="cube_action",
        answer=answer,
        steps=(*steps, Step("Cube action", str(answer), working, id="cube.action")),
        reason=_reason(roller, opponent, actions, owned=owned),
        slips=tuple(_slips(roller, opponent, actions, answer, owned=owned)),
        situation=situation,
        givens=counts_given(*situation.position.pips),
        claim=claim(roller, opponent, owned=owned),
    )


def _reason(roller: int, opponent: int, actions: tuple[CubeAction, ...], *, owned: bool) -> str:
    verdict = trice.verdict(roller, opponent, redouble=owned)
    if actions == AS_TAKER:
        words = _AS_TAKER[verdict.take]
    elif verdict.doubling is Doubling.YES and actions == WHOLE_ACTION:
        words = _AFTER_A_DOUBLE[verdict.take]
    else:
        words = _AS_DOUBLER[verdict.doubling][owned]
    point = trice.doubling_point(roller, redouble=owned)
    return words.format(opponent=opponent, limit=trice.last_take(roller), point=point)


def _roller_count(rng: Random, request: Request) -> int:
    if rng.random() < (0.5 if request.boundary else 0.15):
        return count_among(rng, request, trice.NINE_RULE_COUNTS)
    return long_count(rng, request)


def _slips(
    roller: int,
    opponent: int,
    actions: tuple[CubeAction, ...],
    answer: ChoiceAnswer,
    *,
    owned: bool,
) -> Iterator[Slip]:
    limit = trice.last_take(roller)
    # At a 9 Rule count, the likelier reason for that pass is a last take one pip too low.
    if opponent == limit and roller not in trice.NINE_RULE_COUNTS:
        for action in (CubeAction.PASS, CubeAction.DOUBLE_PASS):
            explanation = f"The last take is still a take: pass from {limit + 1}."
            yield Slip(TriceSlip.PASSED_ON_LAST_TAKE, action, explanation)
    for slip in last_take_slips(roller)[:1]:
        # A last take that is too high acts like an opposing count that is too low.
        misread = trice.verdict(roller, opponent + limit - int(slip.answer), redouble=owned)
        yield replace(slip, answer=advised(actions, misread)[0])
    yield from misjudgements(answer, _reason(roller, opponent, actions, owned=owned))
