"""Cards that ask for a count: the last take, the doubling point, the redoubling point."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.skill import NoCardError
from lasttake_core.decks.shared.counted_race import long_count, on_a_race
from lasttake_core.formulas import trice

SHORTEST_RACE = 28
# Either side of a step in the tenth.
_TENS = (61, 68, 70, 71, 78, 80, 88, 90, 98, 100, 110)
_FALSE_NINES = (109, 119, 129)
# Either side of a step in the seventh, and of the change of formula.
_SEVENS = (39, 40, 46, 47, 53, 54, 60, 60, 60, 61, 61, 61)


def last_take(rng: Random, boundary: bool) -> Card:
    roller = rng.choice(_TENS) if boundary else long_count(rng)
    if roller in trice.NINE_RULE_COUNTS:
        raise NoCardError("The 9 Rule is a later skill.")
    return last_take_card(rng, roller)


def nine_rule(rng: Random, boundary: bool) -> Card:
    nine = rng.choice(trice.NINE_RULE_COUNTS)
    if boundary:
        return last_take_card(rng, rng.choice((69, 99, *_FALSE_NINES[:2])))
    # Counts that the rule leaves alone are mixed in, or adding one would always pay.
    other = rng.choice((nine - 1, nine + 1, rng.choice(_FALSE_NINES)))
    return last_take_card(rng, nine if rng.random() < 0.6 else other)


def short_race(rng: Random, boundary: bool) -> Card:
    roller = rng.choice(_SEVENS) if boundary else short_count(rng)
    return last_take_card(rng, roller)


def short_count(rng: Random) -> int:
    return rng.randint(SHORTEST_RACE, trice.LONGEST_SHORT_RACE)


def doubling_point(rng: Random, boundary: bool, *, owned: bool) -> Card:
    roller = rng.choice((*trice.NINE_RULE_COUNTS, 61, 70, 109)) if boundary else long_count(rng)
    point, limit = trice.doubling_point(roller, redouble=owned), trice.last_take(roller)
    other = trice.doubling_point(roller, redouble=not owned)
    verb = "redouble" if owned else "double"
    in_the_last_take = [
        replace(slip, answer=float(slip.answer) - limit + point) for slip in last_take_slips(roller)
    ]
    # Several mistakes are one pip out, and the first is the one named.
    first = 1 if roller in (*trice.NINE_RULE_COUNTS, *_FALSE_NINES) else 0
    margins = f"Double 3 short of the last take ({limit}), and redouble 2 short of it."
    card = Card(
        question=f"What is the {verb[:-1]}ing point, the lowest opposing count that calls for "
        f"a {verb}?",
        quantity=f"{verb[:-1]}ing_point",
        answer=NumberAnswer(point),
        steps=trice.doubling_point_steps(roller, redouble=owned),
        slips=(
            *in_the_last_take[:first],
            Slip(other, "Mixed up double and redouble", margins),
            Slip(limit, "Gave the last take", f"{limit} is the last take. You {verb} before that."),
            *in_the_last_take[first:],
            Slip(
                point - 1, "Gave the optional pip", f"At {point - 1} the {verb} is only optional."
            ),
        ),
    )
    return _facing_any_count(rng, roller, card, owned=owned)


def last_take_slips(roller: int) -> tuple[Slip, ...]:
    """Known ways to a wrong last take, the likeliest first."""
    limit, tenth = trice.last_take(roller), roller // 10
    if not trice.is_long(roller):
        return tuple(_short_race_slips(roller))
    slips = []
    if roller in trice.NINE_RULE_COUNTS:
        slips.append(Slip(limit - 1, "Forgot the 9 Rule", f"At {roller} the 9 Rule adds a pip."))
    elif roller in _FALSE_NINES:
        slips.append(Slip(limit + 1, "Took the 9 Rule past 99", "The 9 Rule stops at 99."))
    elif roller % 10:
        slips.append(Slip(limit + 1, "Rounded up", f"Round a tenth of {roller} down, to {tenth}."))
    else:
        explanation = f"That is Trice's own wording. Benjamin's adds {tenth}, and then 2."
        slips.append(Slip(limit - 1, "Used Rule 62", explanation))
    slips.append(Slip(limit - 2, "Forgot to add 2", f"Add the tenth, {tenth}, and then 2 more."))
    if roller < 65:
        explanation = f"{roller} is over 60, so add a tenth and 2."
        slips.append(Slip(roller + (roller - 5) // 7, "Used the short-race formula", explanation))
    return tuple(slips)


def _short_race_slips(roller: int) -> Iterator[Slip]:
    limit, less_five = trice.last_take(roller), roller - 5
    formula = f"{roller} is 60 or less, so add a seventh of {roller} − 5."
    yield Slip(roller + roller // 10 + 2, "Used the long-race formula", formula)
    seventh = f"Take the seventh of {less_five}, not of {roller}."
    yield Slip(roller + roller // 7, "Forgot to take off 5", seventh)
    if less_five % 7:
        yield Slip(limit + 1, "Rounded up", f"Round {less_five} ÷ 7 down, to {limit - roller}.")


def last_take_card(rng: Random, roller: int) -> Card:
    lead = trice.last_take(roller) - roller
    explanation = f"{lead} is the lead at the last take. Add it to your own count, {roller}."
    card = Card(
        question="What is the point of last take, the highest count at which your opponent can "
        "take a double?",
        quantity="last_take",
        answer=NumberAnswer(roller + lead),
        steps=trice.last_take_steps(roller),
        slips=(*last_take_slips(roller), Slip(lead, "Gave the lead, not the count", explanation)),
    )
    return _facing_any_count(rng, roller, card)


def _facing_any_count(rng: Random, roller: int, card: Card, *, owned: bool = False) -> Card:
    """The opponent's count plays no part in the answer."""
    return on_a_race(rng, roller, trice.last_take(roller) + rng.randint(-7, 4), card, owned=owned)
