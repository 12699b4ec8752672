"""Fresh boards from real games, and when the engine's answer is clear enough to deal one."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random

from lasttake_core import engine
from lasttake_core.backgammon.cube import AS_DOUBLER, AS_TAKER, CubeAction, best_of, cost
from lasttake_core.backgammon.moves import Roll
from lasttake_core.backgammon.truth import Truth
from lasttake_core.cards.board_view import CheckerMark
from lasttake_core.cards.request import Reach, Request
from lasttake_core.position import Owner, Player, Position, Situation, rearmost
from lasttake_core.sampling import SamplingError, with_spares_moved
from lasttake_core.sampling.holding_games import draw_holding_game

# In equity. Two engines seldom disagree about a choice that one of them finds this clear.
CLEAR = 0.06
LENGTHS = (61, 120)
_DRAWS, _VARIATIONS = 1500, 3
NONE_FOUND = "No holding game of the kind that this card needs turned up."
# With a better chance than this, a player has usually doubled.
_HAS_DOUBLED = 0.72
# Above this, playing on may really be worth more than a pass, if a gammon is possible.
_NEARLY_TOO_GOOD, _NO_GAMMON = 0.99, 0.001


def reach(*sides: Player, owned: bool = False, pips: tuple[int, int] = LENGTHS) -> Reach:
    return Reach(pips, sides, owned=owned, with_engine=True)


def variations(
    rng: Random, request: Request, group: str, suits: Callable[[Position], object] = bool
) -> Iterator[tuple[Position, Position, Roll]]:
    """Each is a board with a spare or two moved, the stored board that it came from, and its roll.

    A stored board is never given itself, so none can be learnt by sight.
    """

    def fits(position: Position) -> object:
        return request.allows_pips(position.pips[0]) and suits(position)

    for _ in range(_DRAWS):
        original, roll = draw_holding_game(rng, group)
        for _ in range(_VARIATIONS if fits(original) else 0):
            with suppress(SamplingError):
                if fits(position := with_spares_moved(rng, original)):
                    yield position, original, roll
                    break


def as_in_a_game(position: Position, request: Request) -> Situation:
    """For money, with the cube where it would be by now."""
    if request.cube:
        return Situation(position)
    win = engine.glance(Situation(position)).win
    if max(win, 1 - win) < _HAS_DOUBLED:
        return Situation(position)
    return Situation(position, 2, Owner.OPPONENT if win > 0.5 else Owner.ROLLER)


def clear_answer(
    actions: tuple[CubeAction, ...], truth: Truth, by: float = CLEAR
) -> CubeAction | None:
    """The best of these, if each of the others is plainly worse."""
    may_be_too_good = truth.no_double > _NEARLY_TOO_GOOD and truth.gammon > _NO_GAMMON
    if may_be_too_good and actions != AS_TAKER:
        return None
    # Without a gammon to play for, a double that is passed can lose nothing.
    is_cash = truth.taking_gain < 0 and actions not in (AS_DOUBLER, AS_TAKER)
    best = CubeAction.DOUBLE_PASS if is_cash else best_of(actions, truth)
    return best if all(cost(each, truth) >= by for each in actions if each != best) else None


def cube_group(action: CubeAction, *, redouble: bool) -> str:
    """Of the stored boards on which this is plainly right, and the holding rule says so."""
    return f"{action}-owned" if redouble else str(action)


def anchor_mark(position: Position, holder: Player) -> CheckerMark:
    side = position.roller if holder is Player.ROLLER else position.opponent
    return CheckerMark(holder, rearmost(side), side[rearmost(side) - 1])


def wanted_case(rng: Random, request: Request, *cases: str) -> str:
    """The one that is asked for, or else any."""
    return request.case if request.case in cases else rng.choice(cases)
