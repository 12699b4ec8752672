"""Runs every benchmark, or those named, each in a process of its own. Needs a display.

xvfb-run -s "-screen 0 1366x768x24" python tests/benchmarks/run.py [NAME...]
"""

import os
import subprocess
import sys
from pathlib import Path

BENCHMARKS = (
    "startup",
    "first_card",
    "responsiveness",
    "solver_speed",
    "solver_accuracy",
    "plays",
    "self_play",
    "score_grid",
    "first_drill_card",
    "contact",
    "match_reading",
    "journal",
    "scale",
)


def main(names):
    failed = []
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    for name in names or BENCHMARKS:
        print(f"\n== {name}", flush=True)
        script = Path(__file__).with_name(f"{name}.py")
        if subprocess.call([sys.executable, script], env=environment):
            failed.append(name)
    return f"Failed, or missed a target: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
