"""The rules of a race: where it begins, whose turn it is, and who has won what."""

from enum import StrEnum
from random import Random
from typing import Self

from msgspec.structs import replace

from lasttake_core.backgammon.moves import Play, Roll, legal_plays, win_size
from lasttake_core.backgammon.setup import BOTTOM, TOP, Setup
from lasttake_core.errors import LastTakeError
from lasttake_core.formulas import isight
from lasttake_core.position import BAR, CHECKERS, Position, Side, Situation, Value, rearmost
from lasttake_core.sampling import game_race, position_where
from lasttake_core.solver.limits import check_solvable

_LENGTH = (60, 125)
# The two last checkers have passed each other by no more than this.
_JUST_PASSED = 5
# By Isight's figure: neither side is near a double yet.
_CLOSE = (38, 66)


class TurnPhase(StrEnum):
    # The player on roll doubles or rolls.
    CUBE = "cube"
    # The other takes, passes or beavers.
    REPLY = "reply"
    PLAY = "play"
    OVER = "over"


class RulesError(LastTakeError):
    """That cannot be done now."""


class Game(Value, frozen=True):
    setup: Setup
    # The dice follow from this and the turn alone, so nothing that a player does can change them.
    seed: int
    phase: TurnPhase
    turn: int = 0
    # Once it is over: the winner's seat, and the points won.
    winner: int | None = None
    points: int = 0

    @classmethod
    def begun(cls, setup: Setup, seed: int) -> Self:
        """With the setup's own dice or double, if it has either."""
        check_solvable(setup.situation())
        game = cls(replace(setup, doubled=False), seed, TurnPhase.PLAY)
        if setup.doubled and game.situation.may_double:
            return replace(game, phase=TurnPhase.REPLY)
        return game if setup.roll else game._at_turn_start()

    @property
    def situation(self) -> Situation:
        return self.setup.situation()

    @property
    def decider(self) -> int:
        return 1 - self.setup.on_roll if self.phase is TurnPhase.REPLY else self.setup.on_roll

    @property
    def plays(self) -> tuple[Play, ...]:
        return legal_plays(self.situation.position, self.setup.roll) if self.setup.roll else ()

    def rolled(self) -> Self:
        self._expect(TurnPhase.CUBE)
        return self._with_dice()

    def doubled(self) -> Self:
        self._expect(TurnPhase.CUBE)
        return replace(self, phase=TurnPhase.REPLY)

    def taken(self) -> Self:
        return self._accepted(2)

    def beavered(self) -> Self:
        if not self.situation.may_beaver:
            raise RulesError("A beaver is not allowed in this race.")
        return self._accepted(4)

    def _accepted(self, times: int) -> Self:
        self._expect(TurnPhase.REPLY)
        setup = replace(self.setup, cube=times * self.setup.cube, cube_seat=self.decider)
        return replace(self, setup=setup)._with_dice()

    def passed(self) -> Self:
        self._expect(TurnPhase.REPLY)
        return replace(
            self, phase=TurnPhase.OVER, winner=self.setup.on_roll, points=self.setup.cube
        )

    def played(self, side: Side) -> Self:
        """`side` is the mover's checkers after the play."""
        self._expect(TurnPhase.PLAY)
        if all(play.mover != side for play in self.plays):
            raise RulesError("That is not a legal play of this roll.")
        mover, other = self.setup.on_roll, self.situation.position.opponent
        setup = replace(
            self.setup, sides=(side, other) if mover == BOTTOM else (other, side), roll=None
        )
        if any(side):
            setup = replace(setup, on_roll=1 - mover)
            return replace(self, setup=setup, turn=self.turn + 1)._at_turn_start()
        is_single = self.situation.jacoby and setup.cube_seat is None
        points = setup.cube * (1 if is_single else win_size(other))
        return replace(self, setup=setup, phase=TurnPhase.OVER, winner=mover, points=points)

    def _at_turn_start(self) -> Self:
        return (
            replace(self, phase=TurnPhase.CUBE) if self.situation.may_double else self._with_dice()
        )

    def _with_dice(self) -> Self:
        dice = Random(f"{self.seed} {self.turn}")
        roll = Roll.of(dice.randint(1, 6), dice.randint(1, 6))
        return replace(self, setup=replace(self.setup, roll=roll), phase=TurnPhase.PLAY)

    def _expect(self, phase: TurnPhase) -> None:
        if self.phase is not phase:
            raise RulesError("That cannot be done at this point of the turn.")


def opening(rng: Random, away: tuple[int, int] | None) -> Setup:
    """`away` is the points that the player needs, and then the solver. None is for money."""
    race = position_where(rng, lambda rng: game_race(rng, _LENGTH), _is_fresh)
    setup = Setup.of(Situation(race), rng.choice((BOTTOM, TOP)))
    return setup.at_score(away) if away else setup


def _is_fresh(race: Position) -> bool:
    return (
        sum(race.roller) == sum(race.opponent) == CHECKERS
        and rearmost(race.roller) + rearmost(race.opponent) >= BAR - _JUST_PASSED
        and _CLOSE[0] <= isight.roller_chance(race) <= _CLOSE[1]
    )
