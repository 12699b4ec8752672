"""The cubes and scores of this deck's races."""

from random import Random

from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import NoCardError
from lasttake_core.position import Score

# By the cube's value before the double.
_FOR_MONEY = {1: 70, 2: 30}
_IN_A_MATCH = {1: 55, 2: 33, 4: 12}
_LENGTHS = {5: 3, 7: 4, 9: 2, 11: 1}
_POST_CRAWFORD = 0.12
# The leader is seldom further ahead than this.
_WIDEST_LEAD = 5


def is_live(score: Score, cube: int) -> bool:
    """Whether the roller has anything to gain by doubling."""
    return score.away[0] > cube


def could_arise(score: Score, cube: int) -> bool:
    """Whether the opponent had anything to gain by the double that made the cube the roller's."""
    return cube == 1 or score.away[1] > cube // 2


def stakes_for(rng: Random, request: Request, *, live: bool = True) -> tuple[int, Score | None]:
    """Unless `live`, the cube may be dead in the roller's hands."""
    if request.scores:
        score = rng.choice(request.scores)
    else:
        score = _match_score(rng) if rng.random() < request.match_share else None
    if score is None:
        return request.cube or _weighted(rng, _FOR_MONEY), None
    asked = {request.cube: 1} if request.cube else _IN_A_MATCH
    cubes = {
        cube: weight
        for cube, weight in asked.items()
        if (request.cube or could_arise(score, cube)) and (is_live(score, cube) or not live)
    }
    if not cubes:
        raise NoCardError("The cube is dead at this score.")
    return _weighted(rng, cubes), score


def _match_score(rng: Random) -> Score:
    length = _weighted(rng, _LENGTHS)
    if rng.random() < _POST_CRAWFORD:
        # At an odd score the leader takes nearly anything, which needs less practice.
        return Score((rng.choice((2, 2, 3, 4, 4, 5)), 1), length=length)
    roller = rng.randint(2, length)
    opponent = rng.randint(max(2, roller - _WIDEST_LEAD), min(length, roller + _WIDEST_LEAD))
    return Score((roller, opponent), length=length)


def _weighted(rng: Random, weights: dict[int, int]) -> int:
    return rng.choices(list(weights), list(weights.values()))[0]
