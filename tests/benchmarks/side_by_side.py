"""Key to feedback in this version and in another, which take turns on one screen.

    python tests/benchmarks/side_by_side.py PYTHON SOURCE

PYTHON has the other version installed, and SOURCE is its checkout. Each version is worked by its
own `responsiveness.py`. Exits with 1 if the target is missed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from statistics import median

TURNS, CARDS_A_TURN = 20, 10
TARGET = 0.6
_PLAY = "import sys, side_by_side; side_by_side.play(sys.argv[1])"


def play(benchmarks):
    """In a version's own process: for each line of input, a line of times."""
    sys.path.insert(0, benchmarks)
    own = import_module("responsiveness")
    own.app.application()
    with (
        tempfile.TemporaryDirectory() as scratch,
        own.opened_window(own.DataFolder.at(Path(scratch)), seed=1) as window,
    ):
        window.start_sitting(own.long_sitting(window.context))
        own.wait_until(lambda: window.page.phase is own.Phase.QUESTION, "the first card")
        for _ in sys.stdin:
            window.raise_()
            window.activateWindow()
            times = []
            for _ in range(CARDS_A_TURN):
                own.pause()
                own.press(window, "\n".join(own.right_keys(window.page.card)))
                times.append(own.timed_enter(window, own.Phase.FEEDBACK))
                own.pause()
                own.timed_enter(window, own.Phase.QUESTION)
            # Its cards must not be solved in the other's time.
            own.wait_until(lambda: window.context.cards.is_idle, "the next cards")
            print(*times, flush=True)


def started(python, source, environment):
    return subprocess.Popen(
        [python, "-c", _PLAY, source / "tests" / "benchmarks"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        cwd=Path(__file__).parent,
        env=environment,
    )


def take_turn(player):
    print(file=player.stdin, flush=True)
    if line := player.stdout.readline():
        return [float(ms) for ms in line.split()]
    raise SystemExit(f"{player.args[0]} has stopped.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("python", type=Path, help="of an environment that has the other version")
    parser.add_argument("source", type=Path, help="the other version's checkout")
    other = parser.parse_args()
    installed_only = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    with ExitStack() as running:
        players = [
            running.enter_context(started(*version))
            for version in (
                (sys.executable, Path(__file__).resolve().parents[2], os.environ),
                (other.python.absolute(), other.source.resolve(), installed_only),
            )
        ]
        times = {player: [] for player in players}
        for player in players * TURNS:
            times[player] += take_turn(player)
    ours, theirs = map(median, times.values())
    print(f"Key to feedback: median {ours:.1f} ms against {theirs:.1f} ms ({ours / theirs:.2f}×)")
    return f"The target of {TARGET}× is missed." if ours > TARGET * theirs else 0


if __name__ == "__main__":
    sys.exit(main())
