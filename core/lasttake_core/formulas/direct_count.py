"""Counting point by point, which Pierre Viau advises in place of High Fives late in a game."""

from lasttake_core.backgammon.moves import HOME
from lasttake_core.formulas.working import Step
from lasttake_core.position import Side, pip_count, rearmost

FEW_CHECKERS = 6
FEW_PIPS = 40
# All home, a side this low has offsets nearly as large as its count.
FEW_CHECKERS_AT_HOME = 9
FEW_PIPS_AT_HOME = 50


def is_quicker(side: Side) -> bool:
    """Whether adding up the points is less work than High Fives."""
    if rearmost(side) > HOME:
        return sum(side) <= FEW_CHECKERS or pip_count(side) <= FEW_PIPS
    return sum(side) <= FEW_CHECKERS_AT_HOME or pip_count(side) <= FEW_PIPS_AT_HOME


def count_step(side: Side, label: str) -> Step:
    stacks = reversed([(point, count) for point, count in enumerate(side, 1) if count])
    working = " + ".join(f"{count} × {point}" for point, count in stacks)
    return Step(label, pip_count(side), working, id="direct.count")
