"""From Start to the painted first card or lesson, two seconds after a fresh launch.

Exits with 1 if the target is missed.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median

from PySide6.QtCore import QAbstractEventDispatcher, QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from lasttake_core.folder import DataFolder
from lasttake_desktop.app.application import run

LAUNCHES = 7
READING_MS = 2000
TARGET_MS = 100
HERE = Path(__file__).parent
_LAUNCH = "import sys, first_card; sys.exit(first_card.launch(sys.argv[1]))"


def press_start(window):
    started = time.perf_counter()
    window.page.start.click()
    while window.page.phase.name == "PREPARING":
        time.sleep(0.001)
        QApplication.processEvents()
    while QAbstractEventDispatcher.instance().processEvents(QEventLoop.ProcessEventsFlag.AllEvents):
        pass
    QApplication.sync()
    print(1000 * (time.perf_counter() - started))
    QApplication.quit()


def launch(folder):
    def read_today(window):
        QTimer.singleShot(READING_MS, lambda: press_start(window))

    return run(DataFolder.at(Path(folder)), read_today)


def study_for(days, folder):
    sys.path.insert(0, str(HERE.parent))
    from support import study

    clock = study.FakeClock(datetime.now().astimezone() - timedelta(days=days + 1))
    with closing(study.open_collection(folder, clock)) as collection:
        for _ in range(days):
            study.answer_all(study.todays_sitting(collection))
            clock.advance(days=1)


def main():
    medians = []
    for name, days in (("A newcomer", 0), ("After a week", 7)):
        with tempfile.TemporaryDirectory() as folder:
            study_for(days, Path(folder))
            # Not as this script, which the worker would import, and the window with it.
            command = [sys.executable, "-c", _LAUNCH, folder]
            times = [float(subprocess.check_output(command, cwd=HERE)) for _ in range(LAUNCHES)]
        medians.append(median(times))
        print(f"{name}: median {median(times):.0f} ms, slowest {max(times):.0f} ms")
    return f"The target of {TARGET_MS} ms is missed." if max(medians) > TARGET_MS else 0


if __name__ == "__main__":
    sys.exit(main())
