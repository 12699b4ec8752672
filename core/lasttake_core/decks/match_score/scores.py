"""The scores that the deck teaches, their doubling windows, and races played at them."""

import json
from collections.abc import Callable
from functools import cache
from itertools import product
from random import Random

from msgspec import Struct

from lasttake_core.analysis import offer_at
from lasttake_core.cards.card import Given
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.request import ANY, Request
from lasttake_core.cards.skill import NoCardError
from lasttake_core.decks.shared.counted_race import long_count, with_cube
from lasttake_core.formulas import ross_benjamin, take_point
from lasttake_core.position import Score, Situation
from lasttake_core.sampling import race_with_counts
from lasttake_resources import resource

# The points that the doubler needs, then the taker.
Away = tuple[int, int]

COMMON_AWAY = range(2, 6)
LONGEST_MATCH = 7
COMMON_SCORES: tuple[Away, ...] = tuple(product(COMMON_AWAY, COMMON_AWAY))
ALL_SCORES: tuple[Away, ...] = tuple(
    product(range(2, LONGEST_MATCH + 1), range(2, LONGEST_MATCH + 1))
)
_LONGEST_RACE = 105


class MatchWindow(Struct, frozen=True):
    """The taker's chance, in percent, at the first double and at the last take."""

    double: float
    last_take: float


@cache
def windows() -> dict[Away, MatchWindow]:
    """By the solver, for the common scores. Written by resources/generate/match_windows.py."""
    rows = json.loads(resource("tables", "match_windows.json").read_text(encoding="utf-8"))
    return {
        (row["doubler"], row["taker"]): MatchWindow(row["double"], row["last_take"]) for row in rows
    }


def race_take_point(away: Away) -> float:
    """The solver's figure at a common score, and the rule of thumb's at any other."""
    if away in windows():
        return windows()[away].last_take
    return round(take_point.in_a_race(offer_at(Score(away))), 1)


def fact_id(away: Away) -> str:
    """The skill of knowing the take point at this common score."""
    return f"match-score.take-{away[1]}-v-{away[0]}"


def allowed(request: Request, among: tuple[Away, ...]) -> list[Away]:
    found = [away for away in among if request.allows_score(Score(away))]
    if not found:
        raise NoCardError("The skill is not taught at the score asked for.")
    return found


def race_at(
    rng: Random, away: Away, taker_chance: float, cube: int = 1, request: Request = ANY
) -> Situation:
    """A long low-wastage race at this score, in which the taker has about this chance."""
    roller = long_count(rng, request)
    if request.pips is None:
        roller = min(roller + 4, _LONGEST_RACE)
    opponent = min(
        range(roller - 4, roller + 30),
        key=lambda pips: abs(100 - ross_benjamin.roller_chance(roller, pips) - taker_chance),
    )
    length = rng.choice([length for length in (5, 7, 9) if length >= max(away)])
    return with_cube(race_with_counts(rng, roller, opponent), cube, Score(away, length=length))


def needs_given(away: Away) -> tuple[Given, ...]:
    return Given("You", f"{away[1]}-away"), Given("Opponent", f"{away[0]}-away")


def table(cell: Callable[[Away], str], title: str, marked: Away | None, *, taker_is: str) -> Table:
    """A row for each common score of the taker's, and a column for each of the doubler's."""
    span = COMMON_AWAY
    rows = tuple((f"{taker}-away", *(cell((doubler, taker)) for doubler in span)) for taker in span)
    highlights = ((span.index(marked[1]), span.index(marked[0]) + 1),) if marked else ()
    return Table((taker_is, *(f"v {doubler}" for doubler in span)), rows, title, highlights)
