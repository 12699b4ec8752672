"""The RB count of Andrew Ross, Art Benjamin and Michael Munson.

From "Estimating Winning Probabilities in Backgammon Races" (2007).
"""

from bisect import bisect_right
from dataclasses import replace

from lasttake_core.formulas.method import Method, MethodResult, bound_of, too_short
from lasttake_core.formulas.working import Step, Steps, whose
from lasttake_core.position import Player
from lasttake_core.wording import number

# The R at which the favourite's chance reaches each percent.
TABLE: dict[int, float] = dict(
    enumerate(
        (
            *(0.000, 0.001, 0.006, 0.012, 0.022, 0.035, 0.050, 0.068, 0.089, 0.114),
            *(0.140, 0.171, 0.204, 0.242, 0.282, 0.326, 0.373, 0.425, 0.480, 0.539),
            *(0.603, 0.672, 0.745, 0.824, 0.908, 0.998, 1.095, 1.198, 1.308, 1.427),
            *(1.554, 1.691, 1.838, 1.997, 2.170, 2.357, 2.561, 2.784, 3.029, 3.301),
            *(3.603, 3.944, 4.331, 4.778, 5.304, 5.936, 6.724, 7.761, 9.254, 11.874),
        ),
        start=50,
    )
)
LAST_ROW = 99
LANDMARKS = (50, 60, 70, 75, 78, 80, 85, 90, 95)
# The denominator must be positive.
FEWEST_TOTAL_PIPS = 26
CHANCE_TOLERANCE = 1.0


def statistic_tolerance(value: float) -> float:
    """R is worked in the head, so 3% or 0.01 is near enough."""
    return max(0.03 * value, 0.01)


def difference(roller: int, opponent: int) -> int:
    """D: the lead, with four pips for being on roll."""
    return opponent - roller + 4


def difference_step(roller: int, opponent: int) -> Step:
    return Step(
        "D, the lead plus 4", difference(roller, opponent), f"{opponent} − {roller} + 4", id="rb.d"
    )


def statistic(roller: int, opponent: int) -> float:
    """R. Using the size of a negative D, for a roller who is the underdog, is our extension."""
    size = abs(difference(roller, opponent))
    return (size**2 + size / 7) / (roller + opponent - 25)


def statistic_steps(roller: int, opponent: int) -> Steps:
    size = abs(difference(roller, opponent))
    top, bottom = size**2 + size / 7, roller + opponent - 25
    value = statistic(roller, opponent)
    return (
        difference_step(roller, opponent),
        Step(
            "D squared, plus a seventh of D",
            top,
            f"{size**2} + {size} ÷ 7",
            tolerance=max(0.5, statistic_tolerance(top)),
            places=1,
            id="rb.numerator",
        ),
        Step("Both counts, less 25", bottom, f"{roller} + {opponent} − 25", id="rb.denominator"),
        Step(
            "R",
            value,
            f"{number(top, 1)} ÷ {bottom}",
            tolerance=statistic_tolerance(value),
            id="rb.r",
        ),
    )


def row_below(value: float) -> int:
    """The last row of the table that this R has reached."""
    return min(TABLE) + bisect_right(tuple(TABLE.values()), value) - 1


def favourite_chance(value: float) -> float:
    """The table, interpolated. Past its last row this is 99, to be read as "over 99"."""
    row = row_below(value)
    if row == LAST_ROW:
        return LAST_ROW
    return row + (value - TABLE[row]) / (TABLE[row + 1] - TABLE[row])


def is_past_table(value: float) -> bool:
    return value > TABLE[LAST_ROW]


def look_up_step(value: float, label: str = "Favourite's chance") -> Step:
    if is_past_table(value):
        return Step(
            label, "over 99%", f"R is past the last row, {TABLE[LAST_ROW]}", id="rb.look-up"
        )
    row = min(row_below(value), LAST_ROW - 1)
    between = f"{row}% at {TABLE[row]:.3f}, {row + 1}% at {TABLE[row + 1]:.3f}"
    return Step(
        label, favourite_chance(value), between, "%", CHANCE_TOLERANCE, places=1, id="rb.look-up"
    )


def roller_chance(roller: int, opponent: int) -> float:
    favourite = favourite_chance(statistic(roller, opponent))
    return favourite if difference(roller, opponent) >= 0 else 100 - favourite


def chance_steps(roller: int, opponent: int, you: Player | None = Player.ROLLER) -> Steps:
    """The whole estimate, ending in the roller's chance."""
    steps, value = statistic_steps(roller, opponent), statistic(roller, opponent)
    label = f"{whose(Player.ROLLER, you)} chance"
    if difference(roller, opponent) >= 0:
        return (*steps, replace(look_up_step(value, label), id="rb.rollers-look-up"))
    looked_up = look_up_step(value, f"{whose(Player.OPPONENT, you)} chance")
    if is_past_table(value):
        return (*steps, looked_up, Step(label, "under 1%", id="rb.underdog"))
    working = f"100 − {number(favourite_chance(value), 1)}"
    chance = roller_chance(roller, opponent)
    return (
        *steps,
        looked_up,
        Step(label, chance, working, "%", CHANCE_TOLERANCE, 1, id="rb.underdog"),
    )


def _on_counts(roller: int, opponent: int, _redouble: bool) -> MethodResult:
    if roller + opponent < FEWEST_TOTAL_PIPS:
        return MethodResult(METHOD, caveats=("The two counts must add up to more than 25.",))
    value, chance = statistic(roller, opponent), roller_chance(roller, opponent)
    return MethodResult(
        METHOD,
        chance_steps(roller, opponent, None),
        {"d": difference(roller, opponent), "r": value},
        chance,
        bound_of(chance) if is_past_table(value) else "",
        caveats=too_short(roller, opponent),
    )


METHOD = Method("rb", "RB table", "the RB table", _on_counts)
