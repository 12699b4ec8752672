"""Draws the races, cubes and scores of this deck, favouring close decisions."""

from contextlib import suppress
from random import Random
from statistics import NormalDist

from msgspec.structs import replace

from lasttake_core.backgammon.cube import AS_TAKER, CubeAction, cost
from lasttake_core.cards.card import Card
from lasttake_core.cards.request import Request, could_arise, is_live
from lasttake_core.cards.skill import NoCardError
from lasttake_core.decks.evenly import length_bands
from lasttake_core.decks.over_the_board.cards import cube_card
from lasttake_core.decks.shared.races import count_among, position_for, require_side, with_cube
from lasttake_core.formulas import isight, take_point
from lasttake_core.formulas.take_point import offer_at
from lasttake_core.position import CHECKERS, Player, Position, Score
from lasttake_core.sampling import (
    SamplingError,
    game_race,
    position_where,
    race_with_counts,
)
from lasttake_core.solver import solve

LENGTHS = (4, 125)
# A boundary card's best two actions are at most this much equity apart.
CLOSE_DECISION = 0.12

# Solving is too slow to search with, so races are drawn by their Isight figure: one range for each
# action. They are wide enough to hold the races that Isight itself gets wrong.
_HOLD, _TAKE, _PASS = (56, 67), (69, 76), (77, 88)
_CLOSE_TAKE = (74, 79)
_RANGES = {
    CubeAction.NO_DOUBLE: _HOLD,
    CubeAction.DOUBLE: _TAKE,
    CubeAction.TAKE: (66, 76),
    CubeAction.PASS: _PASS,
    CubeAction.NO_DOUBLE_TAKE: _HOLD,
    CubeAction.DOUBLE_TAKE: _TAKE,
    CubeAction.DOUBLE_PASS: _PASS,
}
# Isight's figure is a straight line, and moves by this much for a standard deviation of the race.
_ISIGHT_A_DEVIATION = 34
_NORMAL = NormalDist()
# After this many races from games, one is built to order. Few games have one longer than this.
_DRAWS, _LONGEST_USUAL = 800, 100
_GAMMON_RACES = 0.06
_LOWEST_TAKE_POINT = 1
_LARGEST_EARLY_DOUBLE = 0.15
_AS_GOOD_AS_WON, _NO_GAMMON = 0.95, 0.005
# By the cube's value before the double.
_FOR_MONEY = {1: 70, 2: 30}
_IN_A_MATCH = {1: 55, 2: 33, 4: 12}
_LENGTHS = {5: 3, 7: 4, 9: 2, 11: 1}
_POST_CRAWFORD = 0.12
# The leader is seldom further ahead than this.
_WIDEST_LEAD = 5


def decision_on(actions: tuple[CubeAction, ...], rng: Random, request: Request) -> Card:
    require_side(request, Player.OPPONENT if actions == AS_TAKER else Player.ROLLER)
    cube, score = stakes_for(rng, request)
    needed = _take_point(cube, score)
    if actions != AS_TAKER and _wants_gammon(rng, request):
        race = position_for(rng, request, game_race, _gammon_in_reach)
    else:
        is_close_take = actions == AS_TAKER and request.boundary
        wanted = CubeAction(request.case) if request.case in actions else rng.choice(actions)
        low, high = _CLOSE_TAKE if is_close_take else _RANGES[wanted]
        shift = _window_shift(needed)
        race = race_near(rng, request, (low + shift, high + shift))
    situation = with_cube(race, cube, score)
    truth = solve(situation)
    if request.boundary and sorted(cost(action, truth) for action in actions)[1] > CLOSE_DECISION:
        raise NoCardError("This decision is not a close one.")
    if truth.win > max(_AS_GOOD_AS_WON, 1 - needed / 400) and truth.gammon < _NO_GAMMON:
        raise NoCardError("Cashing or playing on, this race is won.")
    if actions == AS_TAKER and truth.doubling_gain < -_LARGEST_EARLY_DOUBLE:
        raise NoCardError("Nobody would double this.")
    return cube_card(rng, situation, truth, actions)


def _wants_gammon(rng: Random, request: Request) -> bool:
    is_free = request.pips is None and not request.case
    return request.case == CubeAction.TOO_GOOD or (is_free and rng.random() < _GAMMON_RACES)


def _take_point(cube: int, score: Score | None) -> float:
    return take_point.in_a_race(offer_at(score, cube)) if score else take_point.FOR_MONEY


def _window_shift(needed: float) -> float:
    """How far this take point moves Isight's figure for the last take."""
    usable = max(_LOWEST_TAKE_POINT, min(needed, 100 - _LOWEST_TAKE_POINT))
    deviations = _NORMAL.inv_cdf(take_point.FOR_MONEY / 100) - _NORMAL.inv_cdf(usable / 100)
    return _ISIGHT_A_DEVIATION * deviations


def race_near(rng: Random, request: Request, isight_range: tuple[float, float]) -> Position:
    low, high = isight_range
    # Most close races in games are short, and at their full share would crowd out the rest.
    length = request.pips or rng.choice(length_bands(LENGTHS))
    request = replace(request, pips=length)

    def suits(race: Position) -> bool:
        return request.allows_pips(race.pips[0]) and low <= isight.roller_chance(race) <= high

    if length[0] <= _LONGEST_USUAL:
        with suppress(SamplingError):
            return position_where(rng, lambda rng: game_race(rng, length), suits, _DRAWS)
    # Games seldom give a very long race that is close, or a rout in a short one.
    roller = count_among(rng, request, range(LENGTHS[0], LENGTHS[1] + 1))
    lead = (rng.uniform(low, high) - 80 + roller / 3) / 2
    return race_with_counts(rng, roller, max(roller + round(lead), 1))


def _gammon_in_reach(race: Position) -> bool:
    """The opponent needs only a few moves fewer to get a checker off than the roller to win."""
    moves_to_save = isight.crossovers(race.opponent) + 1
    moves_to_win = isight.crossovers(race.roller) + sum(race.roller)
    return sum(race.opponent) == CHECKERS and 2 <= moves_to_win - moves_to_save <= 4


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
