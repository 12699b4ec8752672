"""What a game is worth in each state that the cube can reach, for money or at a score.

Every value is an equity for the player who gets it, and the other player's is its negative.
Winning the present cube is 1 and losing it is −1. Player 0 is the roller and 1 the opponent.
"""

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from lasttake_core.backgammon.match_equity import match_winning_chance
from lasttake_core.position import OPENING, Owner, Score, Situation, near_limit

if TYPE_CHECKING:
    import numpy as np

    Floats = np.typing.NDArray[np.floating]

# The first state has no cube and no gammons, so its equity gives the winning chance.
CUBELESS = 0
PRESENT = 1

Wins = tuple[float, float, float]


class Double(Struct, frozen=True):
    """A double from `state`: a take leads to `factor` times the equity of state `taken`."""

    state: int
    taken: int
    factor: int
    # Where it is allowed, as a larger double that is taken.
    beaver: "Double | None" = None

    def accepted(self, equities: "Floats") -> "Floats":
        """The doubler's equity after the better of a take and a beaver. `equities` are by state."""
        taken: Floats = self.factor * equities[self.taken]
        return taken.clip(max=self.beaver.accepted(equities)) if self.beaver else taken


class Payoffs(Struct, frozen=True):
    """For each player: what a single game, gammon and backgammon win in each state, and the
    doubles open to them. A pass pays a single game."""

    wins: tuple[list[Wins], list[Wins]]
    doubles: tuple[list[Double], list[Double]]

    @property
    def present_double(self) -> Double | None:
        """The one that the roller can make now."""
        return next((each for each in self.doubles[0] if each.state == PRESENT), None)


def payoffs_of(situation: Situation, *, turned: bool = False) -> Payoffs:
    """`turned` gives the roller a double now, even with a dead cube."""
    # The checkers play no part, so all races share the payoffs of a cube and score.
    limit = near_limit(situation.cube, situation.cube_limit)
    return _payoffs(replace(situation, position=OPENING, cube_limit=limit), turned)


@lru_cache(maxsize=1024)
def _payoffs(situation: Situation, turned: bool) -> Payoffs:
    payoffs = Payoffs(wins=([(1, 1, 1)], [(1, 1, 1)]), doubles=([], []))
    states = [situation]

    def raised(index: int, player: int, times: int) -> Double:
        state = states[index]
        # For money with no limit, a higher cube is the same game at a higher price.
        is_same_game = not (state.score or state.cube_limit)
        cube, factor = (state.cube, times) if is_same_game else (state.cube * times, 1)
        taken = replace(state, cube=cube, owner=(Owner.OPPONENT, Owner.ROLLER)[player])
        if taken not in states:
            states.append(taken)
        return Double(PRESENT + index, PRESENT + states.index(taken), factor)

    # The list grows as doubles lead to new states.
    for index, state in enumerate(states):
        for player, view in enumerate((state, state.swapped())):
            payoffs.wins[player].append(_wins(view, situation.cube))
            if view.may_double or (turned and index == player == 0):
                beaver = raised(index, player, 4) if view.may_beaver else None
                double = structs.replace(raised(index, player, 2), beaver=beaver)
                payoffs.doubles[player].append(double)
    return payoffs


def _wins(view: Situation, present_cube: int) -> Wins:
    """The worth of each kind of win to the player on roll in `view`."""
    if view.score is None:
        stake = view.cube / present_cube
        is_single = view.jacoby and view.owner is Owner.CENTRE
        return (stake, stake, stake) if is_single else (stake, 2 * stake, 3 * stake)
    won = _chance_after(view.score, present_cube)
    lost = 1 - _chance_after(view.score.swapped(), present_cube)
    single, gammon, backgammon = (
        2 * (_chance_after(view.score, view.cube * times) - lost) / (won - lost) - 1
        for times in (1, 2, 3)
    )
    return single, gammon, backgammon


def _chance_after(score: Score, points: int) -> float:
    """The first player's chance in the match after winning so many points."""
    away, opponent_away = score.away
    return match_winning_chance(away - points, opponent_away, post_crawford=1 in score.away)
