"""The traditional 8-9-12 rule: the lead as a percentage of the roller's count."""

from lasttake_core.cube import CubeVerdict, Window
from lasttake_core.formulas.rules_20_10 import lead_step
from lasttake_core.step import Step, Steps
from lasttake_core.text.numbers import number

WINDOW = Window(double=8, redouble=9, take=12, unit="%")
TOLERANCE = 0.5


def percentage_steps(roller: int, opponent: int) -> Steps:
    lead = opponent - roller
    working = f"100 × {number(lead)} ÷ {roller}"
    label = "Lead, in percent of the roller's count"
    # Two places, or 7.95 would read as the 8 that it has not reached.
    return lead_step(roller, opponent), Step(
        label, 100 * lead / roller, working, "", TOLERANCE, 2, id="8-9-12.percent"
    )


def verdict(roller: int, opponent: int, *, redouble: bool = False) -> CubeVerdict:
    return WINDOW.verdict(percentage_steps(roller, opponent), redouble=redouble)
