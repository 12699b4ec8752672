"""What is known of a position and its plays, as plain values that need no numpy."""

from dataclasses import dataclass

from msgspec import Struct

from lasttake_core.backgammon.moves import Play
from lasttake_core.backgammon.moving import NO_PLAY, written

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
    # None with contact.
    epc: tuple[float, float] | None
    exact: bool
    no_double: float
    double_take: float | None
    # Only where a beaver is allowed: the roller's equity after a plain take, and after a beaver.
    plain_take: float | None = None
    beavered: float | None = None

    @property
    def by_engine(self) -> bool:
        """A race is the solver's. With contact there is only the engine's estimate."""
        return self.epc is None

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
    # None with contact.
    effective_pips: float | None
    equity: float
    # Against the best play of the roll.
    loss: float = 0.0

    def __str__(self) -> str:
        return written(self.play.moves, self.play.hits) or NO_PLAY

    @property
    def by_engine(self) -> bool:
        return self.effective_pips is None
