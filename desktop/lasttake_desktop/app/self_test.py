"""Answers a card of every deck and plays a race in the real window, and checks what is stored."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from random import Random
from time import monotonic

from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, Qt, QThread
from PySide6.QtGui import QKeyEvent

from lasttake_core import engine
from lasttake_core.backgammon.setup import BOTTOM, Setup
from lasttake_core.cards.answers import ChoiceAnswer
from lasttake_core.cards.card import Card
from lasttake_core.collection import Collection, exclusive_use
from lasttake_core.errors import LastTakeError
from lasttake_core.folder import DataFolder
from lasttake_core.position import side_of
from lasttake_core.study.days import Clock
from lasttake_core.worker import Worker
from lasttake_desktop import clock
from lasttake_desktop.app.application import application, new_window
from lasttake_desktop.app.window import MainWindow
from lasttake_desktop.screens.race.screen import RaceScreen
from lasttake_desktop.screens.study.screen import Phase, StudyScreen
from lasttake_desktop.shell import commands

WAIT_SECONDS = 60
# The player owns the cube and keeps it, so the race goes on to the last checker.
_RACE = Setup(
    (side_of(0, 1, 0, 2, 1, 1, 0, 1), side_of(1, 0, 1, 1, 2, 1)), cube=2, cube_seat=BOTTOM
)


class SelfTestError(LastTakeError):
    """The app does not work as it should on this machine."""


def self_test(folder: DataFolder) -> Iterator[tuple[str, str]]:
    """Yields the id of each deck as it passes, with the cause if it had to be left out."""
    application()
    with exclusive_use(folder), _slot_errors_raised(), opened_window(folder) as window:
        context = window.context
        for name in commands.SECTIONS:
            window.open_section(name)
            wait_until(lambda: context.queries.is_idle, f"the {name} screen")
        why_no_engine = context.worker.call(engine.why_not_running)
        for deck in list(context.collection.catalogue.decks.values()):
            if skills := (deck.without_engine() if why_no_engine else deck).skills:
                context.practise(skills)
                _answer_one(window, deck.id)
            if deck.skills:
                yield deck.id, "" if skills else why_no_engine


def play_a_race(folder: DataFolder) -> None:
    application()
    with _slot_errors_raised(), opened_window(folder) as window:
        collection = window.context.collection
        collection.change_settings(tutor=False)
        window.start_race(_RACE)
        while race := _race_when_waiting(window):
            assert race.record
            game = race.record.game
            press(window, f"{game.plays[0]}\n" if game.setup.roll else "\n")
            if race.is_waiting:
                raise SelfTestError("The race did not accept a legal turn.")
        if collection.job(lambda own: own.races.totals())().races != 1:
            raise SelfTestError("The race was not stored.")


def _race_when_waiting(window: MainWindow) -> RaceScreen | None:
    """None once the race is over."""
    race = window.page
    assert isinstance(race, RaceScreen)
    race.pause_ms = 0
    wait_until(lambda: window.page is not race or race.is_waiting, "a turn of the race")
    return race if window.page is race else None


@contextmanager
def opened_window(
    folder: DataFolder,
    now: Clock = clock.now,
    seed: int | None = None,
    worker: Worker | None = None,
) -> Iterator[MainWindow]:
    window = new_window(Collection.open(folder, now, Random(seed), alone=True), worker or Worker())
    with closing(window.context):
        window.show()
        try:
            yield window
        finally:
            window.retire()


@contextmanager
def _slot_errors_raised() -> Iterator[None]:
    """Qt only prints an exception from a slot, and the test would pass in spite of it."""
    errors: list[BaseException] = []
    before, sys.excepthook = sys.excepthook, lambda _kind, error, _trace: errors.append(error)
    try:
        yield
    finally:
        sys.excepthook = before
        if errors:
            raise errors[0]


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = monotonic() + WAIT_SECONDS
    QCoreApplication.processEvents()
    while not condition():
        if monotonic() > deadline:
            raise SelfTestError(f"Gave up waiting for {what}.")
        QThread.msleep(1)
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.AllEvents)
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def right_keys(card: Card) -> list[str]:
    """What to type for each part of a card."""
    answer = card.answer
    last = str(answer)
    if isinstance(answer, ChoiceAnswer) and answer.listed:
        last = str(answer.labels.index(last) + 1)
    return [*(str(part.answer) for part in card.lead_in), last]


def press(window: MainWindow, text: str) -> None:
    """Type into whatever has the focus. A line break is Enter."""
    for character in text:
        key = Qt.Key.Key_Return if character == "\n" else Qt.Key.Key_unknown
        event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, character)
        QCoreApplication.sendEvent(window.focusWidget() or window, event)


def _answer_one(window: MainWindow, deck_id: str) -> None:
    screen = window.page
    assert isinstance(screen, StudyScreen)
    wait_until(lambda: screen.phase is not Phase.PREPARING, f"a card of {deck_id}")
    card = screen.card
    if card is None:
        raise SelfTestError(f"The deck {deck_id} gave no card.")
    # Through a connection of its own, which sees only what is on disk.
    latest = screen.collection.job(lambda own: own.latest_answers(1))
    before = latest()
    press(window, "".join(f"{keys}\n" for keys in right_keys(card)))
    wait_until(lambda: screen.phase is Phase.FEEDBACK, f"the verdict in {deck_id}")
    stored = latest()
    if stored == before or stored[0].skill != card.skill or not stored[0].correct:
        raise SelfTestError(f"The right answer to a card of {card.skill} was not stored as right.")
