"""The slim column of sections."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QToolButton

from lasttake_desktop.look import theme
from lasttake_desktop.look.icons import nav_icon
from lasttake_desktop.shell import commands
from lasttake_desktop.widgets.layout import STRETCH, column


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
