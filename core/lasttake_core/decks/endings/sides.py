"""The kinds of side that end a game. There are few enough of each to list them all."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement, product
from random import Random

from lasttake_core.backgammon.moves import HOME, ROLLS, routes
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import NoCardError
from lasttake_core.formulas import endings, epc
from lasttake_core.position import CHECKERS, Position, Side, pip_count, side_on

_FURTHEST_LONE_CHECKER = 11
# Of 1,296 pairs of throws. Seven pips, such as 5-2, fail only with 2-1 twice.
_FAILURES_IGNORED = 4


def _sides(counts: Iterable[int], highest: int = HOME) -> Iterator[Side]:
    for count in counts:
        for points in combinations_with_replacement(range(1, highest + 1), count):
            yield side_on(*points)


@cache
def two_checkers() -> tuple[Side, ...]:
    return tuple(_sides([2]))


@cache
def one_roll() -> tuple[Side, ...]:
    """Those that can be off in one roll without a double."""
    return (*two_checkers(), *_sides([1], _FURTHEST_LONE_CHECKER))


@cache
def certain() -> tuple[Side, ...]:
    """Off with any throw."""
    return tuple(side for side in one_roll() if not endings.misses(side))


@cache
def few_checkers() -> tuple[Side, ...]:
    return tuple(_sides(range(1, 5)))


@cache
def sure_in_two() -> tuple[Side, ...]:
    """They may miss with one roll, but as good as never with two."""
    candidates = (*one_roll(), *_sides((3, 4), highest=3))
    return tuple(
        side
        for side in candidates
        if endings.misses(side) and _failures_in_two(side) <= _FAILURES_IGNORED
    )


def _failures_in_two(side: Side) -> int:
    return sum(
        roll.weight * min(endings.misses(route.side) for route in routes(side, roll)[0])
        for roll in ROLLS
    )


@cache
def n_rolls(rolls: int) -> tuple[Side, ...]:
    """Sides that play just as a stack on the ace point does."""
    counts = range(2 * rolls - 1, min(2 * rolls, CHECKERS) + 1)
    return tuple(filter(_never_misses, _sides(counts, highest=3)))


@cache
def _never_misses(side: Side) -> bool:
    """Every roll can be played to save a roll, or two with a double, and so on to the end."""
    return not any(side) or all(
        any(
            epc.rolls(route.side) == max(epc.rolls(side) - len(roll.dice) // 2, 0)
            and _never_misses(route.side)
            for route in routes(side, roll)[0]
        )
        for roll in ROLLS
    )


@cache
def low_boards(rolls: int) -> tuple[Side, ...]:
    """Sides of this many rolls, if they do not miss, with most of their checkers low."""
    sides = _sides((2 * rolls - 1, 2 * rolls), highest=5)
    return tuple(side for side in sides if pip_count(side) <= 2.5 * sum(side))


def race_of(
    rng: Random,
    request: Request,
    rollers: Sequence[Side],
    opponents: Sequence[Side],
    suits: Callable[[Position], object] = lambda _: True,
) -> Position:
    """Any one of the pairs that suit."""
    allowed = (side for side in rollers if request.allows_pips(pip_count(side)))
    pairs = list(product(allowed, opponents))
    rng.shuffle(pairs)
    race = next(filter(suits, (Position(*pair) for pair in pairs)), None)
    if race is None:
        raise NoCardError("No ending is of the kind asked for.")
    return race
