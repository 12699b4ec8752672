"""Builds the cards of the Trice rule, with their reasons, slips and rulers."""

from collections.abc import Callable, Container, Iterator
from functools import partial
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.backgammon.cube import AS_DOUBLER, AS_TAKER, WHOLE_ACTION, CubeAction
from lasttake_core.cards.answers import ChoiceAnswer, NumberAnswer
from lasttake_core.cards.board_view import DOUBLED
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.pictures import Ruler
from lasttake_core.cards.request import Request
from lasttake_core.cards.rulers import take_ruler
from lasttake_core.decks.shared.cases import board, figure
from lasttake_core.decks.shared.cube_cards import by_method, misjudgements
from lasttake_core.decks.shared.races import (
    claim,
    count_among,
    counts_given,
    long_count,
    on_a_race,
    owned_cube,
    plain_count,
)
from lasttake_core.decks.shared.slips import CommonSlip, CubeSlip, SlipId
from lasttake_core.formulas import trice
from lasttake_core.formulas.verdict import Doubling, advised
from lasttake_core.formulas.working import Step
from lasttake_core.position import Player, Situation

SHORTEST_RACE = 28
# Either side of a step in the tenth.
_TENS = (61, 68, 70, 71, 78, 80, 88, 90, 98, 100, 110)
FALSE_NINES = (109, 119, 129)
# The cards whose answer is a count on the ruler.
_COUNTS_ASKED = {
    "last_take": "Last take: {}",
    "doubling_point": "Doubling point: {}",
    "redoubling_point": "Redoubling point: {}",
}
# By whether it is a take.
_AS_TAKER = {
    True: "The last take is {limit}. You have {opponent}, which is not past it.",
    False: "The last take is {limit}. You have {opponent}, which is past it.",
}
_AFTER_A_DOUBLE = {
    True: "It is a double and a take from {point} to {limit}, and your opponent has {opponent}.",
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


class TriceSlip(SlipId):
    FORGOT_NINE_RULE = "trice.forgot-nine-rule", "You forgot the 9 Rule"
    NINE_RULE_PAST_99 = "trice.nine-rule-past-99", "You used the 9 Rule above 99"
    USED_RULE_62 = "trice.used-rule-62", "You came out one pip low"
    FORGOT_TO_ADD_TWO = "trice.forgot-to-add-two", "You forgot to add 2"
    USED_SHORT_RACE_FORMULA = "trice.used-short-race-formula", "You used the short-race formula"
    USED_LONG_RACE_FORMULA = "trice.used-long-race-formula", "You used the long-race formula"
    FORGOT_TO_TAKE_OFF_FIVE = "trice.forgot-to-take-off-five", "You forgot to take off 5"
    GAVE_LEAD = "trice.gave-lead", "You gave the lead instead of the count"
    GAVE_LAST_TAKE = "trice.gave-last-take", "You gave the last take instead"
    GAVE_OPTIONAL_PIP = "trice.gave-optional-pip", "You stopped one pip too soon"
    MISPLACED_OPTIONAL_PIP = (
        "trice.misplaced-optional-pip",
        "You mistook the count at which doubling is optional",
    )
    PASSED_ON_LAST_TAKE = "trice.passed-on-last-take", "You passed exactly on the last take"
    IGNORED_LOW_POINTS = "trice.ignored-low-points", "You ignored the low points"
    SUBTRACTED_PENALTY = "trice.subtracted-penalty", "You subtracted the penalty"
    TRUSTED_FAILING_RULE = "trice.trusted-failing-rule", "You trusted the rule where it fails"
    DOUBTED_SOUND_RULE = "trice.doubted-sound-rule", "You doubted the rule where it holds"


class _Words(Struct, frozen=True):
    question: str
    gave_last_take: str
    gave_optional_pip: str


_DOUBLING = _Words(
    "What is the doubling point? That is your opponent's lowest count at which you should double.",
    "{} is the last take. You double before that.",
    "At {} it is too close to matter. The double becomes right one pip later.",
)
_REDOUBLING = _Words(
    "What is the redoubling point? That is your opponent's lowest count at which you should "
    "redouble.",
    "{} is the last take. You redouble before that.",
    "At {} it is too close to matter. The redouble becomes right one pip later.",
)


def main_line_count(rng: Random, request: Request) -> int:
    """A count to which no exception applies. At a boundary, next to a step in the tenth."""
    return count_among(rng, request, _TENS) if request.boundary else plain_count(rng, request)


def short_count(rng: Random, request: Request) -> int:
    return count_among(rng, request, range(SHORTEST_RACE, trice.LONGEST_SHORT_RACE + 1))


def doubling_point_card(rng: Random, request: Request, *, owned: bool) -> Card:
    roller = main_line_count(rng, request)
    point, limit = trice.doubling_point(roller, redouble=owned), trice.last_take(roller)
    other = trice.doubling_point(roller, redouble=not owned)
    words = _REDOUBLING if owned else _DOUBLING
    in_the_last_take = (
        Slip(slip.id, float(slip.answer) - limit + point, slip.explanation)
        for slip in last_take_slips(roller)
    )
    margins = f"The last take is {limit}. Double from 3 short of it, and redouble from 2 short."
    card = Card(
        question=words.question,
        quantity="redoubling_point" if owned else "doubling_point",
        answer=NumberAnswer(point),
        steps=trice.doubling_point_steps(roller, redouble=owned),
        slips=(
            Slip(CubeSlip.MIXED_UP_DOUBLE_AND_REDOUBLE, other, margins),
            Slip(TriceSlip.GAVE_LAST_TAKE, limit, words.gave_last_take.format(limit)),
            *in_the_last_take,
            Slip(TriceSlip.GAVE_OPTIONAL_PIP, point - 1, words.gave_optional_pip.format(point - 1)),
        ),
    )
    return _facing_any_count(rng, roller, card, cube=owned_cube(request) if owned else 1)


def last_take_slips(roller: int) -> tuple[Slip, ...]:
    """Known ways to a wrong last take, the likeliest first."""
    limit, tenth = trice.last_take(roller), roller // 10
    if not trice.is_long(roller):
        return tuple(_short_race_slips(roller))
    slips = []
    if roller in trice.NINE_RULE_COUNTS:
        slips.append(
            Slip(
                TriceSlip.FORGOT_NINE_RULE,
                limit - 1,
                f"At {roller} the last take is one pip higher.",
            )
        )
    elif roller in FALSE_NINES:
        slips.append(Slip(TriceSlip.NINE_RULE_PAST_99, limit + 1, "The 9 Rule stops at 99."))
    elif roller % 10:
        slips.append(
            Slip(CommonSlip.ROUNDED_UP, limit + 1, f"Round a tenth of {roller} down, to {tenth}.")
        )
    else:
        explanation = f"A tenth of {roller} is exactly {tenth}. Add that, and then 2 more."
        slips.append(Slip(TriceSlip.USED_RULE_62, limit - 1, explanation))
    slips.append(
        Slip(
            TriceSlip.FORGOT_TO_ADD_TWO,
            limit - 2,
            f"Add the tenth, which is {tenth}, and then 2 more.",
        )
    )
    if roller < 65:
        explanation = f"{roller} is over 60, so add a tenth and 2."
        slips.append(
            Slip(TriceSlip.USED_SHORT_RACE_FORMULA, roller + (roller - 5) // 7, explanation)
        )
    return tuple(slips)


def _short_race_slips(roller: int) -> Iterator[Slip]:
    limit, less_five = trice.last_take(roller), roller - 5
    formula = f"{roller} is 60 or less, so add (count − 5) ÷ 7."
    yield Slip(TriceSlip.USED_LONG_RACE_FORMULA, roller + roller // 10 + 2, formula)
    seventh = f"Take the seventh of {less_five}, not of {roller}."
    yield Slip(TriceSlip.FORGOT_TO_TAKE_OFF_FIVE, roller + roller // 7, seventh)
    if less_five % 7:
        yield Slip(
            CommonSlip.ROUNDED_UP, limit + 1, f"Round {less_five} ÷ 7 down, to {limit - roller}."
        )


def last_take_card(rng: Random, roller: int) -> Card:
    lead = trice.last_take(roller) - roller
    explanation = f"At the last take you lead by {lead}. Add that to your own count, {roller}."
    card = Card(
        question="What is the point of last take? That is the highest count with which your "
        "opponent can take a double.",
        quantity="last_take",
        answer=NumberAnswer(roller + lead),
        steps=trice.last_take_steps(roller),
        slips=(*last_take_slips(roller), Slip(TriceSlip.GAVE_LEAD, lead, explanation)),
    )
    return _facing_any_count(rng, roller, card)


def _facing_any_count(rng: Random, roller: int, card: Card, *, cube: int = 1) -> Card:
    """The opponent's count plays no part in the answer. It is never the optional pip."""
    optional = trice.doubling_point(roller, redouble=cube > 1) - 1
    limit = trice.last_take(roller)
    counts = [count for count in range(limit - 7, limit + 5) if count != optional]
    return on_a_race(rng, roller, rng.choice(counts), card, cube=cube)


def take_card(situation: Situation) -> Card:
    roller, opponent = situation.position.pips
    offer = "You are redoubled." if situation.cube > 1 else "You are doubled."
    return replace(
        action_card(situation, roller, opponent, AS_TAKER),
        question=f"{offer} By the Trice rule, do you take?",
        view=DOUBLED,
        givens=counts_given(roller, opponent, Player.OPPONENT),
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
    owned = situation.is_redouble
    verdict = trice.verdict(roller, opponent, redouble=owned)
    answer = by_method(actions, verdict)
    steps, working = verdict.steps[:-1], verdict.steps[-1].working
    if actions == AS_TAKER:
        steps = trice.last_take_steps(roller, Player.OPPONENT)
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


def any_long_count(rng: Random, request: Request) -> int:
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


def marked_on(card: Card, draw: Callable[[int, int], Ruler]) -> Ruler:
    """A ruler that marks the count that was asked for, or else the opponent's."""
    roller, opponent = board(card).pips
    if label := _COUNTS_ASKED.get(card.quantity):
        count = int(figure(card))
        return replace(draw(roller, count), mark_label=label.format(count))
    return draw(roller, opponent)


def ruler_of_take(card: Card, _met: Container[str]) -> Ruler:
    return marked_on(card, partial(take_ruler, you=card.view.you))
