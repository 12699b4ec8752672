"""The three counts with penalties, as the cards speak of them."""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from lasttake_core.cards.request import Request
from lasttake_core.cube import CubeVerdict, Window
from lasttake_core.decks.shared.cube_cards import MethodName
from lasttake_core.decks.shared.steering import position_for
from lasttake_core.formulas import isight, keith, thorp
from lasttake_core.formulas.adjusted import Penalty, PenaltyKind
from lasttake_core.position import Position, Side, rearmost
from lasttake_core.sampling import game_race
from lasttake_core.step import Step

_FEWEST_PIPS = 15
_WIDEST_LEAD = 20
_FURTHEST_STRAGGLER = 16


class Method(Struct, frozen=True):
    name: str
    penalties_by_kind: Callable[[Side, Side], dict[PenaltyKind, Penalty]]
    verdict: Callable[..., CubeVerdict]
    window: Window
    # Raises the roller's count before the two are compared. Isight has no such step.
    raised_step: Callable[[int], Step] | None = None

    @property
    def title(self) -> MethodName:
        return MethodName(f"{self.name} count", f"the {self.name} count")

    def penalties(self, side: Side, other: Side) -> tuple[Penalty, ...]:
        return tuple(self.penalties_by_kind(side, other).values())

    def rollers_penalties(self, race: Position) -> dict[PenaltyKind, Penalty]:
        return self.penalties_by_kind(race.roller, race.opponent)

    def figure(self, roller: int, opponent: int) -> float:
        """What the window is applied to, from two adjusted counts."""
        if self.raised_step is None:
            return isight.chance(roller, opponent)
        return float(self.raised_step(roller).value) - opponent


KEITH = Method("Keith", keith.penalties_by_kind, keith.verdict, keith.WINDOW, keith.raised_step)
ISIGHT = Method("Isight", isight.penalties_by_kind, isight.verdict, isight.WINDOW)
THORP = Method("Thorp", thorp.penalties_by_kind, thorp.verdict, thorp.WINDOW, thorp.raised_step)


def race_where(rng: Random, request: Request, suits: Callable[[Position], object]) -> Position:
    """A real race that is worth counting: neither decided, nor down to its last rolls."""

    def worth_counting(race: Position) -> object:
        roller, opponent = race.pips
        return (
            min(roller, opponent) >= _FEWEST_PIPS
            and abs(roller - opponent) <= _WIDEST_LEAD
            and max(rearmost(race.roller), rearmost(race.opponent)) <= _FURTHEST_STRAGGLER
            and suits(race)
        )

    return position_for(rng, request, game_race, worth_counting)
