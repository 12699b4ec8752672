"""The pricing of plays: its accuracy, and its speed beside GNU Backgammon's 2-ply choice.

Both use one thread, and are timed by the processor.
"""

import json
import os
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import fmean, median

# Numpy reads these as it loads.
os.environ.update(OPENBLAS_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")
sys.path.insert(0, str(Path(__file__).parents[1]))

from lasttake_core.notation.paste import read_posed
from lasttake_core.solver import price_plays
from support.gnubg import GNUBG, run_gnubg
from support.play_accuracy import measure
from support.reference import reference_lines
from support.side_by_side import side_by_side

TARGET_RATIO, LIMIT_MS = 5, 250
_SCRIPT = """
import time
import gnubg
TWO_PLY = {"cubeful": 1, "plies": 2, "deterministic": 1, "prune": 1, "noise": 0.0}
for xgid in XGIDS:
    gnubg.command("set xgid " + xgid)
    gnubg.command("clear cache")
    board, cube = gnubg.board(), gnubg.cubeinfo()
    start = time.process_time()
    gnubg.findbestmove(board, cube, TWO_PLY)
    print("MS", 1000 * (time.process_time() - start), flush=True)
"""


def two_ply_ms(xgids):
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "choose.py")
        script.write_text(f"XGIDS = {json.dumps(xgids)}{_SCRIPT}", "utf-8")
        setup = ["set threads 1", "set player both human", "set display off", "set confirm new off"]
        output = run_gnubg([*setup, f'load python "{script}"'])
    return [float(line[3:]) for line in output.splitlines() if line.startswith("MS ")]


def ranking(xgid):
    return partial(price_plays, *read_posed(xgid)[:2])


def for_money(xgid):
    """The reference rolls are of one-point matches, where the cube is dead."""
    return ":".join([*xgid.split(":")[:5], "0:0:0:0:10"])


def timed(name, xgids):
    """Prints the times, and says whether they meet the target."""
    ours, theirs = side_by_side(xgids, ranking, two_ply_ms)
    ratio = median(theirs) / median(ours)
    print(
        f"{name}: {median(ours):.1f} ms (slowest {max(ours):.0f}), "
        f"GNU Backgammon {median(theirs):.2f} ms, {ratio:.2f} times as long"
    )
    return ratio >= TARGET_RATIO and max(ours) <= LIMIT_MS


def main():
    if GNUBG is None:
        return "This needs GNU Backgammon."
    lines = reference_lines("plays.jsonl")
    for kind in ("ending", "bear-off", "gammon", "bear-in"):
        own = [line for line in lines if line["kind"] == kind]
        measured = [measure(line) for line in own]
        losses = [each.loss_of_best for each in measured]
        error = fmean(error for each in measured for error in each.cost_errors)
        print(
            f"{kind}, {len(own)} rolls: best play loses {fmean(losses):.4f} "
            f"(worst {max(losses):.3f}), cost error {error:.4f}"
        )
        is_met = timed(kind, [line["xgid"] for line in own])
    timed("bear-in, for money", [for_money(line["xgid"]) for line in own])
    return 0 if is_met else "The target of speed on bear-ins is missed."


if __name__ == "__main__":
    sys.exit(main())
