"""The look in force. Like Qt's own palette, there is one for the whole application."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from lasttake_desktop.widgets.colours import DARK, LIGHT, Colours
from lasttake_resources import resource

BODY = 15
# Everything is laid out for 1366×768, and scaled in steps for windows well below or above it.
_SCALES = ((1.5, 2300, 1250), (1.25, 1750, 940), (1.0, 1180, 640), (0.88, 1020, 550))
_SMALLEST_SCALE = 0.76


@dataclass
class _Theme:
    colours: Colours = LIGHT
    scale: float = 1.0


_theme = _Theme()


def colours() -> Colours:
    return _theme.colours


def px(size: float) -> int:
    """A length at the present scale."""
    return round(size * _theme.scale)


@cache
def family() -> str:
    for weight in ("Regular", "SemiBold"):
        # From bytes, since Qt cannot open every path that Python can.
        data = resource("fonts", f"Inter-{weight}.otf").read_bytes()
        QFontDatabase.addApplicationFontFromData(data)
    return "Inter"


@cache
def font(size: int, *, bold: bool = False) -> QFont:
    """For painting; `size` is in the painter's own pixels."""
    made = QFont(family())
    made.setPixelSize(size)
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return made


def scale_for(size: QSize) -> float:
    fitting = (
        s for s, width, height in _SCALES if size.width() >= width and size.height() >= height
    )
    return next(fitting, _SMALLEST_SCALE)


def apply(theme: str, scale: float) -> bool:
    """Take up a theme ("system", "light" or "dark") and a scale. Returns whether either changed."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    wanted = DARK if theme == "dark" or (theme == "system" and system_is_dark) else LIGHT
    if app.styleSheet() and (wanted, scale) == (_theme.colours, _theme.scale):
        return False
    _theme.colours, _theme.scale = wanted, scale
    app.setFont(font(px(BODY)))
    app.setPalette(_palette(wanted))
    app.setStyleSheet(style_sheet(wanted, px))
    return True


def _palette(scheme: Colours) -> QPalette:
    palette, role = QPalette(QColor(scheme.surface), QColor(scheme.page)), QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), scheme.ink),
        ((role.Base, role.ToolTipBase), scheme.surface),
        ((role.AlternateBase,), scheme.page),
        ((role.PlaceholderText,), scheme.muted),
        ((role.Highlight, role.Link, role.Accent), scheme.accent),
        ((role.HighlightedText,), scheme.on_accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    return palette


def style_sheet(colours: Colours, px: Callable[[float], int]) -> str:
    sheet = resource("style.qss").read_text(encoding="utf-8")
    sheet = re.sub(r"(\d+)px", lambda length: f"{px(int(length[1]))}px", sheet)
    sheet = re.sub(r"@(\w+)", lambda name: str(getattr(colours, name[1])), sheet)
    return sheet.replace("icons/", f"{resource('icons').as_posix()}/")
