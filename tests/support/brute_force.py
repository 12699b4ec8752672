"""A race solved from the rules alone, by trying every play of every roll.

It shares nothing with the solver but the rolls and the match equity table. Only small races finish.
"""

import math
from functools import cache

from lasttake_core.backgammon.match_equity import match_winning_chance
from lasttake_core.backgammon.moves import ROLLS, legal_plays
from lasttake_core.position import CHECKERS, Owner, Position, rearmost, side_on


@cache
def results(side):
    """For each roll, its chance and the sides that it can leave."""
    alone = Position(side, side_on(1))
    return [(roll.weight / 36, [play.mover for play in legal_plays(alone, roll)]) for roll in ROLLS]


@cache
def mean_rolls(side):
    if not any(side):
        return 0
    return 1 + sum(chance * min(map(mean_rolls, sides)) for chance, sides in results(side))


@cache
def winning_chance(roller, opponent):
    if not any(opponent):
        return 0
    return sum(
        chance * max(1 - winning_chance(opponent, side) for side in sides)
        for chance, sides in results(roller)
    )


def equities(situation):
    """No double, and double and take whether or not it is allowed; winning the cube is 1."""
    score, cube = situation.score, situation.cube
    limit = situation.cube_limit or math.inf

    @cache
    def worth(player, points):
        """What a win pays the winner: points, or match winning chance on a scale of −1 to 1."""
        if score is None:
            return points
        own, other = score.away[player], score.away[1 - player]
        return 2 * match_winning_chance(own - points, other, post_crawford=1 in score.away) - 1

    @cache
    def on_roll(player, side, other, cube, owner):
        if not any(other):
            gammonless = sum(side) < CHECKERS or (situation.jacoby and owner is None and not score)
            return -worth(1 - player, cube * (1 if gammonless else 3 if rearmost(side) > 18 else 2))
        if cube > 1 and owner is not None and not score and limit == math.inf:
            # For money with no limit, a higher cube is the same game at a higher price.
            return cube * on_roll(player, side, other, 1, owner)
        hold = rolling(player, side, other, cube, owner)
        if owner == 1 - player or (score and (score.crawford or cube >= score.away[player])):
            return hold
        if 2 * cube > limit:
            return hold
        return max(hold, min(accepted(player, side, other, cube), worth(player, cube)))

    def accepted(player, side, other, cube):
        replies = (2, 4) if situation.beavers and 4 * cube <= limit else (2,)
        return min(rolling(player, side, other, times * cube, 1 - player) for times in replies)

    def rolling(player, side, other, cube, owner):
        return sum(
            chance * max(-on_roll(1 - player, other, after, cube, owner) for after in sides)
            for chance, sides in results(side)
        )

    sides = situation.position.roller, situation.position.opponent
    owner = {Owner.CENTRE: None, Owner.ROLLER: 0, Owner.OPPONENT: 1}[situation.owner]
    won, lost = worth(0, cube), -worth(1, cube)
    return tuple(
        2 * (value - lost) / (won - lost) - 1
        for value in (rolling(0, *sides, cube, owner), accepted(0, *sides, cube))
    )
