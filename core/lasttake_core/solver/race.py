"""Sets the two sides' turns against each other, and works the cube back from the last roll."""

from collections.abc import Iterator
from itertools import cycle, tee

import numpy as np

from lasttake_core.position import Side, Situation
from lasttake_core.solver.bear_in import bear_in
from lasttake_core.solver.gammons import losses
from lasttake_core.solver.plays import Floats
from lasttake_core.solver.stakes import CUBELESS, PRESENT, Stakes, stakes_of
from lasttake_core.solver.truth import Truth
from lasttake_core.solver.turns import Turn, lumped_turns
from lasttake_core.solver.two_sided import has_every_choice, is_worth_opening, open_turns

Precision = type[np.float32] | type[np.float64]


class Course:
    """One side's way to the end. Its turns are made when first asked for, and then kept."""

    def __init__(self, side: Side) -> None:
        self.side = side
        way_in = bear_in(side)
        self.effective_pips = way_in.effective_pips
        self._turns = {True: open_turns(side), False: lumped_turns(way_in)}

    def turns(self, *, two_sided: bool) -> Iterator[Turn]:
        self._turns[two_sided], copy = tee(self._turns[two_sided])
        return copy


class Race:
    """Both sides followed to the end, which is the same work at any cube and score."""

    def __init__(self, roller: Course, opponent: Course) -> None:
        sides = roller.side, opponent.side
        self._epc = roller.effective_pips, opponent.effective_pips
        self._exact = all(map(has_every_choice, sides))
        two_sided = self._exact or all(map(is_worth_opening, sides))
        self._plies = plies = _alternate(
            roller.turns(two_sided=two_sided), opponent.turns(two_sided=two_sided)
        )

        # A side that finishes at one ply catches the other as it stands before the next.
        beaten = [0.0, *(float(turn.following[0]) for turn in plies[:-1])]
        self._lost: list[Floats] = [np.empty(0)] * len(plies)
        for player, side in enumerate(sides):
            self._lost[player::2] = losses(side, plies[player::2], beaten[player::2])
        endings = np.array(
            [beaten[ply] * turn.mass @ self._lost[ply] for ply, turn in enumerate(plies)]
        )
        self._losses, self._wins = endings[0::2].sum(axis=0), endings[1::2].sum(axis=0)

    def truth(self, situation: Situation, precision: Precision = np.float64) -> Truth:
        """At this situation's cube and score. Single precision is quicker, and good to 0.0001."""
        stakes = stakes_of(situation)
        holding = _without_doubling(self._plies, self._lost, stakes, precision)
        double = stakes.present_double
        return Truth(
            win=_tidy(min(max((1 + holding[CUBELESS]) / 2, 0), 1)),
            gammon=_tidy(self._wins[1] + self._wins[2]),
            backgammon=_tidy(self._wins[2]),
            lose_gammon=_tidy(self._losses[1] + self._losses[2]),
            lose_backgammon=_tidy(self._losses[2]),
            epc=self._epc,
            exact=self._exact,
            no_double=_tidy(holding[PRESENT]),
            double_take=_tidy(double.factor * holding[double.taken]) if double else None,
        )


def follow(situation: Situation) -> Race:
    return Race(Course(situation.position.roller), Course(situation.position.opponent))


def solve_race(situation: Situation) -> Truth:
    return follow(situation).truth(situation)


def _alternate(*sides: Iterator[Turn]) -> list[Turn]:
    """The turns in order of play, up to the first that the game is sure not to reach."""
    plies: list[Turn] = []
    players = cycle(sides)
    while len(plies) < 2 or not plies[-2].is_last:
        plies.append(next(next(players)))
    return plies


def _without_doubling(
    plies: list[Turn], lost: list[Floats], stakes: Stakes, precision: Precision
) -> list[float]:
    """The roller's equity in each state of the cube, if it is not turned before this roll."""
    wins = np.array(stakes.wins, float)
    # By state of the cube, of the player on roll, and of the other.
    equities: Floats = np.empty((wins.shape[1], len(plies[-1].mass), 0))
    for ply in reversed(range(len(plies) - 1)):
        player = ply % 2
        # As the other player sees it, whose states come first. The first column is the finish.
        after_roll = np.empty(np.add(equities.shape, (0, 0, 1)), precision)
        after_roll[:, :, 0] = wins[player] @ lost[ply + 1].T
        np.negative(equities, out=after_roll[:, :, 1:])
        equities = plies[ply].before_roll(after_roll.mT)
        if ply == 0:
            break
        # A take gives the cube away, so no double below changes a state that another reads.
        for double in stakes.doubles[player]:
            state, taken, factor = double.state, double.taken, double.factor
            doubled = np.minimum(factor * equities[taken], stakes.wins[player][state][0])
            np.maximum(equities[state], doubled, out=equities[state])
    return [float(equity) for equity in equities.ravel()]


def _tidy(value: float) -> float:
    """Without the dust of arithmetic, so that a certainty is exactly one, and zero has no sign."""
    return round(float(value), 8) + 0.0
