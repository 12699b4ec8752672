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
_MOST_AT_FULL_SIZE = 4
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


def working_html(steps: Steps, size: int, muted: str, sum_size: int = 0) -> str:
    """Each step on a line: what it is, how it is reached, and what it comes to.

    For the window and for Anki, so it keeps to the HTML that Qt knows. Sizes are in pixels.
    """

    def line(step: Step) -> str:
        working = _SUM.sub(lambda found: _unbroken_if_short(found[0]), step.working)
        result = f'<span style="font-weight:600">{escape(_unbroken_if_short(step.result))}</span>'
        label = f'<span style="color:{muted}">{escape(step.label)}</span>'
        large = f'align="right" valign="middle" style="font-size:{sum_size or size}px"'
        if len(step.working) > _LONGEST_UNBROKEN or not _is_figures(step.working):
            # Words, or a long sum, go under the label and leave the result alone at the side.
            below = f"<br>{escape(working)}" if working else ""
            return f'<tr><td valign="middle">{label}{below}</td><td {large}>{result}</td></tr>'
        whole = f"{escape(_unbroken_if_short(step.working))} {step.link}{_UNBROKEN_SPACE}"
        return f'<tr><td valign="middle">{label}</td><td {large}>&nbsp;{whole}{result}</td></tr>'

    table = (
        f'<table width="100%" cellspacing="0" cellpadding="{size // 7}" style="font-size:{size}px">'
    )
    # A table each, so that one long sum does not squeeze every label.
    return "".join(f"{table}{line(step)}</table>" for step in steps)


def _is_figures(working: str) -> bool:
    return bool(working) and not any(map(str.isalpha, working))


def working(steps: Steps, *, large: bool = False) -> QLabel:
    muted = QColor(theme.colours().muted).name()
    # A long working is set a little smaller, to leave room for its picture.
    sums = (21 if len(steps) <= _MOST_AT_FULL_SIZE else 18) if large else 16
    made = _RichLabel(working_html(steps, theme.px(14), muted, theme.px(sums)))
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
