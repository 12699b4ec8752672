"""Times the solver and GNU Backgammon's 3-ply cubeful evaluation on the same races.

    python tests/benchmarks/solver_speed.py [--each N]

Both use one thread, and are timed by the processor with their caches cleared.
Exits with 1 unless the solver is twelve times as fast on long races and always under a second.
"""

import argparse
import os
import sys
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import median

# Numpy reads these as it loads.
os.environ.update(OPENBLAS_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from lasttake_core.notation import read_position, write_xgid
from lasttake_core.position import Position, Score, Situation, side_on
from lasttake_core.solver import solve
from support.gnubg import GNUBG
from support.reference import reference_lines
from support.side_by_side import milliseconds, side_by_side
from support.three_ply import three_ply

TARGET_RATIO = 12
LIMIT_MS = 1000
# The most work that each part of the solver can be given, at the score with the most cube states.
EXTREMES = [
    Situation(Position(side_on(*roller), side_on(*opponent)), score=Score((25, 25)))
    for roller, opponent in (
        ([6] * 6, [6] * 6),
        ([12] * 15, [12] * 15),
        ([18] * 15, [6] * 15),
        ([23] * 15, [1] * 15),
        (range(9, 24), [1] * 15),
    )
]


def solving(xgid):
    return partial(solve, read_position(xgid))


def three_ply_ms(xgids):
    return [verdict["ms"] for verdict in three_ply(xgids, chances=False)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--each", type=int, metavar="N", help="at most N races of each kind")
    each = parser.parse_args().each
    if GNUBG is None:
        raise SystemExit("This needs GNU Backgammon.")
    kinds = defaultdict(list)
    for race in reference_lines("races.jsonl"):
        kinds[race["kind"]].append(race["xgid"])
    kinds["extreme"] = [write_xgid(situation) for situation in EXTREMES]

    print(f"First race, loading the tables: {milliseconds(solving(kinds['long'][0])):.0f} ms\n")
    print("| Races | Count | Median, ms | Slowest, ms | GNU Backgammon median, ms | Ratio |")
    print("|---|--:|--:|--:|--:|--:|")
    ratios, slowest = {}, 0
    for kind, xgids in kinds.items():
        ours, their_times = side_by_side(xgids[:each], solving, three_ply_ms)
        theirs = median(their_times)
        ratios[kind], slowest = theirs / median(ours), max(slowest, *ours)
        print(
            f"| {kind} | {len(ours)} | {median(ours):.1f} | {max(ours):.0f} "
            f"| {theirs:.2f} | {ratios[kind]:.2f} |",
            flush=True,
        )
    return 0 if ratios["long"] >= TARGET_RATIO and slowest <= LIMIT_MS else 1


if __name__ == "__main__":
    sys.exit(main())
