"""Writes docs/images/*.png from the real window, as a simulated learner's first weeks go by.

It needs the `generate` extra, and a display:

    xvfb-run -a -s "-screen 0 1366x768x24" python resources/generate/screenshots.py
"""

import os
import sys
import tempfile
from itertools import count
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests"))
# As the app does before it loads numpy.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from PIL import Image
from PySide6.QtCore import QPoint, QRect
from PySide6.QtTest import QTest

from lasttake_core.decks.courses import MATCH_PLAY
from lasttake_core.folder import DataFolder
from lasttake_core.position import Player, Stakes
from lasttake_core.store.records import Mode
from lasttake_core.study.drill_order import DrillOrder
from lasttake_core.study.tickets import Ticket
from lasttake_desktop.app.application import application
from lasttake_desktop.app.self_test import opened_window, press, right_keys, wait_until
from lasttake_desktop.screens.study.clock import CardClock
from support.simulation import SimulatedLearner
from support.study import FakeClock, learner_of, study_of

ROOT = Path(__file__).resolve().parents[2]
IMAGES = ROOT / "docs" / "images"
SAMPLE_MATCH = ROOT / "tests" / "fixtures" / "hare-tortoise.mat"
DAYS = 21
SETTLE_MS = 300


def settle(window):
    """One job may start another, so the lanes must stay idle for a moment."""

    def is_idle():
        return all(lane.is_idle for lane in window.context.lanes)

    while True:
        wait_until(is_idle, "the window's work")
        QTest.qWait(SETTLE_MS)
        if is_idle():
            return


def write(pixmap, name):
    """With 256 colours, a picture is under half the size."""
    path = IMAGES / f"{name}.png"
    pixmap.save(str(path))
    with Image.open(path) as image:
        small = image.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
    small.save(path, optimize=True)


def save(window, name, theme="light"):
    window.context.collection.change_settings(theme=theme)
    window.restyle()
    settle(window)
    write(window.grab(), name)


def ask(window, skill_id, suits):
    """Puts up a card that shows the skill well, with most of its target time gone."""
    context = window.context
    skill = context.collection.catalogue.skills[skill_id]
    drawn = (Ticket(skill, Mode.REVIEW, 1, seed) for seed in count())
    tickets = [next(ticket for ticket in drawn if suits(ticket.prepare()))] * 24
    window.start_sitting(study_of(learner_of(context.collection), Random(1), tickets))
    wait_until(lambda: window.page.card, "a card")
    window.page.findChild(CardClock).start(from_ms=round(800 * skill.seconds))
    return window.page.card


def has_every_mark(card):
    kinds = {type(mark) for mark in card.marks}
    return len(kinds) == 4 and card.situation.position.roller[-1] == 1


def first_weeks(window):
    save(window, "today")
    SimulatedLearner(window.context.collection).study(DAYS)
    window.open_section("progress")
    save(window, "progress")

    ask(window, "trice.nine-rule", lambda card: card.pips == (79, 89))
    press(window, "88\n")
    save(window, "study")

    card = ask(window, "high-fives.count", has_every_mark)
    press(window, f"{right_keys(card)[0]}\n")
    save(window, "high-fives", "dark")
    window.close_page()


def tournament(window):
    window.context.collection.switch_course(MATCH_PLAY, True)
    window.open_section("practise")
    drill = window.page.tab
    drill.tree.tick([skill.id for skill in MATCH_PLAY.skills])
    drill.form.show_order(DrillOrder(stakes=Stakes.MATCH, side=Player.OPPONENT))
    drill.form.edited.emit()
    save(window, "drill")

    window.analyse_text("75 87")
    save(window, "analyser")


def own_matches(window):
    window.import_paths([SAMPLE_MATCH])
    wait_until(lambda: window.page.finished, "the import")
    window.page.player.pick(["Hare"])
    save(window, "import")
    window.close_page()


def file_menu(window):
    """Menus are windows of their own, so this one is taken from the screen."""
    window.open_section("today")
    bar = window.menuBar()
    title = bar.actions()[0]
    bar.setActiveAction(title)
    advanced = next(action for action in title.menu().actions() if action.menu())
    title.menu().setActiveAction(advanced)
    settle(window)
    corner = advanced.menu().geometry().bottomRight() + QPoint(24, 24)
    write(window.screen().grabWindow(0).copy(QRect(window.mapToGlobal(QPoint()), corner)), "file")


def main():
    IMAGES.mkdir(exist_ok=True)
    application()
    with (
        tempfile.TemporaryDirectory() as scratch,
        opened_window(DataFolder.at(Path(scratch)), FakeClock(), seed=1) as window,
    ):
        window.showNormal()
        window.resize(1366, 730)
        for scene in (first_weeks, tournament, own_matches, file_menu):
            scene(window)


if __name__ == "__main__":
    main()
