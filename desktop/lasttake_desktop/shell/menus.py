"""The menu bar."""

from collections.abc import Callable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenuBar

from lasttake_desktop.shell.commands import MENUS, Command


def fill(bar: QMenuBar, give: Callable[[Command], object]) -> None:
    for title, entries in MENUS.items():
        menu = bar.addMenu(title)
        for command in entries:
            if command is None:
                menu.addSeparator()
                continue
            action = QAction(command.text, bar, autoRepeat=False, menuRole=command.role)
            action.setShortcuts(command.keys)
            action.triggered.connect(lambda _=False, chosen=command: give(chosen))
            menu.addAction(action)
