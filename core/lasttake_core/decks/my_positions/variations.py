"""Variations of a saved race, on a chosen side of its cube decision."""

import dataclasses
from random import Random

from lasttake_core.cube import ERROR, CubeAction, best_of, cost
from lasttake_core.position import Situation
from lasttake_core.sampling import leaned, near_variation
from lasttake_core.solver import Truth, solve

_SOLVES = 12
# About what a pip is worth in a long race. In a short one it is more, so no stride is long.
_EQUITY_A_PIP = 0.08
_PIPS_A_STRIDE = 8


def varied(rng: Random, original: Situation, actions: tuple[CubeAction, ...]) -> Situation:
    """As often as not, moved until the original's best action is an error.

    `actions` run from the one that suits the roller's weakest races to that for the strongest.
    """
    truth, crosses = solve(original), rng.random() < 0.5
    situation = dataclasses.replace(original, position=near_variation(rng, original.position))
    if truth.double_take is None:
        return situation
    best = best_of(actions, truth)
    rival = _nearest_rival(actions, best, truth)
    outwards = 1 if actions.index(rival) > actions.index(best) else -1
    for _ in range(_SOLVES):
        truth = solve(situation)
        if cost(best, truth) >= ERROR if crosses else best_of(actions, truth) is best:
            break
        if crosses:
            pips = outwards * _stride(situation, cost(rival, truth))
        else:
            pips = 1 if actions.index(best) > actions.index(best_of(actions, truth)) else -1
        situation = dataclasses.replace(situation, position=leaned(rng, situation.position, pips))
    return situation


def _nearest_rival(actions: tuple[CubeAction, ...], best: CubeAction, truth: Truth) -> CubeAction:
    """Too good is never one: that takes a gammon, which a few pips will not bring."""
    place = actions.index(best)
    beside = set(actions[max(place - 1, 0) : place + 2]) - {best, CubeAction.TOO_GOOD}
    return min(sorted(beside), key=lambda action: cost(action, truth))


def _stride(situation: Situation, equity: float) -> int:
    longest = min(_PIPS_A_STRIDE, 1 + min(situation.position.pips) // 10)
    return min(1 + int(equity / _EQUITY_A_PIP), longest)
