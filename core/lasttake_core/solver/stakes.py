"""What a game is worth in each state that the cube can reach, for money or at a score.

Every value is an equity for the player who gets it, and the other player's is its negative.
Winning the present cube is 1 and losing it is −1. Player 0 is the roller and 1 the opponent.
"""

from dataclasses import replace
from functools import lru_cache

from msgspec import Struct

from lasttake_core.position import OPENING, Owner, Score, Situation
from lasttake_core.solver.match_equity import match_winning_chance

# The first state has no cube and no gammons, so its equity gives the winning chance.
CUBELESS = 0
PRESENT = 1

Wins = tuple[float, float, float]


class Double(Struct, frozen=True):
    """A double from `state`: a take leads to `factor` times the equity of state `taken`."""

    state: int
    taken: int
    factor: int


class Stakes(Struct, frozen=True):
    """For each player: what a single game, gammon and backgammon win in each state, and the
    doubles open to them. A pass pays a single game."""

    wins: tuple[list[Wins], list[Wins]]
    doubles: tuple[list[Double], list[Double]]

    @property
    def present_double(self) -> Double | None:
        """The one that the roller can make now."""
        return next((each for each in self.doubles[0] if each.state == PRESENT), None)


def stakes_of(situation: Situation) -> Stakes:
    # The checkers play no part, so all races share the stakes of a cube and score.
    return _stakes(replace(situation, position=OPENING))


@lru_cache(maxsize=1024)
def _stakes(situation: Situation) -> Stakes:
    stakes = Stakes(wins=([(1, 1, 1)], [(1, 1, 1)]), doubles=([], []))
    states = [situation]
    # The list grows as doubles lead to new states.
    for index, state in enumerate(states):
        for player, view in enumerate((state, state.swapped())):
            stakes.wins[player].append(_wins(view, situation.cube))
            if not view.may_double:
                continue
            # For money, a higher cube is the same game at twice the price.
            cube, factor = (state.cube * 2, 1) if state.score else (state.cube, 2)
            taken = replace(state, cube=cube, owner=(Owner.OPPONENT, Owner.ROLLER)[player])
            if taken not in states:
                states.append(taken)
            double = Double(PRESENT + index, PRESENT + states.index(taken), factor)
            stakes.doubles[player].append(double)
    return stakes


def _wins(view: Situation, present_cube: int) -> Wins:
    """The worth of each kind of win to the player on roll in `view`."""
    if view.score is None:
        return (1, 1, 1) if view.jacoby and view.owner is Owner.CENTRE else (1, 2, 3)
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
