"""The RB count of Andrew Ross, Art Benjamin and Michael Munson.

From "Estimating Winning Probabilities in Backgammon Races" (2007).
"""

from bisect import bisect_right
from dataclasses import replace
from itertools import pairwise
from math import floor, log10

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
# The rows to know by heart, with R to two digits. Choosing them is our own idea.
LADDER = {percent: float(f"{TABLE[percent]:.2g}") for percent in (60, 70, 75, 78, 80, 85, 90, 95)}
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
        "D = lead + 4", difference(roller, opponent), f"{opponent} − {roller} + 4", id="rb.d"
    )


def statistic(roller: int, opponent: int) -> float:
    """R. Using the size of a negative D, for a roller who is the underdog, is our extension."""
    size = abs(difference(roller, opponent))
    return (size**2 + size / 7) / (roller + opponent - 25)


def two_digits(value: float) -> str:
    """As a player says it: 0.14, 0.6, 1.0 or 12."""
    return f"{value:.1f}" if 1 <= value < 9.95 else f"{value:.2g}"


def to_two_digits(value: float) -> tuple[float, float]:
    """Cut, and rounded."""
    if not value:
        return 0, 0
    unit = 10.0 ** (floor(log10(value)) - 1)
    return floor(value / unit + 1e-9) * unit, floor(value / unit + 0.5 + 1e-9) * unit


def in_the_head(roller: int, opponent: int) -> tuple[float, ...]:
    """Each R that the lesson's way can give: two digits, with or without D ÷ 7 made whole."""
    size = abs(difference(roller, opponent))
    rough = (size**2 + round(size / 7)) / (roller + opponent - 25)
    return *to_two_digits(statistic(roller, opponent)), *to_two_digits(rough)


def statistic_steps(roller: int, opponent: int) -> Steps:
    size = abs(difference(roller, opponent))
    top, bottom = size**2 + size / 7, roller + opponent - 25
    value, found = statistic(roller, opponent), in_the_head(roller, opponent)
    return (
        difference_step(roller, opponent),
        Step(
            "D × D + D ÷ 7",
            top,
            f"{size} × {size} + {size} ÷ 7",
            tolerance=max(0.5, statistic_tolerance(top)),
            places=1,
            id="rb.numerator",
        ),
        Step("Both counts − 25", bottom, f"{roller} + {opponent} − 25", id="rb.denominator"),
        Step(
            "R",
            value,
            f"{number(top, 1)} ÷ {bottom}",
            tolerance=max(statistic_tolerance(value), *(abs(each - value) for each in found)),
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
    between = f"between {TABLE[row]:.3f} ({row}%) and {TABLE[row + 1]:.3f} ({row + 1}%)"
    return Step(
        label, favourite_chance(value), between, "%", CHANCE_TOLERANCE, places=1, id="rb.look-up"
    )


def is_on_ladder(value: float) -> bool:
    return min(LADDER.values()) <= value <= max(LADDER.values())


def rungs_around(value: float) -> tuple[int, int]:
    """The percents of the landmarks on either side of an R, or of the two nearest to it."""
    pairs = list(pairwise(LADDER))
    return next((pair for pair in pairs if value < LADDER[pair[1]]), pairs[-1])


def ladder_chance(value: float) -> float:
    """The favourite's chance, judged on a straight line between two landmarks."""
    low, high = rungs_around(value)
    return low + (high - low) * (value - LADDER[low]) / (LADDER[high] - LADDER[low])


def ladder_step(value: float, label: str = "Favourite's chance") -> Step:
    """To the nearest whole percent."""
    low, high = rungs_around(value)
    chance = ladder_chance(value)
    below, above = (f"{two_digits(LADDER[rung])} ({rung}%)" for rung in (low, high))
    tenths = round(10 * (chance - low) / (high - low))
    if 0 < tenths < 10:
        way = f"R is {tenths}/10 of the way from {below} to {above}"
    else:
        way = f"The nearest landmark is {below if tenths <= 0 else above}"
    return Step(label, round(chance), way, "%", CHANCE_TOLERANCE, id="rb.ladder")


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


def _on_counts(roller: int, opponent: int, _redouble: bool, you: Player | None) -> MethodResult:
    if roller + opponent < FEWEST_TOTAL_PIPS:
        return MethodResult(METHOD, caveats=("The two counts must add up to more than 25.",))
    value, chance = statistic(roller, opponent), roller_chance(roller, opponent)
    return MethodResult(
        METHOD,
        chance_steps(roller, opponent, you),
        {"d": difference(roller, opponent), "r": value},
        chance,
        bound_of(chance) if is_past_table(value) else "",
        caveats=too_short(roller, opponent),
    )


METHOD = Method("rb", "RB table", "the RB table", _on_counts)
