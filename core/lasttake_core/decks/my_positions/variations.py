"""Variations of a saved position. A race is varied to a chosen side of its cube decision."""

import dataclasses
from random import Random

from lasttake_core.backgammon.cube import ERROR, CubeAction, accepted, best_of, cost
from lasttake_core.backgammon.moves import HOME
from lasttake_core.formulas.wastage_level import level_of
from lasttake_core.position import Position, Situation, pip_count, rearmost
from lasttake_core.sampling import SamplingError, near_variation, with_more_lead
from lasttake_core.sampling.contact import with_spares_moved
from lasttake_core.solver import Truth, solve

_TRIES = 12
# For each side: the change in its count, and the checkers that are on other points.
_MOST_PIPS, _MOST_MOVED = 3, 3
# About what a pip is worth in a long race. In a short one it is more, so no stride is long.
_EQUITY_A_PIP = 0.08
_PIPS_A_STRIDE = 3


def varied(rng: Random, original: Situation, actions: tuple[CubeAction, ...]) -> Situation:
    """As often as not, moved until the original's best action is an error, if that is near.

    `actions` run from the one that suits the roller's weakest races to that for the strongest.
    """
    if original.position.has_contact:
        return dataclasses.replace(original, position=nearby(rng, original.position))
    truth, crosses = solve(original), rng.random() < 0.5
    situation = dataclasses.replace(original, position=nearby(rng, original.position))
    if truth.double_take is None:
        return situation
    best = best_of(actions, truth)
    rival = _nearest_rival(actions, best, truth)
    outwards = 1 if actions.index(rival) > actions.index(best) else -1
    truth, found = solve(situation), original
    for _ in range(_TRIES):
        # Where every action is right, there is nothing to ask.
        if len(accepted(actions, truth)) < len(actions):
            found = situation
            if cost(best, truth) >= ERROR if crosses else best_of(actions, truth) is best:
                break
        pips = outwards * _stride(situation, cost(rival, truth)) if crosses else -outwards
        moved = with_more_lead(rng, situation.position, pips)
        if moved != original.position and is_near(moved, original.position):
            situation = dataclasses.replace(situation, position=moved)
            truth = solve(situation)
    return found


def nearby(rng: Random, original: Position) -> Position:
    if original.has_contact:
        return with_spares_moved(rng, original)
    for _ in range(_TRIES):
        if is_near(race := near_variation(rng, original), original):
            return race
    raise SamplingError("This race has no near variation.")


def is_near(race: Position, original: Position) -> bool:
    """Within a few pips, and the same kind of board."""
    sides = (race.roller, original.roller), (race.opponent, original.opponent)
    return level_of(race) is level_of(original) and all(
        abs(pip_count(side) - pip_count(was)) <= _MOST_PIPS
        and sum(side) == sum(was)
        and (rearmost(side) <= HOME) == (rearmost(was) <= HOME)
        and sum(abs(now - before) for now, before in zip(side, was, strict=True)) <= 2 * _MOST_MOVED
        for side, was in sides
    )


def _nearest_rival(actions: tuple[CubeAction, ...], best: CubeAction, truth: Truth) -> CubeAction:
    """Too good is never one: that takes a gammon, which a few pips will not bring."""
    place = actions.index(best)
    beside = set(actions[max(place - 1, 0) : place + 2]) - {best, CubeAction.TOO_GOOD}
    return min(sorted(beside), key=lambda action: cost(action, truth))


def _stride(situation: Situation, equity: float) -> int:
    longest = min(_PIPS_A_STRIDE, 1 + min(situation.position.pips) // 10)
    return min(1 + int(equity / _EQUITY_A_PIP), longest)
