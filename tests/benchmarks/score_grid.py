"""The analyser's grid of 64 scores, against one solve of the same race at a score."""

import sys
from dataclasses import replace
from pathlib import Path
from statistics import median
from time import perf_counter

sys.path.insert(0, str(Path(__file__).parents[1]))

from lasttake_core.analyser.what_if import by_score
from lasttake_core.notation import read_position
from lasttake_core.position import Owner, Score
from lasttake_core.solver import solve
from support.reference import reference_lines

KINDS = ("bearoff", "short", "medium", "long", "straggler", "gammon")
RACES_A_KIND, MOST_SOLVES, ALLOWANCE = 12, 15, 0.003


def timed(work, *arguments):
    started = perf_counter()
    return work(*arguments), perf_counter() - started


def measure(situation):
    """The seconds for the grid and for a mean solve, and the largest difference between them."""
    grid, seconds = timed(by_score, situation)
    alone = {away: timed(solve, replace(situation, score=Score(away))) for away in grid}
    worst = max(
        abs(getattr(grid[away], name) - getattr(truth, name))
        for away, (truth, _) in alone.items()
        for name in ("no_double", "double_take")
    )
    return seconds, sum(taken for _, taken in alone.values()) / len(alone), worst


def main():
    every_ratio, worst = [], 0
    for kind in KINDS:
        lines = [line for line in reference_lines("races.jsonl") if line["kind"] == kind]
        races = [
            replace(read_position(line["xgid"]), cube=1, owner=Owner.CENTRE)
            for line in lines[:RACES_A_KIND]
        ]
        by_score(races[0])
        grids, solves, errors = zip(*map(measure, races), strict=True)
        ratios = [grid / one for grid, one in zip(grids, solves, strict=True)]
        print(
            f"{kind:10} grid {1000 * median(grids):4.0f} ms, "
            f"one solve {1000 * median(solves):4.1f} ms; {median(ratios):4.1f} solves "
            f"(at most {max(ratios):.1f}); difference {max(errors):.4f}"
        )
        every_ratio, worst = every_ratio + ratios, max(worst, *errors)
    print(f"All races: a median of {median(every_ratio):.1f} solves")
    missed = median(every_ratio) > MOST_SOLVES or worst > ALLOWANCE
    return f"The target of {MOST_SOLVES} solves is missed." if missed else 0


if __name__ == "__main__":
    sys.exit(main())
