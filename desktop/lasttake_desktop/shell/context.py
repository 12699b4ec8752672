"""What every screen is handed: the learner, the background lanes, and the ways to other screens."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import closing
from functools import partial
from random import Random
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from lasttake_core.cards.skill import Skill
from lasttake_core.store.store import Store
from lasttake_core.store.tables import load_writer
from lasttake_core.study import sittings
from lasttake_core.study.learner import Learner
from lasttake_desktop.shell.background import Lane, Latest
from lasttake_desktop.shell.commands import Command
from lasttake_desktop.widgets.button import Button

T = TypeVar("T")
_WARM_UP_DELAY_MS = 200


class Context(QObject):
    # Requests to the window.
    start_sitting = Signal(object)
    open_page = Signal(object)
    close_page = Signal()
    open_section = Signal(str)
    command = Signal(object)
    notify = Signal(str)
    restyle = Signal()

    def __init__(self, learner: Learner, rng: Random) -> None:
        super().__init__()
        self.learner = learner
        self.rng = rng
        # Separate lanes, so that a card never waits behind an import or a backup.
        self.cards = Lane("cards")
        self.queries = Lane("queries")
        self.files = Lane("files")
        # A page that is being made. Going anywhere else first cancels it.
        self.opening = Latest(self.cards)
        QTimer.singleShot(_WARM_UP_DELAY_MS, self, self._warm_up)

    def _warm_up(self) -> None:
        """Load what the first answer needs, once the window is up."""
        if not self.cards.is_closing():
            self.cards.run(load_writer, Future.result)

    def key_button(self, command: Command, text: str) -> Button:
        """A command for the mouse, labelled with its key."""
        return Button(f"{text}  {command.key_name}", partial(self.command.emit, command), "quiet")

    def practise(self, skills: Sequence[Skill]) -> None:
        self.start_sitting.emit(sittings.practice(self.learner, self.rng, skills))

    def take_exam(self) -> None:
        self.start_sitting.emit(sittings.exam(self.learner, self.rng))

    def reading(self, query: Callable[[Learner], T]) -> Callable[[], T]:
        """A job for a lane: it runs the query on a read-only view of the data."""
        folder, clock = self.learner.store.folder, self.learner.clock

        def job() -> T:
            with closing(Store.reader(folder)) as store:
                return query(Learner(store, clock))

        return job

    def close(self) -> None:
        for lane in (self.cards, self.queries, self.files):
            lane.close()
        self.learner.store.close()
