"""Sets the two sides' turns against each other, and works the cube back from the last roll."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import count, cycle
from threading import Lock

import numpy as np

from lasttake_core.backgammon.payoffs import CUBELESS, PRESENT, Payoffs, payoffs_of
from lasttake_core.backgammon.truth import Truth
from lasttake_core.position import Side, Situation
from lasttake_core.solver.bear_in import bear_in
from lasttake_core.solver.gammons import Peril
from lasttake_core.solver.plays import Floats, boards_of, is_home
from lasttake_core.solver.tables import HOME_POSITIONS, home_index
from lasttake_core.solver.turns import Turn, lumped_turns
from lasttake_core.solver.two_sided import has_every_choice, is_worth_opening, open_turns

Precision = type[np.float32] | type[np.float64]
# A game less likely than this to be still going on is won by the player who has just rolled.
_NEGLIGIBLE = 1e-6


class Runner:
    """One side's way to the end, from one board or from each of several.

    Its turns are made when first asked for, by any thread, and then kept. Several boards must be in
    the order of `in_order`, which is that of the first turn's states.
    """

    def __init__(self, *sides: Side, finely: bool = False) -> None:
        self.sides = sides
        self.way_in = way_in = bear_in(*sides, finely=finely)
        self.effective_pips = way_in.effective_pips
        self._to_come = {True: open_turns(sides), False: lumped_turns(way_in)}
        self._made: dict[bool, list[Turn]] = {True: [], False: []}
        self._making = Lock()

    @cached_property
    def is_worth_opening(self) -> bool:
        return is_worth_opening(self.sides)

    def turns(self, *, two_sided: bool) -> Iterator[Turn]:
        made = self._made[two_sided]
        for turn in count():
            with self._making:
                if turn == len(made):
                    made.append(next(self._to_come[two_sided]))
            yield made[turn]


@lru_cache(maxsize=4)
def runner_of(side: Side) -> Runner:
    """The last few are kept: in a game, a side stands still for three decisions."""
    return Runner(side)


def in_order(sides: Sequence[Side]) -> list[Side]:
    boards = boards_of(sides)
    places = np.where(is_home(boards), home_index(boards), HOME_POSITIONS)
    return [sides[place] for place in np.argsort(places, kind="stable")]


class Race:
    """Both sides followed to the end, which is the same work at any cube and score."""

    def __init__(self, roller: Runner, opponent: Runner) -> None:
        self._courses = courses = roller, opponent
        self._exact = all(map(has_every_choice, roller.sides + opponent.sides))
        self.is_two_sided = two_sided = self._exact or all(
            each.is_worth_opening for each in courses
        )
        turns = (each.turns(two_sided=two_sided) for each in courses)
        self._plies = plies = _alternate(*turns, negligible=0 if two_sided else _NEGLIGIBLE)

        # A side that finishes at one ply catches the other as it stands before the next.
        self._beaten = [0.0, *(float(turn.following[0]) for turn in plies[:-1])]
        self.perils = [
            Peril(course.sides, plies[player::2], self._beaten[player::2])
            for player, course in enumerate(courses)
        ]
        self._lost: list[Floats] = [np.empty(0)] * len(plies)
        for player, peril in enumerate(self.perils):
            self._lost[player::2] = peril.shares()

    def holding(self, payoffs: Payoffs, precision: Precision = np.float64) -> Floats:
        """The roller's equity if the cube is not turned now, by its state and the other's start."""
        return _without_doubling(self._plies, self._lost, payoffs, precision)

    def rolls_allowed(self) -> Floats:
        """The chance that the roller has not yet finished before each roll of the other's."""
        return np.array([turn.going_on for turn in self._plies[0::2]])

    @cached_property
    def _endings(self) -> tuple[Floats, Floats]:
        """The roller's chances of a single game, a gammon and a backgammon, lost and won."""
        by_ply = zip(self._beaten, self._plies, self._lost, strict=True)
        endings = np.array([beaten * turn.mass @ lost for beaten, turn, lost in by_ply])
        return endings[0::2].sum(axis=0), endings[1::2].sum(axis=0)

    @property
    def any_gammon(self) -> float:
        """The chance that either side wins one."""
        return float(sum(endings[1:].sum() for endings in self._endings))

    def truth(
        self, situation: Situation, precision: Precision = np.float64, *, turned: bool = False
    ) -> Truth:
        """At this situation's cube and score. Single precision is quicker, and good to 0.0001."""
        payoffs, (lost, won) = payoffs_of(situation, turned=turned), self._endings
        holding, double = self.holding(payoffs, precision)[:, 0], payoffs.present_double
        roller, opponent = (float(course.effective_pips[0]) for course in self._courses)
        beaver = double and double.beaver
        return Truth(
            win=tidy(min(max((1 + holding[CUBELESS]) / 2, 0), 1)),
            gammon=tidy(won[1] + won[2]),
            backgammon=tidy(won[2]),
            lose_gammon=tidy(lost[1] + lost[2]),
            lose_backgammon=tidy(lost[2]),
            epc=(roller, opponent),
            exact=self._exact,
            no_double=tidy(holding[PRESENT]),
            double_take=tidy(double.accepted(holding).item()) if double else None,
            plain_take=tidy(double.factor * holding[double.taken]) if double and beaver else None,
            beavered=tidy(beaver.accepted(holding).item()) if beaver else None,
        )


def follow(situation: Situation) -> Race:
    return Race(runner_of(situation.position.roller), runner_of(situation.position.opponent))


def solve_race(situation: Situation, *, turned: bool = False) -> Truth:
    return follow(situation).truth(situation, turned=turned)


def _alternate(*sides: Iterator[Turn], negligible: float) -> list[Turn]:
    """The turns in order of play, up to the first that the game is all but sure not to reach."""
    players = cycle(sides)
    plies = [next(next(players)), next(next(players))]
    while not plies[-2].is_last:
        if plies[-2].going_on * plies[-1].mass.sum() < negligible:
            plies[-2] = plies[-2].finishing()
        else:
            plies.append(next(next(players)))
    return plies


def _without_doubling(
    plies: list[Turn], lost: list[Floats], payoffs: Payoffs, precision: Precision
) -> Floats:
    wins = np.array(payoffs.wins, float)
    # By state of the cube, of the player on roll, and of the other.
    equities: Floats = np.empty((wins.shape[1], len(plies[-1].mass), 0))
    for ply in reversed(range(len(plies) - 1)):
        player = ply % 2
        # As the other player sees it, whose states come first. The first column is the finish.
        after_roll = np.empty((*equities.shape[:2], 1 + equities.shape[2]), precision)
        after_roll[:, :, 0] = wins[player] @ lost[ply + 1].T
        np.negative(equities, out=after_roll[:, :, 1:])
        equities = plies[ply].before_roll(after_roll.mT)
        if ply == 0:
            break
        # A take gives the cube away, so no double below changes a state that another reads.
        for double in payoffs.doubles[player]:
            state = double.state
            doubled = np.minimum(double.accepted(equities), payoffs.wins[player][state][0])
            np.maximum(equities[state], doubled, out=equities[state])
    return equities[:, 0]


def tidy(value: float) -> float:
    """Without the dust of arithmetic, so that a certainty is exactly one, and zero has no sign."""
    return round(float(value), 8) + 0.0
