"""The real application on five years of study, against an empty file.

python tests/benchmarks/scale.py [--keep DIR] [--cpu] [--launches N] [--only NAME...]

It uses the display if there is one. The generated files (1.2 GB, and as much again while a
backup is measured) are reused while their format stands.

At 100,000 answers the targets are start-up and answering within 10% of the empty file's, and
Progress in 300 ms. At 1,000,000 nothing may have grown more than tenfold.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import Future
from itertools import pairwise
from pathlib import Path
from statistics import median

# Stored answers, and saved positions.
HISTORIES = {
    "empty": (0, 0),
    "100k": (100_000, 0),
    "100k+positions": (100_000, 3_000),
    "1m": (1_000_000, 0),
}
SKILL = "high-fives.count"
COLUMNS = {"start": "start-up", "answer": "answering", "undo": "undo", "progress": "Progress"}


def in_window(path, script):
    """Runs in a process of its own: opens the real application, and prints what `script` finds."""
    from lasttake_core.folder import DataFolder
    from lasttake_desktop.app.application import run

    def shown(window):
        try:
            print(json.dumps(script(window)), flush=True)
        except Exception:
            sys.__excepthook__(*sys.exc_info())
        # Without waiting for a long export to end.
        os._exit(0)

    run(DataFolder.at(path), shown)


def now():
    """Seconds on a clock that all processes share; with --cpu, this process's CPU time."""
    return time.process_time() if "LASTTAKE_CPU" in os.environ else time.time()


def timed(action, done=lambda: True):
    """Milliseconds from an action until its result is painted."""
    from PySide6.QtCore import QCoreApplication, QEventLoop

    started = now()
    action()
    QCoreApplication.processEvents()
    while not done():
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QCoreApplication.processEvents()
    return 1000 * (now() - started)


def settle(*lanes):
    timed(lambda: None, lambda: all(lane.is_idle for lane in lanes))


def think(seconds):
    from PySide6.QtCore import QEventLoop, QTimer

    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def answer_cards(window, thinking=0.0):
    """Ten answers, each timed from Enter to its verdict, and then an undo."""
    from lasttake_desktop.app.self_test import press, right_keys

    context, times = window.context, []
    context.collection._rng.seed(1)
    context.practise([context.collection.catalogue.skills[SKILL]])
    for place in range(10):
        if place:
            press(window, "\n")
        settle(context.cards)
        press(window, "\n".join(right_keys(window.page.card)))
        think(thinking)
        times.append(timed(lambda: press(window, "\n")))
    assert len(window.page.sitting.answered) == len(times)
    return {"answer": median(times), "undo": timed(window.page.undo)}


def open_progress(window):
    idle = window.context.queries
    return timed(lambda: window.open_section("progress"), lambda: idle.is_idle)


def quick_visit(window):
    window.repaint()
    start = 1000 * (now() - (0 if "LASTTAKE_CPU" in os.environ else float(os.environ["LAUNCHED"])))
    found = {"start": start, "progress": open_progress(window), **answer_cards(window)}
    window.context.close()
    return found


def tour(window):
    """The longest silence of a 2 ms timer, over every screen and the long jobs behind them."""
    from PySide6.QtCore import Qt, QTimer

    from lasttake_desktop.shell import commands

    context, stalls = window.context, {}
    folder = context.collection.folder
    # With --cpu, only the time that the window's own thread computes.
    read = time.thread_time if "LASTTAKE_CPU" in os.environ else time.perf_counter
    beats = []
    timer = QTimer(window, interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: beats.append(read()))
    timer.start()

    def watch(name, action):
        beats[:] = [read()]
        action()
        settle(context.cards, context.queries)
        beats.append(read())
        stalls[name] = 1000 * max(b - a for a, b in pairwise(beats))

    def answer_during_backup():
        context.files.run(context.collection.job(lambda own: own.renew_backup()), Future.result)
        answer_cards(window, thinking=0.3)
        settle(context.files)

    def answer_during_export():
        job = context.collection.job(lambda own: own.export_csv(folder.path / "answers.csv"))
        context.files.run(job, Future.result)
        answer_cards(window, thinking=0.3)

    for name in (*commands.SECTIONS, "progress"):
        watch(name, lambda name=name: window.open_section(name))
    watch("past answers", window.page.tabs.buttons[1].click)
    watch("today", lambda: window.open_section("today"))
    watch("starting a sitting", window.page.start.click)
    watch("answering during a backup", answer_during_backup)
    watch("answering during an export", answer_during_export)
    return stalls


