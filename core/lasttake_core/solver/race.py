"""Sets the two sides' turns against each other, and works the cube back from the last roll."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np

from lasttake_core.position import Situation
from lasttake_core.solver.bear_in import bear_in
from lasttake_core.solver.gammons import losses
from lasttake_core.solver.plays import Floats
from lasttake_core.solver.stakes import CUBELESS, PRESENT, Stakes, stakes_of
from lasttake_core.solver.truth import Truth
from lasttake_core.solver.turns import Turn, lumped_turns
from lasttake_core.solver.two_sided import has_every_choice, is_worth_opening, open_turns


def solve_race(situation: Situation) -> Truth:
    stakes = stakes_of(situation)
    sides = roller, opponent = situation.position.roller, situation.position.opponent
    ways_in = bear_in(roller), bear_in(opponent)
    exact = all(map(has_every_choice, sides))
    two_sided = exact or all(map(is_worth_opening, sides))
    plies = _alternate(*(map(open_turns, sides) if two_sided else map(lumped_turns, ways_in)))

    # A side that finishes at one ply catches the other as it stands before the next.
    beaten = [0.0, *(float(turn.following[0]) for turn in plies[:-1])]
    lost: list[Floats] = [np.empty(0)] * len(plies)
    for player, side in enumerate(sides):
        lost[player::2] = losses(side, plies[player::2], beaten[player::2])
    endings = np.array([beaten[ply] * turn.mass @ lost[ply] for ply, turn in enumerate(plies)])
    _, lose_gammon, lose_backgammon = endings[0::2].sum(axis=0)
    _, gammon, backgammon = endings[1::2].sum(axis=0)

    holding = _without_doubling(plies, lost, stakes)
    takes = [
        each.factor * holding[each.taken] for each in stakes.doubles[0] if each.state == PRESENT
    ]
    return Truth(
        win=_tidy(np.clip((1 + holding[CUBELESS]) / 2, 0, 1)),
        gammon=_tidy(gammon + backgammon),
        backgammon=_tidy(backgammon),
        lose_gammon=_tidy(lose_gammon + lose_backgammon),
        lose_backgammon=_tidy(lose_backgammon),
        epc=(ways_in[0].effective_pips, ways_in[1].effective_pips),
        exact=exact,
        no_double=_tidy(holding[PRESENT]),
        double_take=_tidy(takes[0]) if takes else None,
    )


def _alternate(*sides: Iterator[Turn]) -> list[Turn]:
    """The turns in order of play, up to the first that the game is sure not to reach."""
    plies: list[Turn] = []
    players = cycle(sides)
    while len(plies) < 2 or not plies[-2].is_last:
        plies.append(next(next(players)))
    return plies


def _without_doubling(plies: list[Turn], lost: list[Floats], stakes: Stakes) -> list[float]:
    """The roller's equity in each state of the cube, if it is not turned before this roll."""
    wins = np.array(stakes.wins, float)
    # For each state of the cube, a matrix: states of the player on roll by states of the other.
    equities: list[Floats] = [np.empty((len(plies[-1].mass), 0))] * wins.shape[1]
    for ply in reversed(range(len(plies) - 1)):
        player = ply % 2
        for state, finished in enumerate(wins[player] @ lost[ply + 1].T):
            after_roll = np.concatenate([finished[None], -equities[state].T])
            equities[state] = plies[ply].before_roll(after_roll)
        if ply == 0:
            break
        # A take gives the cube away, so no double below changes a state that another reads.
        for double in stakes.doubles[player]:
            state, taken, factor = double.state, double.taken, double.factor
            doubled = np.minimum(factor * equities[taken], wins[player, state, 0])
            np.maximum(equities[state], doubled, out=equities[state])
    return [matrix.item() for matrix in equities]


def _tidy(value: float) -> float:
    """Without the dust of arithmetic, so that a certainty is exactly one, and zero has no sign."""
    return round(float(value), 8) + 0.0
