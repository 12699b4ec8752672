"""What the solver knows about a race and its plays, as plain values that need no numpy."""

from dataclasses import dataclass

from msgspec import Struct

from lasttake_core.backgammon.match_equity import check_within_table
from lasttake_core.backgammon.moves import Play
from lasttake_core.backgammon.moving import written
from lasttake_core.errors import LastTakeError
from lasttake_core.position import Situation

# A play that loses less than this is as good as the best. From the second it is an error.
PLAY_ALLOWANCE, PLAY_ERROR = 0.004, 0.01


@dataclass(frozen=True, slots=True)
class Truth:
    """The roller's chances, from 0 to 1, and cubeful equities.

    Gammons include backgammons. Winning the present cube is an equity of 1 and losing it −1.
    `double_take` is None when the roller may not double or the cube is dead. Where
    beavers are allowed, it is the equity after the better of a take and a beaver.
    """

    win: float
    gammon: float
    backgammon: float
    lose_gammon: float
    lose_backgammon: float
    epc: tuple[float, float]
    exact: bool
    no_double: float
    double_take: float | None
    # Only where a beaver is allowed: the roller's equity after a plain take, and after a beaver.
    plain_take: float | None = None
    beavered: float | None = None

    @property
    def doubling_gain(self) -> float:
        """Equity gained by doubling against the best reply; negative when holding is better."""
        return 0.0 if self.double_take is None else min(self.double_take, 1.0) - self.no_double

    @property
    def taking_gain(self) -> float:
        """Equity that the opponent saves by taking; negative when passing is better."""
        return 0.0 if self.double_take is None else 1.0 - self.double_take


class PricedPlay(Struct, frozen=True):
    """The mover's chances after it, from 0 to 1, and equity. Winning the present cube is 1."""

    play: Play
    win: float
    gammon: float
    lose_gammon: float
    lose_backgammon: float
    effective_pips: float
    equity: float
    # Against the best play of the roll.
    loss: float = 0.0

    def __str__(self) -> str:
        return written(self.play.moves)


class ContactError(LastTakeError, ValueError):
    """The position is not a race."""


def check_solvable(situation: Situation) -> None:
    if situation.position.has_contact:
        raise ContactError("The players can still hit each other, so this is not a race.")
    if situation.score:
        check_within_table(*situation.score.away)