def launch(folder, script):
    command = [sys.executable, __file__, "--child", script, str(folder)]
    environment = {**os.environ, "LAUNCHED": repr(time.time())}
    done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True, timeout=200)
    return json.loads(done.stdout)


def generate(keep, names):
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from lasttake_core.folder import DataFolder
    from lasttake_core.store import formats
    from lasttake_desktop import clock
    from support import long_history

    # Made anew each day, so that the same amount is due.
    stamp = f"{clock.now().date()}\n{sorted(map(str, formats.parts_of(formats.VERSION)))}"
    cards = None
    for name in filter(lambda name: HISTORIES[name][0], names):
        made = keep / name / "made"
        if not made.exists() or made.read_text(encoding="utf-8") != stamp:
            print(f"Generating {name}…", flush=True)
            shutil.rmtree(keep / name, ignore_errors=True)
            cards = cards or long_history.real_cards()
            folder = DataFolder.at(keep / name)
            long_history.write_history(folder, clock.now(), cards, *HISTORIES[name])
            made.write_text(stamp, encoding="utf-8")


def empty(folder):
    from lasttake_core.collection import Collection
    from lasttake_core.folder import DataFolder
    from lasttake_desktop import clock

    shutil.rmtree(folder, ignore_errors=True)
    Collection.open(DataFolder.at(folder), clock.now, None).close()


def measure(keep, names, launches):
    stalls, visits = {}, {name: [] for name in names}
    # The tour comes first, so that the day's backup is done before anything is timed.
    for name in names:
        shutil.rmtree(keep / name / "backups", ignore_errors=True)
        stalls[name] = launch(keep / name, "tour")
    # In turn, so that a busy spell of the machine falls on all alike.
    for _ in range(launches):
        empty(keep / "empty")
        for name in names:
            visits[name].append(launch(keep / name, "quick_visit"))
    for name in names:
        shutil.rmtree(keep / name / "backups", ignore_errors=True)
    return stalls, visits


def report(keep, stalls, visits):
    launches = len(visits["empty"])
    print(f"Milliseconds: the median of {launches} launches, and its ratio to the empty file's.")
    medians = {
        name: {key: median(visit[key] for visit in own) for key in COLUMNS}
        for name, own in visits.items()
    }
    for name, own in medians.items():
        size = (keep / name / "progress.db").stat().st_size / 1e6
        cells = (
            f"{title} {own[key]:.1f} (×{own[key] / medians['empty'][key]:.2f})"
            for key, title in COLUMNS.items()
        )
        worst = sorted(stalls[name].items(), key=lambda stall: -stall[1])[:3]
        print(f"{name}, {size:.1f} MB: {', '.join(cells)}")
        print("    longest stalls:", ", ".join(f"{ms:.0f} ({where})" for where, ms in worst))


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, default=Path(tempfile.gettempdir(), "lasttake-scale"))
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    parser.add_argument("--only", nargs="+", choices=HISTORIES, default=list(HISTORIES))
    parser.add_argument("--launches", type=int, default=11)
    parser.add_argument("--child", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args(argv)
    if arguments.child:
        script, folder = arguments.child
        in_window(Path(folder), {"tour": tour, "quick_visit": quick_visit}[script])
        return
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if arguments.cpu:
        os.environ["LASTTAKE_CPU"] = "1"
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    names = list(dict.fromkeys(["empty", *arguments.only]))
    generate(arguments.keep, names)
    empty(arguments.keep / "empty")
    report(arguments.keep, *measure(arguments.keep, names, arguments.launches))


if __name__ == "__main__":
    main()
