"""From a key press to the painted window, over 200 cards of every deck, and the memory after them.

    python tests/benchmarks/responsiveness.py [PYTHON SOURCE]

PYTHON has another version installed, and SOURCE is its checkout. The two then take turns on one
screen. Exits with 1 if a target is missed.
"""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median, quantiles

from lasttake_core.folder import DataFolder
from lasttake_core.store.records import Mode
from lasttake_core.study.daily import Study
from lasttake_core.study.plan import Plan
from lasttake_core.study.tickets import review
from lasttake_desktop.app.application import application
from lasttake_desktop.app.self_test import opened_window, press, right_keys, wait_until
from lasttake_desktop.screens.study.screen import Phase

# What `keys.py` takes from each version's own copy of this script.
__all__ = [
    "DataFolder",
    "Phase",
    "application",
    "long_sitting",
    "opened_window",
    "press",
    "right_keys",
    "wait_until",
]

CARDS, TURNS = 200, 20
SLOWEST_TO_MEDIAN, WINDOW_MIB, ALL_MIB = 1.6, 125, 200
HERE = Path(__file__).resolve().parent


def long_sitting(context):
    """Real reviews, so that ratings are stored too, from the decks in turn."""
    rng, decks = Random(1), [d for d in context.collection.catalogue.decks.values() if d.skills]
    tickets = []
    for turn in range(CARDS):
        tickets += review(rng, rng.choice(decks[turn % len(decks)].skills), Mode.REVIEW)
    learner = context.collection._learner
    return Study(learner, rng, Plan(learner.today, tuple(tickets), 0, 10**6, None))


def started(python, source):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    command = [python, HERE / "keys.py", source]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)


def take_turn(player):
    player.stdin.write(b"\n")
    player.stdin.flush()
    return json.loads(player.stdout.readline())


def memory_mib(pid):
    """Of the window, and of it with its children. Pages that they share are in each."""

    def resident(each):
        return (
            int(Path(f"/proc/{each}/status").read_text().partition("VmRSS:")[2].split()[0]) / 1024
        )

    children = [
        each
        for task in Path(f"/proc/{pid}/task").iterdir()
        for each in (task / "children").read_text().split()
    ]
    return resident(pid), resident(pid) + sum(map(resident, children))


def report(name, cards, memory):
    """Returns each key's median, and whether the targets of this version alone are met."""
    waits = [following for _, following, has_waited in cards if has_waited]
    keys = {
        "Key to feedback": [feedback for feedback, *_ in cards],
        "Key to a next card that is ready": [ms for _, ms, has_waited in cards if not has_waited],
    }
    print(name)
    is_met = memory[0] <= WINDOW_MIB and memory[1] <= ALL_MIB
    for key, times in keys.items():
        middle, p99 = median(times), quantiles(times, n=100, method="inclusive")[-1]
        print(f"  {key}: median {middle:.1f} ms, 99th percentile {p99:.1f} ({p99 / middle:.2f}×)")
        is_met &= p99 <= SLOWEST_TO_MEDIAN * middle
    print(f"  Cards not ready: {len(waits)}, the longest wait {max(waits, default=0):.0f} ms")
    print("  Resident: the window {:.0f} MiB, with its children {:.0f}".format(*memory))
    return [median(times) for times in keys.values()], is_met


def main(other):
    versions = {"This version": (sys.executable, HERE.parents[1])}
    if other:
        versions["The other version"] = other
    with ExitStack() as running:
        players = [running.enter_context(started(*each)) for each in versions.values()]
        cards = {player: [] for player in players}
        for player in players * TURNS:
            cards[player] += take_turn(player)
        (ours, is_met), *others = [
            report(name, cards[each], memory_mib(each.pid))
            for name, each in zip(versions, players, strict=True)
        ]
    is_slower = any(
        new > old for theirs, _ in others for new, old in zip(ours, theirs, strict=True)
    )
    return "A target is missed." if is_slower or not is_met else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
