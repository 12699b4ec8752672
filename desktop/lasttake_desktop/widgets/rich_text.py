"""Labels with formatted text: lesson prose, and the working of a card."""

import re
from collections.abc import Iterator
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
    QTextLength,
    QTextTableCellFormat,
    QTextTableFormat,
)
from PySide6.QtWidgets import QLabel, QSizePolicy

from lasttake_core.step import Steps
from lasttake_desktop.look import theme
from lasttake_desktop.widgets.text import paragraph

_LINE_HEIGHT_PERCENT = 118
_UNBROKEN_SPACE = "\u00a0"
_LONGEST_UNBROKEN = 23
# Broken at the end of a line, a sum would seem to run on into the result beside it.
_SUM = re.compile(r"\S+(?: [+−×÷] \S+)+")


def prose(markdown: str) -> QLabel:
    """A paragraph of a lesson."""
    made = paragraph(role="prose")
    made.ensurePolished()
    return _showing(prose_document(markdown, made.font()), made)


def prose_document(markdown: str, font: QFont) -> QTextDocument:
    document = QTextDocument()
    document.setDefaultFont(font)
    document.setMarkdown(markdown)
    for block in _blocks(document):
        _space_out(block)
        _soften_bold(block)
    return document


def working(steps: Steps, size: int = 14) -> QLabel:
    """Each step on a line: what it is, how it is reached, and what it comes to."""
    document = QTextDocument()
    document.setDefaultFont(theme.font(theme.px(size)))
    document.setDocumentMargin(0)
    if steps:
        _tabulate(steps, QTextCursor(document), size)
    made = _showing(document, _Table(document))
    made.setAccessibleName("Working")
    made.setAccessibleDescription(". ".join(map(str, steps)))
    return made


class _Table(QLabel):
    """Takes the width that it is given. A plain label lays its text out a dozen times to choose."""

    def __init__(self, document: QTextDocument) -> None:
        super().__init__()
        self._document = document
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


def _showing(document: QTextDocument, label: QLabel) -> QLabel:
    # A label takes a document only in this form.
    label.setTextFormat(Qt.TextFormat.RichText)
    label.setText(document.toHtml())
    return label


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


def _tabulate(steps: Steps, cursor: QTextCursor, size: int) -> None:
    aside, strong = QTextCharFormat(), _semibold()
    aside.setForeground(QColor(theme.colours().muted))
    aside.setProperty(QTextCharFormat.Property.FontPixelSize, theme.px(size - 1))
    right, set_apart = QTextBlockFormat(), QTextTableCellFormat()
    right.setAlignment(Qt.AlignmentFlag.AlignRight)
    set_apart.setLeftPadding(8)
    table = cursor.insertTable(len(steps), 2, _borderless())
    for row, step in enumerate(steps):
        cursor = table.cellAt(row, 0).firstCursorPosition()
        cursor.insertText(f"{step.label} ")
        sums = _SUM.sub(lambda found: _unbroken_if_short(found[0]), step.working)
        cursor.insertText(_UNBROKEN_SPACE + sums, aside)
        cell = table.cellAt(row, 1)
        cell.setFormat(set_apart)
        cursor = cell.firstCursorPosition()
        cursor.setBlockFormat(right)
        cursor.insertText(_unbroken_if_short(step.result), strong)


def _borderless() -> QTextTableFormat:
    made = QTextTableFormat()
    made.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    made.setBorder(0)
    made.setBorderCollapse(False)
    made.setCellSpacing(0)
    made.setCellPadding(theme.px(2))
    return made


def _unbroken_if_short(text: str) -> str:
    return text.replace(" ", _UNBROKEN_SPACE) if len(text) <= _LONGEST_UNBROKEN else text
