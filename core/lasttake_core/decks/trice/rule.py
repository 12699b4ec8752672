"""The skills of the rule itself: from the last take to the whole cube action."""

from collections.abc import Callable, Container
from functools import partial
from random import Random

from msgspec.structs import replace

from lasttake_core.backgammon.cube import AS_DOUBLER, WHOLE_ACTION, CubeAction
from lasttake_core.cards.answers import ChoiceAnswer, Option
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.pictures import Ruler
from lasttake_core.cards.request import DOUBLER, TAKER, Reach, Request
from lasttake_core.cards.rulers import doubling_ruler
from lasttake_core.cards.skill import Example, Kind, skill
from lasttake_core.decks.shared.cases import (
    BY_DOUBLE,
    BY_LONG_LENGTH,
    BY_REPLY,
    by_option,
    by_size,
    by_test,
    chosen,
    defined_by,
    figure,
    has_slip,
    past_last_take,
    roller_pips,
)
from lasttake_core.decks.shared.examples import card_made, card_where
from lasttake_core.decks.shared.races import (
    LONG_RACES,
    count_among,
    cube_for,
    money_race,
    on_a_race,
    plain_count,
)
from lasttake_core.decks.shared.slips import CommonSlip
from lasttake_core.decks.trice.cards import (
    FALSE_NINES,
    TriceSlip,
    action_card,
    any_long_count,
    count_for_any_action,
    doubling_point_card,
    last_take_card,
    main_line_count,
    marked_on,
    ruler_of_take,
    short_count,
    take_card,
)
from lasttake_core.formulas import trice
from lasttake_core.formulas.verdict import Doubling
from lasttake_core.formulas.working import Step

# Either side of a step in the seventh, and of the change of formula.
_SEVENS = (39, 40, 46, 47, 53, 54, 60, 60, 60, 61, 61, 61)
_AT_80 = Request(pips=(80, 80))


def _is_at_take_edge(card: Card) -> bool:
    return past_last_take(card) in (0, 1)


def _is_at_doubling_edge(card: Card) -> bool:
    """The first double, or the last count at which the double is wrong."""
    assert card.situation
    beyond = past_last_take(card) + trice.doubling_margin(redouble=card.situation.cube > 1)
    return beyond in (0, -2 if trice.is_long(roller_pips(card)) else -1)


def _is_nine(card: Card) -> bool:
    return roller_pips(card) in trice.NINE_RULE_COUNTS


def _is_short(card: Card) -> bool:
    return not trice.is_long(roller_pips(card))


def window_of(card: Card, met: Container[str]) -> Callable[[int, int], Ruler]:
    """Draws the whole action for two counts, with the optional pip once that has been taught."""
    assert card.situation
    optional = optional_pips.id in met or card.skill == optional_pips.id
    redouble = card.situation.is_redouble
    return partial(doubling_ruler, you=card.view.you, redouble=redouble, optional=optional)


def ruler_of_window(card: Card, met: Container[str]) -> Ruler:
    return marked_on(card, window_of(card, met))


def _on_the_point(make: Callable[[Random], Card]) -> Example:
    """An example whose opponent has just the count that it asks for, as its ruler shows."""

    def made(rng: Random) -> Card:
        card = make(rng)
        assert card.situation
        return on_a_race(rng, roller_pips(card), int(figure(card)), card, cube=card.situation.cube)

    return card_made(made)


@skill(
    "trice.last-take",
    seconds=6,
    reach=Reach(LONG_RACES, DOUBLER),
    cases=BY_LONG_LENGTH,
    steps=["trice.tenth", "trice.last-take"],
    slips=[
        CommonSlip.ROUNDED_UP,
        TriceSlip.USED_RULE_62,
        TriceSlip.FORGOT_TO_ADD_TWO,
        TriceSlip.USED_SHORT_RACE_FORMULA,
    ],
    example=_on_the_point(lambda rng: last_take_card(rng, 74)),
    picture=ruler_of_take,
)
def last_take(rng: Random, request: Request) -> Card:
    return last_take_card(rng, main_line_count(rng, request))


@skill(
    "trice.nine-rule",
    seconds=6,
    requires=[last_take],
    reach=Reach((68, 100), DOUBLER),
    cases=defined_by(
        by_test({"nine": _is_nine, "past-99": lambda card: roller_pips(card) % 10 == 9}, "plain"),
        _is_nine,
    ),
    steps=["trice.nine-rule"],
    slips=[TriceSlip.FORGOT_NINE_RULE, TriceSlip.NINE_RULE_PAST_99],
    example=_on_the_point(lambda rng: last_take_card(rng, 79)),
    picture=ruler_of_take,
)
def nine_rule(rng: Random, request: Request) -> Card:
    nine = rng.choice(trice.NINE_RULE_COUNTS)
    if request.defining:
        return last_take_card(rng, count_among(rng, request, trice.NINE_RULE_COUNTS))
    if request.boundary:
        return last_take_card(rng, count_among(rng, request, (69, 99, *FALSE_NINES[:2])))
    # Counts that the rule leaves alone are mixed in, or adding one would always pay.
    other = rng.choice((nine - 1, nine + 1, rng.choice(FALSE_NINES)))
    return last_take_card(rng, nine if rng.random() < 0.6 else other)


