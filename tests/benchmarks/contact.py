"""The engine in the real window: a verdict, the first card of a holding game, and stalls."""

import sys
import tempfile
from itertools import pairwise
from pathlib import Path
from statistics import median
from time import perf_counter

from PySide6.QtCore import QTimer

from lasttake_core.decks.courses import CONTACT
from lasttake_core.folder import DataFolder
from lasttake_desktop.app.application import application
from lasttake_desktop.app.self_test import opened_window, wait_until
from lasttake_desktop.screens.study.screen import Phase

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.engine import engine_pid
from support.reference import reference_lines

VERDICT_SECONDS, CARD_SECONDS = 0.2, 0.5
CARDS_A_SKILL, EVERY = 8, 4
# Between pastes, so that each comes while the chart of the last is being worked out.
LOOKING_SECONDS = 0.4


def pause(seconds):
    until = perf_counter() + seconds
    wait_until(lambda: perf_counter() > until, "a pause")


def verdict_seconds(page, xgid):
    before, started = page.report, perf_counter()
    page.take_text(xgid)
    wait_until(lambda: page.report is not before, "a verdict")
    page.repaint()
    return perf_counter() - started


def first_card_seconds(window, skill):
    wait_until(lambda: all(lane.is_idle for lane in window.context.lanes), "the last cards")
    window.context.worker.call(engine_pid)
    started = perf_counter()
    window.context.practise([skill])
    wait_until(lambda: window.page.phase is Phase.QUESTION, "a card")
    window.repaint()
    return perf_counter() - started


def report(name, seconds):
    print(f"{name:44} median {1000 * median(seconds):4.0f} ms, slowest {1000 * max(seconds):4.0f}")


def measure(window):
    window.open_section("analyse")
    page, ticks = window.page, []
    first, *xgids = (line["xgid"] for line in reference_lines("contact.jsonl")[::EVERY])
    wait_until(lambda: window.context.queries.is_idle, "the first race")
    report("The first verdict, which starts the engine", [verdict_seconds(page, first)])
    timer = QTimer(interval=5, timeout=lambda: ticks.append(perf_counter()))
    timer.start()
    hurried = [(pause(LOOKING_SECONDS), verdict_seconds(page, each))[1] for each in xgids]
    timer.stop()
    rested = []
    for each in xgids[::EVERY]:
        wait_until(lambda: window.context.queries.is_idle, "a chart")
        rested.append(verdict_seconds(page, each))
    report("A verdict", rested)
    report("A verdict, while a chart is being worked out", hurried)
    print(f"The longest stall: {1000 * max(b - a for a, b in pairwise(ticks)):.0f} ms")
    memory = Path(f"/proc/{window.context.worker.call(engine_pid)}/status").read_text()
    print(
        "The engine:",
        *(" ".join(e.split()) for e in memory.splitlines() if e[:5] in ("VmRSS", "VmHWM")),
    )
    cards = []
    for skill in CONTACT.decks[0].skills:
        report(skill.id, own := [first_card_seconds(window, skill) for _ in range(CARDS_A_SKILL)])
        cards += own
    report("The first card of any skill", cards)
    late = sum(each > CARD_SECONDS for each in cards)
    print(f"{late} of {len(cards)} took over {CARD_SECONDS} s")
    return "A target is missed." if late or median(rested) > VERDICT_SECONDS else 0


if __name__ == "__main__":
    application()
    with (
        tempfile.TemporaryDirectory() as home,
        opened_window(DataFolder.at(Path(home)), seed=1) as shown,
    ):
        outcome = measure(shown)
    sys.exit(outcome)
