"""Labels with formatted text: lesson prose, and the working of a card."""

import re
from collections.abc import Iterator
from html import escape
from math import ceil

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QLabel, QSizePolicy

from lasttake_core.formulas.working import Step, Steps
from lasttake_desktop.widgets import theme

_PROSE_SIZE, _LINE_HEIGHT_PERCENT = 16, 118
_UNBROKEN_SPACE = "\u00a0"
_LONGEST_UNBROKEN = 23
# Broken at the end of a line, a sum would seem to run on into the result beside it.
_SUM = re.compile(r"\S+(?: [+−×÷] \S+)+")


def prose(markdown: str) -> QLabel:
    """A paragraph of a lesson."""
    return _RichLabel(prose_document(markdown, theme.font(theme.px(_PROSE_SIZE))).toHtml())


def prose_document(markdown: str, font: QFont) -> QTextDocument:
    document = QTextDocument()
    document.setDefaultFont(font)
    document.setMarkdown(markdown)
    for block in _blocks(document):
        _space_out(block)
        _soften_bold(block)
    return document


def working_html(steps: Steps, size: int, muted: str) -> str:
    """Each step on a line: what it is, how it is reached, and what it comes to.

    For the window and for Anki, so it keeps to the HTML that Qt knows. The size is in pixels.
    """

    def line(step: Step) -> str:
        sums = _SUM.sub(lambda found: _unbroken_if_short(found[0]), step.working)
        return (
            f'<tr><td align="left">{escape(step.label)} '
            f'<span style="color:{muted}; font-size:{size - 1}px">&nbsp;{escape(sums)}</span></td>'
            '<td align="right" style="padding-left:8px; font-weight:600">'
            f"{escape(_unbroken_if_short(step.result))}</td></tr>"
        )

    table = (
        f'<table width="100%" cellspacing="0" cellpadding="{size // 7}" style="font-size:{size}px">'
    )
    return f"{table}{''.join(map(line, steps))}</table>" if steps else ""


def working(steps: Steps, size: int = 14) -> QLabel:
    made = _RichLabel(working_html(steps, theme.px(size), QColor(theme.colours().muted).name()))
    made.setAccessibleName("Working")
    made.setAccessibleDescription(". ".join(map(str, steps)))
    return made


class _RichLabel(QLabel):
    """Takes the width that it is given. A plain label lays its text out a dozen times to choose."""

    def __init__(self, html: str) -> None:
        super().__init__(html, textFormat=Qt.TextFormat.RichText)
        self._document = QTextDocument(documentMargin=0)
        self._document.setHtml(html)
        self._heights: dict[int, int] = {}
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setWordWrap(True)

    def sizeHint(self) -> QSize:
        return QSize(1, 1)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, 1)

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._document.setTextWidth(width)
            self._heights[width] = ceil(self._document.size().height())
        return self._heights[width]


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    return map(document.findBlockByNumber, range(document.blockCount()))


def _space_out(block: QTextBlock) -> None:
    spacing = QTextBlockFormat()
    proportional = QTextBlockFormat.LineHeightTypes.ProportionalHeight
    spacing.setLineHeight(_LINE_HEIGHT_PERCENT, proportional.value)
    if items := block.textList():
        # Qt's own indent is wide, and does not follow our scale.
        flush = items.format()
        flush.setIndent(0)
        items.setFormat(flush)
        spacing.setLeftMargin(theme.px(22))
    QTextCursor(block).mergeBlockFormat(spacing)


def _soften_bold(block: QTextBlock) -> None:
    """The app's typeface comes in semibold, and Qt would fake anything heavier."""
    cursor = QTextCursor(block)
    for span in block.textFormats():
        if span.format.fontWeight() > QFont.Weight.DemiBold:
            cursor.setPosition(block.position() + span.start)
            cursor.setPosition(cursor.position() + span.length, QTextCursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(_semibold())


def _semibold() -> QTextCharFormat:
    made = QTextCharFormat()
    made.setFontWeight(QFont.Weight.DemiBold)
    return made


def _unbroken_if_short(text: str) -> str:
    return text.replace(" ", _UNBROKEN_SPACE) if len(text) <= _LONGEST_UNBROKEN else text
