"""Danny Kleinman's count (1980), the forerunner of the RB count."""

import math

from lasttake_core.formulas.method import Method, MethodResult, too_short
from lasttake_core.formulas.ross_benjamin import (
    CHANCE_TOLERANCE,
    difference,
    difference_step,
    statistic_tolerance,
)
from lasttake_core.formulas.working import Step, Steps, whose
from lasttake_core.position import Player
from lasttake_core.wording import number

LANDMARKS = (0.5, 0.7, 1.0, 1.2, 1.4, 2.0)
# The denominator must be positive.
FEWEST_TOTAL_PIPS = 5


def statistic(roller: int, opponent: int) -> float:
    return difference(roller, opponent) ** 2 / (roller + opponent - 4)


def favourite_chance(value: float) -> float:
    """Φ(√(K/2)), in percent."""
    return 50 * (1 + math.erf(math.sqrt(value) / 2))


def roller_chance(roller: int, opponent: int) -> float:
    favourite = favourite_chance(statistic(roller, opponent))
    return favourite if difference(roller, opponent) >= 0 else 100 - favourite


def chance_steps(roller: int, opponent: int, you: Player | None = Player.ROLLER) -> Steps:
    lead, bottom = difference(roller, opponent), roller + opponent - 4
    value = statistic(roller, opponent)
    working = f"the chance for K = {number(value, 2)}"
    if lead < 0:
        working = f"100 − {working}"
    return (
        difference_step(roller, opponent),
        Step("Both counts − 4", bottom, f"{roller} + {opponent} − 4", id="kleinman.denominator"),
        Step(
            "K",
            value,
            f"{lead**2} ÷ {bottom}",
            tolerance=statistic_tolerance(value),
            places=2,
            id="kleinman.k",
        ),
        Step(
            f"{whose(Player.ROLLER, you)} chance",
            roller_chance(roller, opponent),
            working,
            "%",
            CHANCE_TOLERANCE,
            1,
            id="kleinman.chance",
        ),
    )


def _on_counts(roller: int, opponent: int, _redouble: bool, you: Player | None) -> MethodResult:
    if roller + opponent < FEWEST_TOTAL_PIPS:
        return MethodResult(METHOD, caveats=("The two counts must add up to more than 4.",))
    return MethodResult(
        METHOD,
        chance_steps(roller, opponent, you),
        {"k": statistic(roller, opponent)},
        roller_chance(roller, opponent),
        caveats=too_short(roller, opponent),
    )


METHOD = Method("kleinman", "Kleinman", "the Kleinman count", _on_counts)
