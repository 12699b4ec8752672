"""The menu bar, and what each command does. What a command needs loads when it is given."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QGuiApplication

from lasttake_desktop.shell import commands
from lasttake_desktop.shell.commands import Command

if TYPE_CHECKING:
    from lasttake_desktop.shell.window import MainWindow

_MATCH_FILES = "Match files (*.mat *.txt *.sgf *.xg *.bgf)"


def install(window: "MainWindow") -> None:
    handlers = _handlers(window)
    window.context.command.connect(lambda command: handlers[command]())
    for title, entries in commands.MENUS.items():
        menu = window.menuBar().addMenu(title)
        for command in entries:
            if command is None:
                menu.addSeparator()
                continue
            action = QAction(command.text, window, autoRepeat=False, menuRole=command.role)
            action.setShortcuts(command.keys)
            action.triggered.connect(lambda _=False, chosen=command: handlers[chosen]())
            menu.addAction(action)


def _handlers(window: "MainWindow") -> dict[Command, Callable[[], object]]:
    return {
        **{each: partial(_file, window, each) for each in commands.ON_FILES},
        commands.QUIT: window.close,
        commands.UNDO: lambda: window.page.undo(),
        commands.REDO: lambda: window.page.redo(),
        commands.PASTE: lambda: window.analyse_text(QGuiApplication.clipboard().text()),
        commands.BACK: lambda: window.page.back(),
        commands.WORK_THROUGH: lambda: window.page.work_through(),
        **{each: partial(_help, window, each) for each in commands.HELP},
        **{each: partial(window.open_section, name) for name, each in commands.SECTIONS.items()},
    }


def _file(window: "MainWindow", command: Command) -> None:
    from lasttake_desktop.shell import data_actions
    from lasttake_desktop.widgets import dialogs

    match command:
        case commands.IMPORT:
            window.import_paths(dialogs.files_to_open(window, "Import matches", _MATCH_FILES))
        case commands.IMPORT_FOLDER:
            folder = dialogs.folder_to_open(window, "Import a folder of matches")
            window.import_paths([folder] if folder else [])
        case commands.EXPORT_CSV:
            data_actions.export_csv(window, window.context)
        case commands.EXPORT_ANKI:
            data_actions.export_anki(window, window.context)
        case commands.BACK_UP:
            data_actions.back_up(window, window.context)
        case commands.RESTORE:
            # No sitting may go on over data that has been replaced.
            window.open_section("settings")
            if len(window.pages) == 1:
                data_actions.restore(window, window.context)


def _help(window: "MainWindow", command: Command) -> None:
    from lasttake_desktop.screens.help import open_help

    open_help(window, command)
