"""Searches the fitting races for the best count that a person can work.

    python resources/generate/own_method/search.py FOLDER

A rule adds penalties to the pips, may raise the sum to a floor set by the rolls, and judges one
figure made from the two counts. The search starts from seeded random rules, and changes one part at
a time until nothing helps. Each loss is printed as a share of Isight's loss over all the races.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from solved import Races

from lasttake_core.formulas import endings, isight, pips_and_rolls

STARTS = 16
SHORT_LIMITS = (8, 10, 12)
MOST_PENALTIES = 5
# A rule has at most one penalty of each line. A penalty is what it counts, and the pips for each.
PENALTIES = (
    tuple(product(("checkers", "rolls", "extra checkers"), (1, 2))),
    tuple(product((f"beyond {free} on the 1" for free in range(3)), (1, 2))),
    tuple(product((f"beyond {free} on the 2" for free in range(4)), (1,))),
    tuple(product((f"beyond {free} on the 3" for free in range(1, 4)), (1,))),
    tuple(
        (f"{kind} from the {lowest}", 1)
        for kind, lowest in product(("empty points", "gaps", "unshared empty points"), range(1, 5))
    ),
    (("crossovers", 1), ("extra crossovers", 1)),
)
# Pips a roll, and a constant. The first is no floor at all.
FLOORS = ((0, 0), *product((6, 7, 8), range(-8, 3)))
BLENDS = {
    "the larger": np.maximum,
    "halfway up": lambda pips, floor: np.maximum(pips, (pips + floor) // 2),
}
# The figure is a share of the roller's count, rounded down, less a multiple of the lead.
FIGURES = (*product((4, 5, 6, 7), (1,)), *product((2, 3, 4), (2,)))


class Rule(NamedTuple):
    penalties: tuple
    floor: tuple
    blend: str
    figure: tuple


def features(races):
    """Whatever a penalty may count, for both sides of every race."""
    sides, points = races.sides, np.arange(1, 26)
    checkers, crossovers = sides.sum(2), sides @ ((points - 1) // 6)
    empty = sides[..., :6] == 0
    kinds = {
        "empty points": empty,
        "gaps": empty & (points[:6] < (points * (sides > 0)).max(2, keepdims=True)),
        "unshared empty points": empty & ~empty[::-1],
    }
    return {
        "pips": sides @ points,
        "checkers": checkers,
        "rolls": (checkers + 1) // 2,
        "extra checkers": np.maximum(checkers - checkers[::-1], 0),
        "crossovers": crossovers,
        "extra crossovers": np.maximum(crossovers - crossovers[::-1], 0),
        **{
            f"beyond {free} on the {point}": np.maximum(sides[..., point - 1] - free, 0)
            for point, free in product((1, 2, 3), range(4))
        },
        **{
            f"{kind} from the {lowest}": found[..., lowest - 1 :].sum(2)
            for (kind, found), lowest in product(kinds.items(), range(1, 5))
        },
    }


def figures(rule, counted):
    pips = counted["pips"] + sum(
        each * counted[what] for what, each in filter(None, rule.penalties)
    )
    roller, opponent = BLENDS[rule.blend](pips, rule.floor[0] * counted["rolls"] + rule.floor[1])
    return roller // rule.figure[0] - rule.figure[1] * (opponent - roller)


def fitted(rule, races, counted):
    """The rule's total loss with its best limits, and those: to double, to redouble and to take."""
    figure = figures(rule, counted)
    lowest = figure.min()
    double, redouble, take = (np.bincount(figure - lowest, gains) for gains in races.gains)
    gained = double.cumsum(), redouble.cumsum(), take[::-1].cumsum()[::-1]
    limits = tuple(int(each.argmax() + lowest) for each in gained)
    return races.at_stake.sum() - sum(each.max() for each in gained), limits


def neighbours(rule, most):
    """A penalty shifts the count against the floor, so the two are changed together."""
    floors = [
        floor
        for floor in FLOORS
        if abs(3 * (floor[0] - rule.floor[0]) + floor[1] - rule.floor[1]) <= 3
    ]
    for place, choices in enumerate(PENALTIES):
        for choice in (None, *choices):
            penalties = (*rule.penalties[:place], choice, *rule.penalties[place + 1 :])
            if sum(map(bool, penalties)) <= most:
                yield from (rule._replace(penalties=penalties, floor=floor) for floor in floors)
    for floor, blend, figure in product(FLOORS, BLENDS, FIGURES):
        yield Rule(rule.penalties, floor, blend, figure)


def random_rule(seed, most):
    rng = Random(seed)
    used = rng.sample(PENALTIES, most)
    return Rule(
        tuple(rng.choice(choices) if choices in used else None for choices in PENALTIES),
        *(rng.choice(choices) for choices in (FLOORS, list(BLENDS), FIGURES)),
    )


def simpler(rule):
    """The rule without each of its penalties in turn."""
    for dropped in filter(None, rule.penalties):
        yield rule._replace(penalties=tuple(None if p == dropped else p for p in rule.penalties))


def descended(races, most, rule):
    counted = features(races)

    def loss(rule):
        return fitted(rule, races, counted)[0]

    while loss(better := min(neighbours(rule, most), key=loss)) < loss(rule):
        rule = better
    return *fitted(rule, races, counted), rule


def search(pool, races, most, unit, starts=()):
    starts = (*starts, *(random_rule(seed, most) for seed in range(STARTS)))
    found = pool.map(partial(descended, races, most), starts)
    loss, limits, rule = min(found, key=lambda each: each[0])
    penalties = ", ".join(f"{each} × {what}" for what, each in filter(None, rule.penalties))
    print(f"    {most} penalties: {loss / unit:.3f}  {penalties};", *rule[1:], limits, flush=True)
    return rule


def chance_line(rule, races):
    """The whole numbers that best turn the figure into a chance: a start, and a slope."""
    figure = figures(rule, features(races))
    lines = product(range(70, 110), range(1, 6))
    return min(lines, key=lambda line: abs(line[0] - line[1] * figure - 100 * races.win).mean())


def main(folder):
    races = Races.load(folder / "fit.npy")
    by_isight = races.losses(isight.verdict)
    unit, checkers = by_isight.sum(), races.sides.sum(2).max(0)
    is_ending = np.array([pips_and_rolls.is_ending(race) for race in races.positions])
    by_throws = races[is_ending].losses(endings.two_roll_action).sum()
    print(f"{len(races):,} races")
    print(f"Endings: Isight {by_isight[is_ending].sum() / unit:.3f}, throws {by_throws / unit:.3f}")
    with ProcessPoolExecutor() as pool:
        print("One rule for all the rest")
        search(pool, races[~is_ending], MOST_PENALTIES, unit)
        for limit in SHORT_LIMITS:
            is_long = checkers > limit
            print(f"Over {limit} checkers: Isight {by_isight[is_long].sum() / unit:.3f}")
            search(pool, races[is_long], MOST_PENALTIES, unit)
            is_short = ~is_long & ~is_ending
            print(f"Up to {limit} checkers: Isight {by_isight[is_short].sum() / unit:.3f}")
            starts = ()
            for most in range(MOST_PENALTIES, 0, -1):
                rule = search(pool, races[is_short], most, unit, starts)
                starts = tuple(simpler(rule))
                print("        chance:", chance_line(rule, races[is_short]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
