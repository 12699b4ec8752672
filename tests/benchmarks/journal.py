"""What the rollback journal costs an answer, and what a backup does to one.

python tests/benchmarks/journal.py [FOLDER]

Give a folder on the disk to be measured. The write-ahead log stands for the journal of format 2.
"""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles

sys.path.insert(0, str(Path(__file__).parents[1]))

from lasttake_core.folder import DataFolder
from support import long_history
from support.cards import right_responses
from support.data_files import quick_sitting
from support.study import FakeClock, learner_of, open_collection

ANSWERS, STORED = 300, 100_000


def answer(collection, seed):
    """Milliseconds to mark and store one that completes a review."""
    sitting = quick_sitting(learner_of(collection), cards=1, seed=seed)
    card = sitting.waiting[0].prepare()
    started = time.perf_counter()
    sitting.answer(card, right_responses(card), 5000)
    return 1000 * (time.perf_counter() - started)


def report(name, times):
    slow = quantiles(times, n=100, method="inclusive")[-1]
    print(f"{name}: median {median(times):.1f} ms, 99th percentile {slow:.1f}, of {len(times)}")


def compare_journals(place, clock):
    with (
        closing(open_collection(place / "journal", clock)) as journal,
        closing(open_collection(place / "log", clock)) as log,
    ):
        for pragma in ("journal_mode = WAL", "synchronous = FULL"):
            learner_of(log).store._tables.db.execute(f"PRAGMA {pragma}")
        learner_of(log)._rescue = None
        pairs = []
        for seed in range(ANSWERS):
            clock.advance(hours=2)
            pairs.append((answer(journal, seed), answer(log, seed)))
    for name, times in zip(
        ("Rollback journal", "Write-ahead log"), zip(*pairs, strict=True), strict=True
    ):
        report(name, times)


def answer_during_backups(place, clock):
    folder = DataFolder.at(place / "years")
    long_history.write_history(folder, clock(), long_history.real_cards(), STORED)
    with closing(open_collection(folder.path, clock)) as collection, ThreadPoolExecutor(1) as lane:
        report(f"{STORED:,} answers stored", [answer(collection, seed) for seed in range(50)])
        times, took = [], []
        for _ in range(8):
            started = time.perf_counter()
            backup = lane.submit(collection.job(lambda own: own.renew_backup()))
            for pause in (0.05, 0.1, 0.2, 0.4):
                time.sleep(pause)
                times.append(answer(collection, 100 + len(times)))
            backup.result()
            took.append(time.perf_counter() - started)
        report("The same, during a backup", times)
        print(f"The backup, checked and pruned: median {median(took):.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=next(iter(sys.argv[1:]), None)) as scratch:
        compare_journals(Path(scratch), FakeClock())
        answer_during_backups(Path(scratch), FakeClock())
