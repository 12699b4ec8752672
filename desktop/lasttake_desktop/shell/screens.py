"""What the window needs from the screens, which it never imports."""

from pathlib import Path
from typing import Protocol

from lasttake_core.board_setup import Setup
from lasttake_core.study.sitting import Sitting
from lasttake_desktop.shell.commands import Command
from lasttake_desktop.shell.page import Page


class Screens(Protocol):
    def section(self, name: str) -> Page: ...

    def study(self, sitting: Sitting) -> Page: ...

    def analyser_for(self, text: str) -> Page | None:
        """An empty one, if the text holds anything for it to take."""

    def race(self, setup: Setup | None) -> Page: ...

    def goal(self) -> Page: ...

    def placement(self) -> Page | None:
        """None where there is nothing left to place."""

    def importing(self, paths: list[Path]) -> Page: ...

    def help(self, command: Command, front: Page) -> None:
        """Asks the shell to open what the command calls for over the page in front."""
