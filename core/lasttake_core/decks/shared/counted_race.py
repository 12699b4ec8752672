"""What the decks that start from known pip counts have in common."""

from random import Random

from msgspec.structs import replace

from lasttake_core.cards.card import Card, Claim, Given
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import NoCardError
from lasttake_core.cards.value import Player
from lasttake_core.decks.shared.steering import count_among
from lasttake_core.formulas import ross_benjamin, rules_20_10, trice
from lasttake_core.position import Owner, Position, Score, Situation
from lasttake_core.sampling import race_with_counts

SHORTEST_LONG_RACE = trice.LONGEST_SHORT_RACE + 1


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
        return Claim(chance, "Rules of 20 and 10")
    verdict = trice.verdict(roller, opponent, redouble=owned)
    chance = round(ross_benjamin.roller_chance(roller, opponent), 2)
    return Claim(chance, "RB table", verdict, "Trice rule")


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
