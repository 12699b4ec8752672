"""What the solver knows about a race, as a plain value that needs no numpy."""

from dataclasses import dataclass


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
