"""Writes docs/images/*.png from the real window, after weeks of simulated study.

python resources/generate/screenshots.py
"""

import os
import sys
import tempfile
from itertools import count
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests"))
os.environ["QT_QPA_PLATFORM"] = "offscreen"

from lasttake_core.folder import DataFolder
from lasttake_core.store.records import Mode
from lasttake_core.study.tickets import Ticket
from lasttake_desktop.app.application import application
from lasttake_desktop.app.self_test import opened_window, press, right_keys, wait_until
from lasttake_desktop.screens.study.clock import CardClock
from support.simulation import SimulatedLearner
from support.study import FakeClock, learner_of, study_of

IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"
DAYS = 30


def save(window, name, theme):
    window.context.collection.change_settings(theme=theme)
    window.restyle()
    wait_until(lambda: window.context.queries.is_idle, name)
    window.grab().save(str(IMAGES / f"{name}.png"))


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


def main():
    IMAGES.mkdir(exist_ok=True)
    application()
    with (
        tempfile.TemporaryDirectory() as scratch,
        opened_window(DataFolder.at(Path(scratch)), FakeClock(), seed=1) as window,
    ):
        window.showNormal()
        window.resize(1366, 730)
        SimulatedLearner(window.context.collection).study(DAYS)
        window.open_section("progress")
        save(window, "progress", "light")

        ask(window, "trice.nine-rule", lambda card: card.pips == (79, 89))
        press(window, "88\n")
        save(window, "study", "light")

        card = ask(window, "high-fives.count", has_every_mark)
        press(window, f"{right_keys(card)[0]}\n")
        save(window, "high-fives", "dark")


if __name__ == "__main__":
    main()
