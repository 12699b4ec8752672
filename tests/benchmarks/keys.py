"""Times keys in whichever version is installed, for `responsiveness.py`: python keys.py SOURCE.

SOURCE is that version's checkout. For each line of input it answers some cards, and prints a line
of JSON. Each card gets a tenth of a second's thought and its feedback as much again, far less than
a person takes, so the next cards are being solved while the keys are pressed.
"""

import json
import os
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

CARDS_A_TURN, PAUSE_MS = 10, 100


def play(source):
    # As at a launch, sqlite-utils must not find numpy.
    sys.modules["numpy"] = None
    import_module("lasttake_core.collection")
    del sys.modules["numpy"]
    from PySide6.QtCore import QAbstractEventDispatcher, QEvent, QEventLoop, QTimer
    from PySide6.QtWidgets import QApplication

    sys.path[0] = str(Path(source, "tests", "benchmarks"))
    own = import_module("responsiveness")

    def pause():
        loop = QEventLoop()
        QTimer.singleShot(PAUSE_MS, loop.quit)
        loop.exec()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def timed_enter(window, phase):
        """To the painted window, and whether the card had first to be waited for."""
        started = time.perf_counter()
        own.press(window, "\n")
        has_waited = window.page.phase is not phase
        while window.page.phase is not phase:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        while QAbstractEventDispatcher.instance().processEvents(
            QEventLoop.ProcessEventsFlag.AllEvents
        ):
            pass
        QApplication.sync()
        return 1000 * (time.perf_counter() - started), has_waited

    getattr(own, "app", own).application()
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
                pause()
                own.press(window, "\n".join(own.right_keys(window.page.card)))
                feedback, _ = timed_enter(window, own.Phase.FEEDBACK)
                pause()
                times.append((feedback, *timed_enter(window, own.Phase.QUESTION)))
            # Its cards must not be solved in the other version's time.
            own.wait_until(lambda: window.context.cards.is_idle, "the next cards")
            print(json.dumps(times), flush=True)


if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    play(sys.argv[1])
