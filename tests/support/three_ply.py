"""GNU Backgammon's 3-ply cubeful verdicts, each timed on one thread with a cleared cache.

The time is the processor's: by the clock, each call from its Python also waits for a 10 ms tick.
"""

import json
import tempfile
from pathlib import Path

from support.gnubg import run_gnubg

_SCRIPT = """
import json, time
import gnubg

THREE_PLY = {"cubeful": 1, "plies": 3, "deterministic": 1, "prune": 1, "noise": 0.0}
for xgid in XGIDS:
    gnubg.command("set xgid " + xgid)
    gnubg.command("clear cache")
    board, cube = gnubg.board(), gnubg.cubeinfo()
    start = time.process_time()
    _, no_double, double_take, *_ = gnubg.cfevaluate(board, cube, THREE_PLY)
    verdict = {"ms": 1000 * (time.process_time() - start)}
    verdict.update(no_double=no_double, double_take=double_take)
    if CHANCES:
        win, gammon, _, lose_gammon, *_ = gnubg.evaluate(board, cube, THREE_PLY)
        verdict.update(win=win, gammon=gammon, lose_gammon=lose_gammon)
    print("VERDICT", json.dumps(verdict), flush=True)
"""


def three_ply(xgids, *, chances=True):
    """For each XGID: `ms`, `no_double`, `double_take`, and the cubeless chances if asked for."""
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "evaluate.py")
        script.write_text(f"XGIDS = {list(xgids)!r}\nCHANCES = {chances}{_SCRIPT}", "utf-8")
        setup = ["set threads 1", "set player both human", "set display off", "set confirm new off"]
        output = run_gnubg([*setup, f'load python "{script}"'], timeout=60 + 5 * len(xgids))
    verdicts = [json.loads(line[8:]) for line in output.splitlines() if line.startswith("VERDICT ")]
    if len(verdicts) != len(xgids):
        raise RuntimeError(f"GNU Backgammon stopped after {len(verdicts)} races:\n{output[-500:]}")
    return verdicts
