"""Races for cards. Each draw keeps to the request, so that few cards are drawn again."""

from collections.abc import Callable, Iterable
from random import Random

from msgspec.structs import replace

from lasttake_core.cards.card import Card, Claim, Given
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import NoCardError
from lasttake_core.formulas import ross_benjamin, rules_20_10, trice
from lasttake_core.position import Owner, Player, Position, Score, Situation
from lasttake_core.sampling import ANY_LENGTH, Length, position_where, race_with_counts

SHORTEST_LONG_RACE = trice.LONGEST_SHORT_RACE + 1
# The roller's usual counts in one.
LONG_RACES = (SHORTEST_LONG_RACE, 125)


def count_among(rng: Random, request: Request, counts: Iterable[int]) -> int:
    """One of these counts for the roller."""
    allowed = list(filter(request.allows_pips, counts))
    if not allowed:
        raise NoCardError("None of these counts is of the length asked for.")
    return rng.choice(allowed)


def cube_for(rng: Random, request: Request, owned_share: float) -> int:
    """The cube before the double. Unless one is asked for, this share of cards has a 2-cube."""
    return request.cube or (2 if rng.random() < owned_share else 1)


def owned_cube(request: Request) -> int:
    """The cube before a redouble: a 2-cube, unless a higher one is asked for."""
    return max(request.cube or 2, 2)


def require_side(request: Request, you: Player) -> None:
    """For a maker that solves: it is spared that work on a card that could never fit."""
    if request.side not in (None, you):
        raise NoCardError("The skill is not asked from that side.")


def position_for(
    rng: Random,
    request: Request,
    source: Callable[[Random, Length], Position],
    suits: Callable[[Position], object],
) -> Position:
    """The first position from `source` that is of the length asked for, and suits."""

    def fits(position: Position) -> object:
        return (request.pips is None or request.allows_pips(position.pips[0])) and suits(position)

    return position_where(rng, lambda rng: source(rng, request.pips or ANY_LENGTH), fits)


def long_count(rng: Random, request: Request, *, plus: int = 0) -> int:
    """A roller's count in a long race, raised by `plus`. The commoner lengths come more often."""
    if request.pips:
        lengths = range(SHORTEST_LONG_RACE + plus, trice.LONGEST_VOUCHED_RACE + 1)
        return count_among(rng, request, lengths)
    if rng.random() < 0.12:
        return plus + round(rng.triangular(100, trice.LONGEST_VOUCHED_RACE, 100))
    return plus + round(rng.triangular(SHORTEST_LONG_RACE, 104, 72))


def plain_count(rng: Random, request: Request, *, plus: int = 0) -> int:
    """A long count, raised by `plus`, that does not end in 9: the 9 Rule may not be known yet."""
    count = long_count(rng, request, plus=plus)
    if count % 10 == 9:
        raise NoCardError("The 9 Rule is a skill of its own.")
    return count


def with_cube(position: Position, cube: int = 1, score: Score | None = None) -> Situation:
    """Above 1, the roller owns the cube."""
    return Situation(position, cube, Owner.CENTRE if cube == 1 else Owner.ROLLER, score)


def money_race(rng: Random, roller: int, opponent: int, cube: int = 1) -> Situation:
    """A low-wastage race with exactly these counts."""
    return with_cube(race_with_counts(rng, roller, opponent), cube)


def counts_given(roller: int, opponent: int, you: Player = Player.ROLLER) -> tuple[Given, ...]:
    if you is Player.ROLLER:
        return Given("You, on roll", str(roller)), Given("Opponent", str(opponent))
    return Given("Opponent, on roll", str(roller)), Given("You", str(opponent))


def claim(roller: int, opponent: int, *, owned: bool = False, in_the_head: bool = False) -> Claim:
    """The chance by the Rules of 20 and 10, or the RB table's with the Trice rule's action."""
    if in_the_head and rules_20_10.applies(roller, opponent):
        estimate = rules_20_10.estimate(roller, opponent)
        chance = None if estimate.bound else estimate.roller_chance
        return Claim(chance, rules_20_10.METHOD.id)
    verdict = trice.verdict(roller, opponent, redouble=owned)
    chance = round(ross_benjamin.roller_chance(roller, opponent), 2)
    return Claim(chance, ross_benjamin.METHOD.id, verdict)


def on_a_race(
    rng: Random,
    roller: int,
    opponent: int,
    card: Card,
    *,
    cube: int = 1,
    in_the_head: bool = False,
) -> Card:
    """The card with a board of these counts, and the claim that goes with them."""
    return replace(
        card,
        situation=money_race(rng, roller, opponent, cube),
        givens=counts_given(roller, opponent),
        claim=claim(roller, opponent, owned=cube > 1, in_the_head=in_the_head),
    )
