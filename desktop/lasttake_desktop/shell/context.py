"""What every screen is handed: the collection, background work, and the ways to the window."""

from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import ParamSpec, TypeVar

from PySide6.QtCore import QObject, Signal

from lasttake_core.cards.skill import Skill
from lasttake_core.collection import Collection
from lasttake_core.decks.courses import Course
from lasttake_core.errors import StorageError
from lasttake_core.files import WriteError
from lasttake_core.worker import Worker
from lasttake_desktop.shell.background import Lane, Latest
from lasttake_desktop.shell.commands import Command
from lasttake_desktop.shell.supply import Supply
from lasttake_desktop.widgets.button import Button

T = TypeVar("T")
_Arguments = ParamSpec("_Arguments")


class Context(QObject):
    # Requests to the window.
    start_sitting = Signal(object)
    # A Setup to play from, or None to go on with the race that is in play.
    start_race = Signal(object)
    # A Setup at which the player has just been shown an error.
    replay_race = Signal(object)
    open_page = Signal(object)
    # A page that the player looks something up in, which may count as a hint.
    open_help = Signal(object)
    close_page = Signal()
    open_section = Signal(str)
    # The id of a set, for Positions to show.
    show_set = Signal(str)
    import_paths = Signal(object)
    command = Signal(object)
    notify = Signal(str)
    restyle = Signal()
    # A sitting or some other piece of work is over, and should be in a backup.
    work_ended = Signal()

    def __init__(self, collection: Collection, worker: Worker) -> None:
        super().__init__()
        self.collection, self.worker = collection, worker
        # Separate lanes, so that a card never waits behind an import or a backup.
        self.cards = Lane("cards")
        self.queries = Lane("queries")
        self.files = Lane("files")
        self.lanes = (self.cards, self.queries, self.files)
        # A page that is being made. Going anywhere else first cancels it.
        self.opening = Latest(self.cards)
        self.supply = Supply(self.cards, worker)

    def in_worker(
        self, call: Callable[_Arguments, T], *args: _Arguments.args, **named: _Arguments.kwargs
    ) -> Callable[[], T]:
        """A job for a lane, which has the worker make this pure call."""
        return partial(self.worker.call, partial(call, *args, **named))

    def key_button(self, command: Command, text: str) -> Button:
        """A command for the mouse, labelled with its key."""
        return Button(text, partial(self.command.emit, command), "quiet", command.key_name)

    def practise(self, skills: Sequence[Skill]) -> None:
        self.start_sitting.emit(self.collection.practise(skills))

    def take_exam(self) -> None:
        self.start_sitting.emit(self.collection.exam())

    def take_final(self, course: Course) -> None:
        self.start_sitting.emit(self.collection.final(course))

    def close(self, *, back_up: bool = False) -> None:
        self.worker.close()
        for lane in self.lanes:
            lane.close()
        # A full disk must not keep the window from closing.
        with closing(self.collection), suppress(StorageError, WriteError):
            if back_up:
                self.collection.keep_in_place()
                self.collection.renew_backup()
