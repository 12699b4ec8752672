"""A rule of thumb as one value, and what it makes of a race."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from lasttake_core.backgammon.cube import AS_TAKER
from lasttake_core.formulas.verdict import CubeVerdict, advised
from lasttake_core.formulas.working import Steps
from lasttake_core.position import Player, Situation
from lasttake_core.wording import number, with_bound


class Method(Struct, frozen=True):
    """Its module in `formulas` holds it as `METHOD`.

    Its working speaks to the side that it is given, or with None of "the roller".
    """

    # Its key in JSON.
    id: str
    title: str
    # As a question names it.
    name: str
    # From the two pip counts, and whether it is a redouble. Only a rule that goes by pips has it.
    on_counts: "Callable[[int, int, bool, Player | None], MethodResult] | None" = None
    # For a method that looks at the board. It gives None where it has nothing to say.
    on_board: "Callable[[Situation, Player | None], MethodResult | None] | None" = None


class MethodResult(Struct, frozen=True):
    """It has no steps where the method cannot be worked at all."""

    method: Method
    steps: Steps = ()
    # The method's own numbers by name, such as "last_take".
    figures: Mapping[str, float] = {}
    # In percent. `bound` is "under" or "over" where the method gives only a limit.
    roller_chance: float | None = None
    bound: str = ""
    cube: CubeVerdict | None = None
    # The result of a method that gives neither a chance nor a cube action.
    finding: str = ""
    # A sentence for each way in which the race is outside the method's range.
    caveats: tuple[str, ...] = ()

    def chance_for(self, player: Player) -> str:
        chance, bound = self.roller_chance, self.bound
        if chance is None:
            return ""
        if player is Player.OPPONENT:
            chance, bound = 100 - chance, {"under": "over", "over": "under"}.get(bound, "")
        return with_bound(f"{number(chance, 1)}%", bound)

    def advice_for(self, player: Player) -> str:
        if self.cube and player is Player.OPPONENT:
            return advised(AS_TAKER, self.cube)[0].label()
        return str(self.cube or "")

    @property
    def summary(self) -> str:
        parts = (self.finding, self.chance_for(Player.ROLLER), self.advice_for(Player.ROLLER))
        return "; ".join(filter(None, parts)) or "Does not apply"


# Below this, rolls matter more than pips.
SHORTEST_PIP_RACE = 20


def figures_of(steps: Steps, *names: str) -> dict[str, float]:
    return {name: float(step.value) for name, step in zip(names, steps, strict=False)}


def bound_of(roller_chance: float) -> str:
    return "over" if roller_chance > 50 else "under"


def too_short(roller: int, opponent: int) -> tuple[str, ...]:
    if min(roller, opponent) >= SHORTEST_PIP_RACE:
        return ()
    return (f"Under {SHORTEST_PIP_RACE} pips, rolls matter more than pips.",)
