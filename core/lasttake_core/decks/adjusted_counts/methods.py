"""The three counts with penalties, as the cards speak of them."""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from lasttake_core.cube import CubeVerdict, Window
from lasttake_core.formulas import isight, keith, thorp
from lasttake_core.formulas.adjusted import Penalties
from lasttake_core.position import Position, rearmost
from lasttake_core.sampling import game_race, position_where
from lasttake_core.step import Step

_FEWEST_PIPS = 15
_WIDEST_LEAD = 20
_FURTHEST_STRAGGLER = 16


class Method(Struct, frozen=True):
    name: str
    penalties: Penalties
    verdict: Callable[..., CubeVerdict]
    window: Window
    # Raises the roller's count before the two are compared. Isight has no such step.
    raised_step: Callable[[int], Step] | None = None

    @property
    def title(self) -> str:
        return f"the {self.name} count"

    def figure(self, roller: int, opponent: int) -> float:
        """What the window is applied to, from two adjusted counts."""
        if self.raised_step is None:
            return isight.chance(roller, opponent)
        return float(self.raised_step(roller).value) - opponent


KEITH = Method("Keith", keith.penalties, keith.verdict, keith.WINDOW, keith.raised_step)
ISIGHT = Method("Isight", isight.penalties, isight.verdict, isight.WINDOW)
THORP = Method("Thorp", thorp.penalties, thorp.verdict, thorp.WINDOW, thorp.raised_step)


def race_where(rng: Random, suits: Callable[[Position], object]) -> Position:
    """A real race that is worth counting: neither decided, nor down to its last rolls."""

    def worth_counting(race: Position) -> object:
        roller, opponent = race.pips
        return (
            min(roller, opponent) >= _FEWEST_PIPS
            and abs(roller - opponent) <= _WIDEST_LEAD
            and max(rearmost(race.roller), rearmost(race.opponent)) <= _FURTHEST_STRAGGLER
            and suits(race)
        )

    return position_where(rng, game_race, worth_counting)
