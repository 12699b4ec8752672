"""The pricing of plays: its accuracy, and its speed beside GNU Backgammon's 2-ply choice."""

import json
import sys
import tempfile
from pathlib import Path
from statistics import fmean, median
from time import perf_counter

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.gnubg import GNUBG, run_gnubg
from support.play_accuracy import measure
from support.reference import reference_lines

TARGET_RATIO, LIMIT_MS = 3, 500
_SCRIPT = """
import time
import gnubg
TWO_PLY = {"cubeful": 1, "plies": 2, "deterministic": 1, "prune": 1, "noise": 0.0}
for xgid in XGIDS:
    gnubg.command("set xgid " + xgid)
    gnubg.command("clear cache")
    board, cube = gnubg.board(), gnubg.cubeinfo()
    start = time.perf_counter()
    gnubg.findbestmove(board, cube, TWO_PLY)
    print("MS", 1000 * (time.perf_counter() - start), flush=True)
"""


def two_ply_ms(xgids):
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "choose.py")
        script.write_text(f"XGIDS = {json.dumps(xgids)}{_SCRIPT}", "utf-8")
        setup = ["set threads 1", "set player both human", "set display off", "set confirm new off"]
        output = run_gnubg([*setup, f'load python "{script}"'])
    return [float(line[3:]) for line in output.splitlines() if line.startswith("MS ")]


def timed(line):
    started = perf_counter()
    return measure(line), 1000 * (perf_counter() - started)


def main():
    if GNUBG is None:
        return "This needs GNU Backgammon."
    lines = reference_lines("plays.jsonl")
    for warming in (lines[0], lines[-1]):
        measure(warming)
    for kind in ("ending", "bear-off", "gammon", "bear-in"):
        own = [line for line in lines if line["kind"] == kind]
        measured, ours = zip(*map(timed, own), strict=True)
        losses = [each.loss_of_best for each in measured]
        theirs = median(two_ply_ms([line["xgid"] for line in own]))
        error = fmean(error for each in measured for error in each.cost_errors)
        print(
            f"{kind:9} {len(own):3} rolls: best play loses {fmean(losses):.4f} (worst "
            f"{max(losses):.3f}), cost error {error:.4f}; "
            f"{median(ours):.1f} ms (slowest {max(ours):.0f}), GNU Backgammon {theirs:.1f} ms"
        )
    is_met = theirs >= TARGET_RATIO * median(ours) and max(ours) <= LIMIT_MS
    return 0 if is_met else "The target of speed on bear-ins is missed."


if __name__ == "__main__":
    sys.exit(main())
