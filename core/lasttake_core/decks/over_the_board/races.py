"""Draws the races of this deck from real games, favouring the close ones."""

from random import Random

from msgspec.structs import replace

from lasttake_core.analysis import offer_at
from lasttake_core.cards.card import Card, Part
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import NoCardError
from lasttake_core.cards.value import Player
from lasttake_core.cube import AS_DOUBLER, AS_TAKER, WHOLE_ACTION, CubeAction, cost
from lasttake_core.decks.high_fives.counts import count_parts, lead_card
from lasttake_core.decks.over_the_board.cards import (
    LONGEST_ENDING,
    chance_answer,
    chance_card,
    cube_card,
    view_for,
)
from lasttake_core.decks.shared.counted_race import with_cube
from lasttake_core.decks.shared.steering import cube_for, position_for, require_side, score_for
from lasttake_core.formulas import isight, take_point
from lasttake_core.position import CHECKERS, OPENING, Position, Score
from lasttake_core.sampling import game_race
from lasttake_core.solver import solve

# A boundary card's best two actions are at most this much equity apart.
CLOSE_DECISION = 0.12

# Solving is too slow to search with, so races are drawn by their Isight figure: one range for each
# action. They are wide enough to hold the races that Isight itself gets wrong.
_HOLD, _TAKE, _PASS = (56, 67), (69, 76), (77, 88)
_CLOSE_TAKE = (74, 79)
_RANGES = {
    WHOLE_ACTION: (_HOLD, _TAKE, _PASS),
    AS_DOUBLER: (_HOLD, _TAKE),
    AS_TAKER: ((66, 76), _PASS),
}
# Short endings are most of the close races in games; at their full share they would crowd the rest.
_ENDINGS_KEPT = 0.4
_GAMMON_RACES = 0.06
_LARGEST_SHIFT = 25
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
    situation = with_cube(race, request.cube or 1, score_for(rng, request))
    truth = solve(situation)
    if not 0.04 <= truth.win <= 0.96:
        raise NoCardError("The race is as good as over.")
    return chance_card(rng, situation, truth)


def decision(actions: tuple[CubeAction, ...], rng: Random, request: Request) -> Card:
    require_side(request, Player.OPPONENT if actions == AS_TAKER else Player.ROLLER)
    cube, score = _stakes(rng, request)
    if actions != AS_TAKER and request.pips is None and rng.random() < _GAMMON_RACES:
        race = position_for(rng, request, game_race, _gammon_in_reach)
    else:
        is_close_take = actions == AS_TAKER and request.boundary
        low, high = _CLOSE_TAKE if is_close_take else rng.choice(_RANGES[actions])
        shift = _window_shift(cube, score)
        race = _race(rng, request, (low + shift, high + shift))
    situation = with_cube(race, cube, score)
    truth = solve(situation)
    if request.boundary and sorted(cost(action, truth) for action in actions)[1] > CLOSE_DECISION:
        raise NoCardError("This decision is not a close one.")
    if truth.win > _AS_GOOD_AS_WON and truth.gammon < _NO_GAMMON:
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


def _stakes(rng: Random, request: Request) -> tuple[int, Score | None]:
    """A cube and a score at which the roller has something to gain by doubling."""
    cube, score = cube_for(rng, request, 0.3), score_for(rng, request)
    if not with_cube(OPENING, cube, score).may_double:
        raise NoCardError("The cube is dead at this score.")
    return cube, score


def _window_shift(cube: int, score: Score | None) -> float:
    """The points of the roller's chance by which the score moves the last take."""
    if score is None:
        return 0
    shift = take_point.FOR_MONEY - take_point.in_a_race(offer_at(score, cube))
    return max(-_LARGEST_SHIFT, min(shift, _LARGEST_SHIFT))


def _race(rng: Random, request: Request, isight_range: tuple[float, float]) -> Position:
    low, high = isight_range
    ending_allowed = rng.random() < _ENDINGS_KEPT or request.pips is not None

    def suits(race: Position) -> bool:
        if race.pips[0] <= LONGEST_ENDING and not ending_allowed:
            return False
        return low <= isight.roller_chance(race) <= high

    return position_for(rng, request, game_race, suits)


def _gammon_in_reach(race: Position) -> bool:
    """The opponent needs only a few moves fewer to get a checker off than the roller to win."""
    moves_to_save = isight.crossovers(race.opponent) + 1
    moves_to_win = isight.crossovers(race.roller) + sum(race.roller)
    return sum(race.opponent) == CHECKERS and 2 <= moves_to_win - moves_to_save <= 4
