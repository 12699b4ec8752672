"""Every command of the window, with its menu text and its key."""

import sys

from msgspec import Struct
from PySide6.QtGui import QAction, QKeySequence

Key = QKeySequence.StandardKey


def native(key: str) -> str:
    """As this system writes it. On a Mac, our Ctrl is ⌘."""
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


class Command(Struct, frozen=True):
    text: str
    # The platform's standard key where it has one, and otherwise ours.
    key: str = ""
    standard: Key | None = None
    role: QAction.MenuRole = QAction.MenuRole.NoRole
    # A laptop's function keys need Fn, so each has a second key. On a Mac that one is shown.
    second_key: str = ""

    @property
    def keys(self) -> list[QKeySequence]:
        bound = QKeySequence.keyBindings(self.standard) if self.standard else []
        own = [QKeySequence(key) for key in (self.key, self.second_key) if key]
        if sys.platform == "darwin":
            own.reverse()
        return bound if not own or own[0] in bound else own + bound

    @property
    def key_name(self) -> str:
        is_second = self.second_key and sys.platform == "darwin"
        return native(self.second_key if is_second else self.key)

    @property
    def every_key_name(self) -> str:
        return " or ".join(native(key) for key in (self.key, self.second_key) if key)


IMPORT = Command("&Import matches or a set…", "Ctrl+O")
IMPORT_FOLDER = Command("Import a &folder of matches…")
EXPORT_CSV = Command("Export answers as &CSV…")
EXPORT_ANKI = Command("Export cards for &Anki…")
PRINT = Command("&Print…", "Ctrl+P")
BACK_UP = Command("&Back up…")
RESTORE = Command("&Restore…")
MERGE = Command("&Merge another computer's progress…")
QUIT = Command("&Quit", "Ctrl+Q", role=QAction.MenuRole.QuitRole)
UNDO = Command("&Undo", "Ctrl+Z")
REDO = Command("&Redo", "Ctrl+Shift+Z", Key.Redo)
PASTE = Command("&Paste a position", "Ctrl+V")
CRIB = Command("&Crib sheet", "F2", second_key="Ctrl+R")
LESSON = Command("&Lesson of this card", "F3", second_key="Ctrl+L")
ANALYSE_CARD = Command("&Analyse this card", "F4", second_key="Ctrl+I")
WORK_THROUGH = Command("&Work it step by step", "F5", second_key="Ctrl+T")
PASS_OVER = Command("I &don't know this", "F7", second_key="Ctrl+N")
BACK = Command("&Back", "Esc")
PLACEMENT = Command("&Placement test")
GOAL = Command("&Goal…")
SHORTCUTS = Command("&Keyboard shortcuts", "F1", second_key="Ctrl+/")
GLOSSARY = Command("&Glossary")
ABOUT = Command("&About Last Take", role=QAction.MenuRole.AboutRole)
# What these open may give an answer away.
LOOK_UPS = (CRIB, LESSON, ANALYSE_CARD, PRINT)
HELP = (SHORTCUTS, GLOSSARY, ABOUT)

SECTIONS = {
    "today": Command("&Today", "Ctrl+1"),
    "decks": Command("&Decks", "Ctrl+2"),
    "practise": Command("P&ractise", "Ctrl+3"),
    "analyse": Command("&Analyse", "Ctrl+4"),
    "positions": Command("P&ositions", "Ctrl+5"),
    "progress": Command("&Progress", "Ctrl+6"),
    "settings": Command("&Settings", "Ctrl+,", role=QAction.MenuRole.PreferencesRole),
}


class Submenu(Struct, frozen=True):
    text: str
    commands: tuple[Command, ...]


# None is a separator.
MENUS: dict[str, tuple[Command | Submenu | None, ...]] = {
    "&File": (
        IMPORT,
        IMPORT_FOLDER,
        None,
        PRINT,
        None,
        BACK_UP,
        RESTORE,
        Submenu("Ad&vanced", (MERGE, EXPORT_CSV, EXPORT_ANKI)),
        None,
        QUIT,
    ),
    "&Edit": (UNDO, REDO, None, PASTE),
    "&Go": (*SECTIONS.values(), None, BACK),
    "&Study": (CRIB, LESSON, ANALYSE_CARD, WORK_THROUGH, None, GOAL, PLACEMENT, PASS_OVER),
    "&Help": (SHORTCUTS, GLOSSARY, None, ABOUT),
}


def plain(command: Command) -> str:
    return command.text.replace("&", "").removesuffix("…")
