"""The doubling cube: its actions, what a method advises, and what each action costs."""

from lasttake_core.cube.actions import (
    AS_DOUBLER,
    AS_TAKER,
    EVERY_ACTION,
    HALVES,
    REPLIES,
    WHOLE_ACTION,
    CubeAction,
)
from lasttake_core.cube.costs import (
    NEGLIGIBLE,
    Equities,
    accepted,
    best_action,
    best_action_label,
    best_of,
    cost,
    half_costs,
    is_beaver,
    is_too_good,
    replies,
    verdict_cost,
)
from lasttake_core.cube.grades import BLUNDER, ERROR, Grade, grade, priced
from lasttake_core.cube.verdict import CubeVerdict, Doubling, advised, follows
from lasttake_core.cube.window import Window

__all__ = [
    "AS_DOUBLER",
    "AS_TAKER",
    "BLUNDER",
    "ERROR",
    "EVERY_ACTION",
    "HALVES",
    "NEGLIGIBLE",
    "REPLIES",
    "WHOLE_ACTION",
    "CubeAction",
    "CubeVerdict",
    "Doubling",
    "Equities",
    "Grade",
    "Window",
    "accepted",
    "advised",
    "best_action",
    "best_action_label",
    "best_of",
    "cost",
    "follows",
    "grade",
    "half_costs",
    "is_beaver",
    "is_too_good",
    "priced",
    "replies",
    "verdict_cost",
]
