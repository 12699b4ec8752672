"""From a key press to the painted window, over 200 cards of every deck, and the memory after them.

Each card gets a tenth of a second's thought and its feedback as much again, far less than a
person takes, so the next cards are being solved while the keys are pressed.
"""

import os
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

from lasttake_core.study.scheduled import Study

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from PySide6.QtCore import QEvent, QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from lasttake_core.folder import DataFolder
from lasttake_core.store.records import Mode
from lasttake_core.study.tickets import review
from lasttake_desktop.app.application import application
from lasttake_desktop.app.self_test import opened_window, press, right_keys, wait_until
from lasttake_desktop.screens.study.screen import Phase

CARDS = 200
PAUSE_MS = 100


def pause():
    loop = QEventLoop()
    QTimer.singleShot(PAUSE_MS, loop.quit)
    loop.exec()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def timed_enter(window, phase):
    started = time.perf_counter()
    press(window, "\n")
    wait_until(lambda: window.page.phase is phase, "the next screen")
    QApplication.sync()
    return 1000 * (time.perf_counter() - started)


def long_sitting(context):
    """Real reviews, so that ratings are stored too, from the decks in turn."""
    rng, decks = Random(1), [d for d in context.collection.catalogue.decks.values() if d.skills]
    tickets = []
    for turn in range(CARDS):
        tickets += review(rng, rng.choice(decks[turn % len(decks)].skills), Mode.REVIEW)
    return Study(context.collection._learner, rng, tickets)


def memory_mib():
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return [int(status[name].split()[0]) / 1024 for name in ("VmRSS", "VmHWM")]


def main():
    application()
    feedback, following = [], []
    with (
        tempfile.TemporaryDirectory() as scratch,
        opened_window(DataFolder.at(Path(scratch)), seed=1) as window,
    ):
        window.start_sitting(long_sitting(window.context))
        wait_until(lambda: window.page.phase is Phase.QUESTION, "the first card")
        for _ in range(CARDS):
            pause()
            press(window, "\n".join(right_keys(window.page.card)))
            feedback.append(timed_enter(window, Phase.FEEDBACK))
            pause()
            following.append(timed_enter(window, Phase.QUESTION))
        for name, times in (("Key to feedback", feedback), ("Key to next card", following)):
            p99 = quantiles(times, n=100, method="inclusive")[-1]
            print(f"{name}: median {median(times):.0f} ms, 99th percentile {p99:.0f} ms")
        if sys.platform == "linux":
            print("Resident after {} cards: {:.0f} MiB (peak {:.0f})".format(CARDS, *memory_mib()))


if __name__ == "__main__":
    main()