@skill(
    "trice.doubling-point",
    seconds=8,
    requires=[last_take],
    reach=Reach(LONG_RACES, DOUBLER),
    cases=BY_LONG_LENGTH,
    steps=["trice.doubling-point"],
    example=_on_the_point(partial(doubling_point_card, request=_AT_80, owned=False)),
    picture=ruler_of_window,
)
def doubling_point(rng: Random, request: Request) -> Card:
    return doubling_point_card(rng, request, owned=False)


@skill(
    "trice.take",
    seconds=8,
    kind=Kind.CHOICE,
    whole_task=True,
    requires=[last_take],
    reach=Reach(LONG_RACES, TAKER, owned=True),
    cases=defined_by(BY_REPLY, _is_at_take_edge),
    slips=[TriceSlip.PASSED_ON_LAST_TAKE],
    example=card_made(lambda rng: take_card(money_race(rng, 80, 90))),
    picture=ruler_of_take,
    method=trice.METHOD,
)
def as_taker(rng: Random, request: Request) -> Card:
    roller, cube = plain_count(rng, request), cube_for(rng, request, 0.3)
    # No further short of the last take than the double itself is right.
    widest = trice.doubling_margin(redouble=cube > 1)
    gap = 0 if request.boundary else rng.choice((0, 1, 1, 2, widest))
    opponent = trice.last_take(roller) + rng.choice((-gap, gap + 1))
    return take_card(money_race(rng, roller, opponent, cube))


@skill(
    "trice.redoubling-point",
    seconds=8,
    requires=[doubling_point],
    reach=Reach(LONG_RACES, DOUBLER, centred=False, owned=True),
    cases=BY_LONG_LENGTH,
    steps=["trice.redoubling-point"],
    example=_on_the_point(partial(doubling_point_card, request=_AT_80, owned=True)),
    picture=ruler_of_window,
)
def redoubling_point(rng: Random, request: Request) -> Card:
    return doubling_point_card(rng, request, owned=True)


@skill(
    "trice.optional-pips",
    seconds=10,
    kind=Kind.CHOICE,
    requires=[redoubling_point],
    reach=Reach(LONG_RACES, DOUBLER, owned=True),
    cases=defined_by(by_option(*Doubling), lambda card: chosen(card) == Doubling.OPTIONAL),
    example=card_where(lambda card: chosen(card) == Doubling.OPTIONAL, replace(_AT_80, cube=1)),
    picture=ruler_of_window,
)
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
        question = "By the Trice rule, do you redouble, or not, or is it optional?"
        reason = f"Your opponent has {opponent}. A redouble is optional at {point - 1} only."
    else:
        question = "By the Trice rule, do you double, or not, or is it optional?"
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


@skill(
    "trice.double",
    seconds=9,
    kind=Kind.CHOICE,
    whole_task=True,
    requires=[as_taker, redoubling_point],
    reach=Reach(LONG_RACES, DOUBLER, owned=True),
    cases=defined_by(BY_DOUBLE, _is_at_doubling_edge),
    example=card_where(lambda card: chosen(card) == CubeAction.DOUBLE, replace(_AT_80, cube=2)),
    picture=ruler_of_window,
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


@skill(
    "trice.short-race",
    seconds=8,
    requires=[as_taker],
    reach=Reach((28, 60), DOUBLER),
    cases=defined_by(
        by_size(roller_pips, "under-45", {"45-to-60": 45, "long": 61}),
        has_slip(TriceSlip.USED_LONG_RACE_FORMULA),
    ),
    steps=["trice.less-five", "trice.seventh", "trice.short-last-take"],
    slips=[
        CommonSlip.ROUNDED_UP,
        TriceSlip.USED_LONG_RACE_FORMULA,
        TriceSlip.FORGOT_TO_TAKE_OFF_FIVE,
    ],
    example=_on_the_point(lambda rng: last_take_card(rng, 50)),
    picture=ruler_of_take,
)
def short_race(rng: Random, request: Request) -> Card:
    roller = count_among(rng, request, _SEVENS) if request.boundary else short_count(rng, request)
    return last_take_card(rng, roller)


@skill(
    "trice.cube-action",
    seconds=10,
    kind=Kind.CHOICE,
    whole_task=True,
    requires=[as_doubler, nine_rule, optional_pips, short_race],
    reach=Reach((28, 125), DOUBLER, owned=True),
    cases=defined_by(
        by_test(
            {
                "short": _is_short,
                "nine": _is_nine,
                "redouble": lambda card: card.situation and card.situation.cube > 1,
            },
            "plain",
        ),
        lambda card: _is_at_take_edge(card) or _is_at_doubling_edge(card),
    ),
    example=card_where(
        lambda card: chosen(card) == CubeAction.DOUBLE_TAKE, replace(_AT_80, cube=1)
    ),
    picture=ruler_of_window,
)
def whole_action(rng: Random, request: Request) -> Card:
    if request.boundary and rng.random() < 0.4:
        roller = count_among(rng, request, (60, 61))
    else:
        roller = short_count(rng, request) if rng.random() < 0.25 else any_long_count(rng, request)
    cube = cube_for(rng, request, 0.4)
    opponent = count_for_any_action(rng, roller, request, owned=cube > 1)
    situation = money_race(rng, roller, opponent, cube)
    return action_card(situation, roller, opponent, WHOLE_ACTION)
