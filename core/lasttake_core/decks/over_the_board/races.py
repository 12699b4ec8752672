"""Draws the races of this deck from real games, favouring the close ones."""

from contextlib import suppress
from random import Random
from statistics import NormalDist

from msgspec.structs import replace

from lasttake_core.analysis import offer_at
from lasttake_core.cards.card import Card, Part
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import NoCardError
from lasttake_core.cards.value import Player
from lasttake_core.cube import AS_TAKER, WHOLE_ACTION, CubeAction, cost
from lasttake_core.decks.high_fives.counts import count_parts, lead_card
from lasttake_core.decks.over_the_board.cards import (
    LONGEST_ENDING,
    chance_answer,
    chance_card,
    cube_card,
    view_for,
)
from lasttake_core.decks.over_the_board.stakes import stakes_for
from lasttake_core.decks.shared.counted_race import with_cube
from lasttake_core.decks.shared.steering import count_among, position_for, require_side
from lasttake_core.formulas import isight, take_point
from lasttake_core.position import CHECKERS, Position, Score
from lasttake_core.sampling import (
    ANY_LENGTH,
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
# Short endings are most of the close races in games; at their full share they would crowd the rest.
_ENDINGS_KEPT = 0.4
_GAMMON_RACES = 0.06
_LOWEST_TAKE_POINT = 1
_LARGEST_EARLY_DOUBLE = 0.15
_AS_GOOD_AS_WON, _NO_GAMMON = 0.95, 0.005


def count(rng: Random, request: Request) -> Card:
    """At a boundary, the counts are within 2 pips of each other."""

    def suits(race: Position) -> bool:
        roller, opponent = race.pips
        return min(race.pips) >= 30 and abs(roller - opponent) <= (2 if request.boundary else 30)

    card = lead_card(position_for(rng, request, game_race, suits))
    return replace(card, view=view_for(rng, Player.ROLLER))


def chance(rng: Random, request: Request) -> Card:
    """At a boundary, the race is in or near the doubling window."""
    require_side(request, Player.ROLLER)
    race = _race(rng, request, (62, 82) if request.boundary else (20, 95))
    situation = with_cube(race, *stakes_for(rng, request, live=False))
    truth = solve(situation)
    if not 0.04 <= truth.win <= 0.96:
        raise NoCardError("The race is as good as over.")
    return chance_card(rng, situation, truth)


def decision(actions: tuple[CubeAction, ...], rng: Random, request: Request) -> Card:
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
        race = _race(rng, request, (low + shift, high + shift))
    situation = with_cube(race, cube, score)
    truth = solve(situation)
    if request.boundary and sorted(cost(action, truth) for action in actions)[1] > CLOSE_DECISION:
        raise NoCardError("This decision is not a close one.")
    if truth.win > max(_AS_GOOD_AS_WON, 1 - needed / 400) and truth.gammon < _NO_GAMMON:
        raise NoCardError("Cashing or playing on, this race is won.")
    if actions == AS_TAKER and truth.doubling_gain < -_LARGEST_EARLY_DOUBLE:
        raise NoCardError("Nobody would double this.")
    return cube_card(rng, situation, truth, actions)


def whole_judgement(rng: Random, request: Request) -> Card:
    """The whole cube action, or the take if the taker's side is asked for."""
    you = request.side or Player.ROLLER
    card = decision(WHOLE_ACTION if you is Player.ROLLER else AS_TAKER, rng, request)
    assert card.situation
    assert card.truth
    estimate = Part("What is your chance of winning?", chance_answer(card.truth, you))
    return replace(card, lead_in=(*count_parts(card.situation.position, you), estimate))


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


def _race(rng: Random, request: Request, isight_range: tuple[float, float]) -> Position:
    low, high = isight_range
    ending_allowed = rng.random() < _ENDINGS_KEPT or request.pips is not None

    def suits(race: Position) -> bool:
        if race.pips[0] <= LONGEST_ENDING and not ending_allowed:
            return False
        return request.allows_pips(race.pips[0]) and low <= isight.roller_chance(race) <= high

    length = request.pips or ANY_LENGTH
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
