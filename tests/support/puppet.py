"""Runs the real application for `support.real_app`: python -m support.puppet FOLDER [SEED].

It takes an action from each line of its input. With a seed it instead studies by itself, as
fast as it can, and prints a line as each verdict is about to be shown.
"""

import json
import os
import sys
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from random import Random
from threading import Thread

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMessageBox, QWidget

from lasttake_desktop.app.launch import import_core

# As a launch does, before anything else can import sqlite-utils.
import_core()

# ruff: noqa: E402
from lasttake_desktop import cli
from lasttake_desktop.app.application import application
from lasttake_desktop.app.self_test import press, right_keys
from lasttake_desktop.app.window import MainWindow
from lasttake_desktop.screens.study import screen


def the_window():
    shown = (w for w in QApplication.topLevelWidgets() if w.isVisible())
    return next((each for each in shown if isinstance(each, MainWindow)), None)


def on_screen():
    window, box = the_window(), QApplication.activeModalWidget()
    box = box if isinstance(box, QMessageBox) else None
    card = window and window.page.card
    labels = window.findChildren(QLabel) if window else ()
    return {
        "window": bool(window),
        "minimised": window and window.isMinimized(),
        "in_front": window and window.isActiveWindow() and not window.isMinimized(),
        "dialog": box and box.text().replace("\N{ZERO WIDTH SPACE}", ""),
        "buttons": box and [button.text() for button in box.buttons()],
        "phase": window and hasattr(window.page, "phase") and window.page.phase.name,
        "idle": window and all(lane.is_idle for lane in window.context.lanes),
        "worker": window and window.context.worker.pid,
        "has_numpy": "numpy" in sys.modules,
        "token": os.environ.get("XDG_ACTIVATION_TOKEN"),
        "keys": card and right_keys(card),
        "text": "\n".join(label.text() for label in labels if label.isVisible()),
    }


class BadPainter(QWidget):
    def paintEvent(self, event):
        raise ZeroDivisionError("at every repaint")


class Actions:
    def __init__(self):
        self._conditions = ExitStack()

    def look(self):
        """Every action answers with what is on screen."""

    def click(self, text):
        buttons = QApplication.activeModalWidget().buttons()
        next(button for button in buttons if button.text() == text).click()

    def practise(self, skill):
        context = the_window().context
        context.practise([context.collection.catalogue.skills[skill]])

    def type(self, text):
        press(the_window(), text)

    def open(self, section):
        the_window().open_section(section)

    def leave(self):
        the_window().page.back()

    def import_folder(self, path):
        the_window().import_paths([Path(path)])

    def work_for_ever(self):
        context = the_window().context
        context.files.run(context.in_worker(time.sleep, 600), print)

    def paste(self, text):
        the_window().analyse_text(text)

    def keys(self, keys):
        QTest.keySequence(the_window().windowHandle(), QKeySequence(keys))

    def export_anki(self, deck, path):
        from lasttake_desktop.export import anki

        context = the_window().context
        deck = context.collection.catalogue.decks[deck]
        batch = anki.from_deck(deck, 2, call=context.worker.call)
        anki.export_anki(context.collection, [batch], Path(path))

    def minimise(self):
        the_window().showMinimized()

    def close(self):
        the_window().close()

    def fill_disk(self):
        from support.data_files import full_disk

        self._conditions.enter_context(full_disk())

    def free_disk(self):
        self._conditions.close()

    def fail(self):
        raise KeyError("a made-up fault")

    def fail_in_background(self):
        the_window().context.queries.run(partial(int, "made up"), lambda job: job.result())

    def fail_at_every_repaint(self):
        painter = BadPainter(the_window())
        painter.resize(the_window().size())
        painter.show()


def obey(timer):
    orders, actions = SimpleQueue(), Actions()

    def take_order():
        if not orders.empty():
            name, *arguments = json.loads(orders.get())
            print(json.dumps(on_screen()), flush=True)
            # Apart from this timer, which must go on while the action waits in a dialog.
            QTimer.singleShot(0, partial(getattr(actions, name), *arguments))

    def listen():
        # Unbuffered, because Python cannot exit while a thread holds a buffer's lock.
        for line in sys.stdin.buffer.raw:
            orders.put(line)

    Thread(target=listen, daemon=True).start()
    timer.timeout.connect(take_order)
    timer.start(5)


def study_until_killed(timer, rng):
    from support.data_files import quick_sitting
    from support.study import learner_of

    class AnnouncedFeedback(screen.Feedback):
        def __init__(self, collection, card, verdict, record, **how):
            ms = record.ms
            print(json.dumps([card.skill, verdict.main.given, verdict.right, ms]), flush=True)
            super().__init__(collection, card, verdict, record, **how)

    def step():
        if window := the_window():
            context, phase = window.context, getattr(window.page, "phase", None)
            learner = learner_of(context.collection)
            if phase in (None, screen.Phase.SUMMARY):
                job = context.collection.job(lambda own: own.reset([]))
                context.files.run(job, lambda done: done.result())
                window.start_sitting(quick_sitting(learner, seed=rng.random()))
            elif phase is screen.Phase.QUESTION:
                press(window, rng.choice((right_keys(window.page.card)[0], "999")) + "\n")
            elif phase is screen.Phase.FEEDBACK:
                press(window, "\n")

    screen.Feedback = AnnouncedFeedback
    timer.timeout.connect(step)
    timer.start(0)
    print(json.dumps("starting"), flush=True)


def main(folder, seed=None):
    timer = QTimer(application())
    obey(timer) if seed is None else study_until_killed(timer, Random(seed))
    return cli.main(["--data-dir", folder])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
