"""Times the solver and GNU Backgammon's 3-ply cubeful evaluation on the same races.

    python tests/benchmarks/solver_speed.py [--each N]

Both use one thread. GNU Backgammon's cache is cleared before each race, and the solver has none.
Exits with 1 unless the solver is three times as fast on long races and always under a second.
"""

import argparse
import os
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from lasttake_core.notation import read_position, write_xgid
from lasttake_core.position import Position, Score, Situation, side_on
from lasttake_core.solver import solve
from support.gnubg import GNUBG
from support.reference import reference_lines
from support.three_ply import three_ply

TARGET_RATIO = 3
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


def solver_ms(xgid):
    situation = read_position(xgid)
    start = time.perf_counter()
    solve(situation)
    return 1000 * (time.perf_counter() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--each", type=int, metavar="N", help="at most N races of each kind")
    each = parser.parse_args().each
    if GNUBG is None:
        raise SystemExit("This needs GNU Backgammon.")
    # Numpy reads these when the first race loads it.
    os.environ.update(OPENBLAS_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")
    kinds = defaultdict(list)
    for race in reference_lines("races.jsonl"):
        kinds[race["kind"]].append(race["xgid"])
    kinds["extreme"] = [write_xgid(situation) for situation in EXTREMES]

    print(f"First race, loading numpy and the tables: {solver_ms(kinds['long'][0]):.0f} ms\n")
    print("| Races | Count | Median, ms | Slowest, ms | GNU Backgammon median, ms | Ratio |")
    print("|---|--:|--:|--:|--:|--:|")
    ratios, slowest = {}, 0
    for kind, xgids in kinds.items():
        ours = [solver_ms(xgid) for xgid in xgids[:each]]
        theirs = median(verdict["ms"] for verdict in three_ply(xgids[:each], chances=False))
        ratios[kind], slowest = theirs / median(ours), max(slowest, *ours)
        print(
            f"| {kind} | {len(ours)} | {median(ours):.1f} | {max(ours):.0f} "
            f"| {theirs:.1f} | {ratios[kind]:.1f} |",
            flush=True,
        )
    return 0 if ratios["long"] >= TARGET_RATIO and slowest <= LIMIT_MS else 1


if __name__ == "__main__":
    sys.exit(main())
