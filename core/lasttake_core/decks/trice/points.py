"""Cards that ask for a count: the last take, the doubling point, the redoubling point."""

from collections.abc import Iterator
from random import Random

from msgspec import Struct

from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.request import Request
from lasttake_core.decks.shared.counted_race import on_a_race, plain_count
from lasttake_core.decks.shared.cube_cards import CubeSlip
from lasttake_core.decks.shared.slips import CommonSlip
from lasttake_core.decks.shared.steering import count_among
from lasttake_core.decks.trice.slips import TriceSlip
from lasttake_core.formulas import trice

SHORTEST_RACE = 28
# Either side of a step in the tenth.
_TENS = (61, 68, 70, 71, 78, 80, 88, 90, 98, 100, 110)
_FALSE_NINES = (109, 119, 129)
# Either side of a step in the seventh, and of the change of formula.
_SEVENS = (39, 40, 46, 47, 53, 54, 60, 60, 60, 61, 61, 61)


class _Words(Struct, frozen=True):
    question: str
    gave_last_take: str
    gave_optional_pip: str


_DOUBLING = _Words(
    "What is the doubling point, the lowest opposing count that calls for a double?",
    "{} is the last take. You double before that.",
    "At {} the double is only optional.",
)
_REDOUBLING = _Words(
    "What is the redoubling point, the lowest opposing count that calls for a redouble?",
    "{} is the last take. You redouble before that.",
    "At {} the redouble is only optional.",
)


def main_line_count(rng: Random, request: Request) -> int:
    """A count to which no exception applies. At a boundary, next to a step in the tenth."""
    return count_among(rng, request, _TENS) if request.boundary else plain_count(rng, request)


def last_take(rng: Random, request: Request) -> Card:
    return last_take_card(rng, main_line_count(rng, request))


def nine_rule(rng: Random, request: Request) -> Card:
    nine = rng.choice(trice.NINE_RULE_COUNTS)
    if request.defining:
        return last_take_card(rng, count_among(rng, request, trice.NINE_RULE_COUNTS))
    if request.boundary:
        return last_take_card(rng, count_among(rng, request, (69, 99, *_FALSE_NINES[:2])))
    # Counts that the rule leaves alone are mixed in, or adding one would always pay.
    other = rng.choice((nine - 1, nine + 1, rng.choice(_FALSE_NINES)))
    return last_take_card(rng, nine if rng.random() < 0.6 else other)


def short_race(rng: Random, request: Request) -> Card:
    roller = count_among(rng, request, _SEVENS) if request.boundary else short_count(rng, request)
    return last_take_card(rng, roller)


def short_count(rng: Random, request: Request) -> int:
    return count_among(rng, request, range(SHORTEST_RACE, trice.LONGEST_SHORT_RACE + 1))


def doubling_point(rng: Random, request: Request, *, owned: bool) -> Card:
    roller = main_line_count(rng, request)
    point, limit = trice.doubling_point(roller, redouble=owned), trice.last_take(roller)
    other = trice.doubling_point(roller, redouble=not owned)
    words = _REDOUBLING if owned else _DOUBLING
    in_the_last_take = (
        Slip(slip.id, float(slip.answer) - limit + point, slip.explanation)
        for slip in last_take_slips(roller)
    )
    margins = f"Double 3 short of the last take ({limit}), and redouble 2 short of it."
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
    return _facing_any_count(rng, roller, card, cube=max(request.cube or 2, 2) if owned else 1)


def last_take_slips(roller: int) -> tuple[Slip, ...]:
    """Known ways to a wrong last take, the likeliest first."""
    limit, tenth = trice.last_take(roller), roller // 10
    if not trice.is_long(roller):
        return tuple(_short_race_slips(roller))
    slips = []
    if roller in trice.NINE_RULE_COUNTS:
        slips.append(Slip(TriceSlip.FORGOT_NINE_RULE, limit - 1, "It adds a pip at this count."))
    elif roller in _FALSE_NINES:
        slips.append(Slip(TriceSlip.NINE_RULE_PAST_99, limit + 1, "The 9 Rule stops at 99."))
    elif roller % 10:
        slips.append(
            Slip(CommonSlip.ROUNDED_UP, limit + 1, f"Round a tenth of {roller} down, to {tenth}.")
        )
    else:
        explanation = f"That is Trice's own wording. Benjamin's adds {tenth}, and then 2."
        slips.append(Slip(TriceSlip.USED_RULE_62, limit - 1, explanation))
    slips.append(Slip(TriceSlip.FORGOT_TO_ADD_TWO, limit - 2, "They come on top of the tenth."))
    if roller < 65:
        explanation = f"{roller} is over 60, so add a tenth and 2."
        slips.append(
            Slip(TriceSlip.USED_SHORT_RACE_FORMULA, roller + (roller - 5) // 7, explanation)
        )
    return tuple(slips)


def _short_race_slips(roller: int) -> Iterator[Slip]:
    limit, less_five = trice.last_take(roller), roller - 5
    formula = "At sixty or less, take off five and add a seventh."
    yield Slip(TriceSlip.USED_LONG_RACE_FORMULA, roller + roller // 10 + 2, formula)
    seventh = f"Take the seventh of {less_five}, not of {roller}."
    yield Slip(TriceSlip.FORGOT_TO_TAKE_OFF_FIVE, roller + roller // 7, seventh)
    if less_five % 7:
        yield Slip(
            CommonSlip.ROUNDED_UP, limit + 1, f"Round {less_five} ÷ 7 down, to {limit - roller}."
        )


def last_take_card(rng: Random, roller: int) -> Card:
    lead = trice.last_take(roller) - roller
    explanation = f"{lead} is the lead at the last take. Add it to your own count, {roller}."
    card = Card(
        question="What is the point of last take, the highest count at which your opponent can "
        "take a double?",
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
