"""What every screen is handed: the collection, the background lanes, and the ways to the shell."""

from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial

from PySide6.QtCore import QObject, Signal

from lasttake_core.cards.skill import Skill
from lasttake_core.collection import Collection
from lasttake_core.errors import StorageError
from lasttake_core.files import WriteError
from lasttake_desktop.shell.background import Lane, Latest
from lasttake_desktop.shell.commands import Command
from lasttake_desktop.widgets.button import Button


class Context(QObject):
    # Requests to the window.
    start_sitting = Signal(object)
    # The sitting that is likely to be started next.
    expect_sitting = Signal(object)
    # A Setup to play from, or None to go on with the race that is in play.
    start_race = Signal(object)
    open_page = Signal(object)
    # A page that the player looks something up in, which may count as a hint.
    open_help = Signal(object)
    close_page = Signal()
    open_section = Signal(str)
    import_paths = Signal(object)
    command = Signal(object)
    notify = Signal(str)
    restyle = Signal()
    # A sitting or some other piece of work is over, and should be in a backup.
    work_ended = Signal()

    def __init__(self, collection: Collection) -> None:
        super().__init__()
        self.collection = collection
        # Separate lanes, so that a card never waits behind an import or a backup.
        self.cards = Lane("cards")
        self.queries = Lane("queries")
        self.files = Lane("files")
        self.lanes = (self.cards, self.queries, self.files)
        # A page that is being made. Going anywhere else first cancels it.
        self.opening = Latest(self.cards)

    def key_button(self, command: Command, text: str) -> Button:
        """A command for the mouse, labelled with its key."""
        return Button(f"{text}  {command.key_name}", partial(self.command.emit, command), "quiet")

    def practise(self, skills: Sequence[Skill]) -> None:
        self.start_sitting.emit(self.collection.practise(skills))

    def take_exam(self) -> None:
        self.start_sitting.emit(self.collection.exam())

    def close(self, patience: float | None = None, *, back_up: bool = False) -> bool:
        """Whether the background work has stopped within `patience` seconds a lane."""
        stopped = [lane.close(patience) for lane in self.lanes]
        # A full disk must not keep the window from closing.
        with closing(self.collection), suppress(StorageError, WriteError):
            if back_up:
                self.collection.keep_in_place()
                self.collection.renew_backup()
        return all(stopped)
