"""Labels. Their text is always plain, so a player's name or note is never taken for markup."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from lasttake_desktop.widgets.layout import Box, column


def breakable(text: str) -> str:
    """Qt wraps at spaces and slashes only, and would cut off a very long name."""
    return re.sub(r"[^\s/]{40}(?=[^\s/])", "\\g<0>\N{ZERO WIDTH SPACE}", text)


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    made.setText(text)
    return made


def paragraph(text: str = "", role: str = "") -> QLabel:
    made = label(text, role, wrap=True)
    # One long word in a player's note must not widen the window.
    made.setMinimumWidth(1)
    return made


def figure(value: str, caption: str) -> Box:
    """A large number over what it counts."""
    return column(label(value, "numeral"), label(caption, "small"), gap=0)


def unbroken_sums(text: str) -> str:
    """A line does not break beside a sign."""
    return re.sub(" ([+−×÷]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", text)
