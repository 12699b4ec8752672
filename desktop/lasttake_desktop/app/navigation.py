"""The sidebar and the menu bar."""

from collections.abc import Callable, Iterable
from functools import cache, partial

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QAction, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QFrame, QMenu, QMenuBar, QToolButton

from lasttake_desktop.shell import commands
from lasttake_desktop.shell.commands import MENUS, Command, Submenu
from lasttake_desktop.widgets import theme
from lasttake_desktop.widgets.layout import STRETCH, column
from lasttake_resources import resource

_DRAWN_SIZE = 96


def nav_icon(name: str, *, current: bool) -> QIcon:
    return QIcon(_pixmap(name, theme.colours().accent if current else theme.colours().muted))


def app_icon() -> QIcon:
    return QIcon(_pixmap("app", ""))


@cache
def _pixmap(name: str, colour: str) -> QPixmap:
    drawing = resource("icons", f"{name}.svg").read_bytes()
    pixmap = QPixmap(_DRAWN_SIZE, _DRAWN_SIZE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(drawing.replace(b"currentColor", colour.encode()))).render(painter)
    return pixmap


class Sidebar(QFrame):
    def __init__(self, open_section: Callable[[str], None]) -> None:
        super().__init__()
        self.setProperty("role", "sidebar")
        self.buttons = {name: QToolButton() for name in commands.SECTIONS}
        for name, button in self.buttons.items():
            command = commands.SECTIONS[name]
            button.setText(commands.plain(command))
            button.setToolTip(command.key_name)
            button.setProperty("role", "nav")
            button.setCheckable(True)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            button.clicked.connect(partial(lambda section, *_: open_section(section), name))
        *upper, last = self.buttons.values()
        self.setLayout(column(*upper, STRETCH, last, gap=6, margin=8))

    def mark(self, section: str) -> None:
        for name, button in self.buttons.items():
            button.setChecked(name == section)
        self.restyle()

    def restyle(self) -> None:
        for name, button in self.buttons.items():
            button.setIcon(nav_icon(name, current=button.isChecked()))
            button.setIconSize(QSize(theme.px(24), theme.px(24)))


def fill(bar: QMenuBar, give: Callable[[Command], object]) -> None:
    def add(menu: QMenu, entries: Iterable[Command | Submenu | None]) -> None:
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, Submenu):
                add(menu.addMenu(entry.text), entry.commands)
            else:
                action = QAction(entry.text, bar, autoRepeat=False, menuRole=entry.role)
                action.setShortcuts(entry.keys)
                action.triggered.connect(lambda _=False, chosen=entry: give(chosen))
                menu.addAction(action)

    for title, entries in MENUS.items():
        add(bar.addMenu(title), entries)
