"""Sheets of paper: blocks set in columns, and painted to a PDF or a picture."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QFontMetricsF,
    QPageSize,
    QPalette,
    QPdfWriter,
    QTextDocument,
)

from lasttake_core.cards.pictures import Table
from lasttake_desktop.drawing.pictures import paint_table, table_height
from lasttake_desktop.widgets import theme
from lasttake_desktop.widgets.brush import LEFT, RIGHT, Brush, painting
from lasttake_desktop.widgets.colours import LIGHT
from lasttake_desktop.widgets.rich_text import prose_document

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
# In points.
_MARGIN, _HEADER = 36, 30
_RESOLUTION = 720
# In the units of a block, in which text is 14 high.
TEXT, _GUTTER, _GAP = 14, 30, 10


class Block(Struct, frozen=True):
    height: float
    paint: Callable[[Brush], None]
    # It is never left at the foot of a column.
    is_heading: bool = False


class Sheet(Struct, frozen=True):
    title: str
    # Points to each unit of its blocks.
    scale: float
    blocks: tuple[tuple[QPointF, Block], ...]


class Columns(Struct, frozen=True):
    paper: str
    count: int
    scale: float

    @property
    def width(self) -> float:
        across = (size_of(self.paper).width() - 2 * _MARGIN) / self.scale
        return (across - _GUTTER * (self.count - 1)) / self.count

    @property
    def height(self) -> float:
        return (size_of(self.paper).height() - 2 * _MARGIN - _HEADER) / self.scale

    def flow(self, title: str, blocks: Sequence[Block]) -> list[Sheet]:
        """Down each column in turn, on as many sheets as it takes."""
        sheets: list[list[tuple[QPointF, Block]]] = [[]]
        column, top = 0, 0.0
        for place, block in enumerate(blocks):
            together = blocks[place : place + 1 + block.is_heading]
            if top and top + sum(each.height + _GAP for each in together) - _GAP > self.height:
                column, top = (column + 1) % self.count, 0
                if column == 0:
                    sheets.append([])
            sheets[-1].append((self.corner(column, top), block))
            top += block.height + _GAP
        return [Sheet(title, self.scale, tuple(placed)) for placed in sheets if placed]

    def corner(self, column: int, top: float) -> QPointF:
        return QPointF(column * (self.width + _GUTTER), top)


def usual_paper() -> str:
    is_letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    return "letter" if is_letter else "a4"


def size_of(paper: str) -> QSizeF:
    return QPageSize(PAPERS[paper]).size(QPageSize.Unit.Point)


def font(*, bold: bool = False) -> QFont:
    """Without hinting, which is for a screen's pixels."""
    made = QFont(theme.font(TEXT, bold=bold))
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return made


def heading(text: str, width: float) -> Block:
    def paint(brush: Brush) -> None:
        brush.text(QRectF(0, 4, width, 24), text, 19, LIGHT.accent, LEFT, bold=True)
        brush.line([QPointF(0, 31), QPointF(width, 31)], LIGHT.accent, 1.2)

    return Block(31, paint, is_heading=True)


def markdown(text: str, width: float) -> Block:
    """For the app's own words only."""
    return document_block(prose_document(text, font()), width)


def document_block(document: QTextDocument, width: float) -> Block:
    document.setDocumentMargin(0)
    document.setTextWidth(width)

    def paint(brush: Brush) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, QColor(LIGHT.ink))
        document.documentLayout().draw(brush.painter, context)

    return Block(document.size().height(), paint)


def table(shown: Table, width: float) -> Block:
    return Block(table_height(shown), partial(paint_table, table=shown, width=width, colours=LIGHT))


def paint_sheet(brush: Brush, sheets: Sequence[Sheet], place: int, paper: str) -> None:
    """In points."""
    sheet, painter = sheets[place], brush.painter
    header = QRectF(_MARGIN, _MARGIN - 4, size_of(paper).width() - 2 * _MARGIN, 20)
    number = f"  ·  {place + 1} of {len(sheets)}" * (len(sheets) > 1)
    brush.text(header, f"Last Take{number}", 8, LIGHT.muted, RIGHT)
    metrics = QFontMetricsF(theme.font(11, bold=True))
    title = metrics.elidedText(sheet.title, Qt.TextElideMode.ElideRight, header.width() - 90)
    brush.text(header, title, 11, LIGHT.ink, LEFT, bold=True)
    for corner, block in sheet.blocks:
        painter.save()
        painter.translate(_MARGIN, _MARGIN + _HEADER)
        painter.scale(sheet.scale, sheet.scale)
        painter.translate(corner)
        block.paint(brush)
        painter.restore()


def as_pdf(sheets: Sequence[Sheet], paper: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(sheets[0].title)
    writer.setCreator("Last Take")
    writer.setPageSize(QPageSize(PAPERS[paper]))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(_RESOLUTION)
    with painting(writer) as brush:
        brush.painter.scale(_RESOLUTION / 72, _RESOLUTION / 72)
        for place in range(len(sheets)):
            if place:
                writer.newPage()
            paint_sheet(brush, sheets, place, paper)
    return bytes(buffer.data().data())
