"""The crib, a worksheet with its answers, and the last take at every score."""

from collections.abc import Container, Iterator, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QTextCharFormat, QTextCursor, QTextDocument

from lasttake_core.analyser.grid import Grid
from lasttake_core.analyser.what_if import FURTHEST
from lasttake_core.backgammon.setup import BOTTOM
from lasttake_core.cards.answers import ChoiceAnswer
from lasttake_core.cards.card import Card
from lasttake_core.cards.lesson import Lesson
from lasttake_core.cards.pictures import Table
from lasttake_core.feedback.answer_key import answer_key
from lasttake_core.notation.xgid import xgid_of
from lasttake_core.study.settings import Settings
from lasttake_desktop.drawing.board import geometry
from lasttake_desktop.drawing.board.painter import paint_board
from lasttake_desktop.drawing.board.scene import card_scene, setup_scene
from lasttake_desktop.drawing.charts import by_score
from lasttake_desktop.export import paper
from lasttake_desktop.export.paper import Block, Columns, Sheet
from lasttake_desktop.widgets.brush import LEFT, Brush
from lasttake_desktop.widgets.colours import LIGHT

# In percent of a point to each unit: 11-point type, then 10, 8 and under 5.
_LARGEST, _USUAL, _READABLE, _SMALLEST = 80, 70, 58, 32
# Wider columns than this leave a table's figures too far apart to read across.
_WIDEST_COLUMN = 500
_ACROSS, _DOWN, _SCALE = 2, 3, 0.6
_BETWEEN_ROWS = 16
_GRID_BOARD = 340
_NO_COUNT = f"A dash stands for a count that is not within {FURTHEST} pips of the present one."
_BLANK, _BOX = "_" * 6, "○"


def crib_sheet(lessons: Sequence[Lesson], size: str, *, squeezed: bool = False) -> list[Sheet]:
    """On one sheet if the type stays readable, or at any size if it is `squeezed`."""
    shrinking = range(_LARGEST, (_SMALLEST if squeezed else _READABLE) - 1, -1)
    for percent in (*shrinking, _USUAL):
        columns = Columns(size, 2, percent / 100)
        if columns.width > _WIDEST_COLUMN:
            columns = Columns(size, 3, percent / 100)
        sheets = columns.flow("Crib sheet", list(_blocks(lessons, columns.width)))
        if len(sheets) == 1:
            break
    return sheets


def _blocks(lessons: Sequence[Lesson], width: float) -> Iterator[Block]:
    for lesson in lessons:
        yield paper.heading(lesson.title, width)
        for block in lesson.blocks:
            assert isinstance(block, str | Table)
            yield (
                paper.markdown(block, width)
                if isinstance(block, str)
                else paper.table(block, width)
            )


def worksheet(
    title: str, cards: Sequence[Card], settings: Settings, met: Container[str], size: str
) -> list[Sheet]:
    """`met` holds the ids of the skills whose methods its answers may use."""
    columns = Columns(size, _ACROSS, _SCALE)
    numbered, row_height = list(enumerate(cards, 1)), columns.height / _DOWN
    questions = [_text(n, [("", _question(card))], columns.width) for n, card in numbered]
    board_height = row_height - max(each.height for each in questions) - _BETWEEN_ROWS
    placed = [
        (
            columns.corner(place % _ACROSS, place // _ACROSS % _DOWN * row_height),
            _problem(card, question, QSizeF(columns.width, board_height), settings),
        )
        for place, (card, question) in enumerate(zip(cards, questions, strict=True))
    ]
    on_a_sheet = _ACROSS * _DOWN
    problems = (placed[first : first + on_a_sheet] for first in range(0, len(placed), on_a_sheet))
    key = [_text(n, list(_solution(card, met)), columns.width) for n, card in numbered]
    return [
        *(Sheet(title, _SCALE, tuple(blocks)) for blocks in problems),
        *columns.flow("Tables", list(_tables(cards, columns.width))),
        *columns.flow("Answers", key),
    ]


def _question(card: Card) -> str:
    givens = [f"{given.label}: {given.value}." for given in card.givens]
    asked = (
        f"{question}\n" + "    ".join(f"{_BOX}\N{NO-BREAK SPACE}{each}" for each in answer.listed)
        if isinstance(answer, ChoiceAnswer) and answer.listed
        else f"{question} {_BLANK * (3 if card.roll else 1)}"
        for question, answer in card.parts
    )
    return " ".join((*givens, *asked, *["See the tables at the end."] * bool(card.aids)))


def _problem(card: Card, question: Block, room: QSizeF, settings: Settings) -> Block:
    scene = card_scene(card, settings, revealed=False)
    board = QSizeF(geometry.WIDTH, geometry.HEIGHT).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)

    def paint(brush: Brush) -> None:
        if scene:
            brush.painter.save()
            paint_board(brush, board, replace(scene, board="paper"), LIGHT)
            brush.painter.restore()
        else:
            area = QRectF(QPointF(), board).adjusted(0, 14, 0, -14)
            brush.box(area, None, 6, LIGHT.line)
            brush.text(area, "    ".join(given.value for given in card.givens), 48, LIGHT.ink)
        brush.painter.translate(0, board.height() + 2)
        question.paint(brush)

    return Block(board.height() + question.height, paint)


def _tables(cards: Sequence[Card], width: float) -> Iterator[Block]:
    needed: dict[Table, list[str]] = {}
    for number, card in enumerate(cards, 1):
        for table in (aid for aid in card.aids if isinstance(aid, Table)):
            needed.setdefault(table, []).append(str(number))
    for table, numbers in needed.items():
        yield replace(paper.markdown(f"**For {', '.join(numbers)}**", width), is_heading=True)
        yield paper.table(table, width)


def _solution(card: Card, met: Container[str]) -> Iterator[tuple[str, str]]:
    """Each line as its bold part and the rest."""
    answer = card.answer
    others = map(answer.label, answer.right[1:]) if isinstance(answer, ChoiceAnswer) else ()
    key = answer_key(card, met)
    yield str(answer), "".join(f"  Also right: {other}." for other in others)
    lines = (key.reason, key.costs, *map(str, key.working), key.by_method)
    yield from (("", line) for line in lines if line)
    if card.note:
        yield "Note: ", card.note
    if card.situation:
        yield "", xgid_of(card.situation, card.dice, card.view.doubled)


def _text(number: int, lines: Sequence[tuple[str, str]], width: float) -> Block:
    document, plain, bold = QTextDocument(), QTextCharFormat(), QTextCharFormat()
    document.setDefaultFont(paper.font())
    bold.setFontWeight(QFont.Weight.DemiBold)
    cursor = QTextCursor(document)
    cursor.insertText(f"{number}.  ", bold)
    for place, (strong, rest) in enumerate(lines):
        cursor.insertText("\n" * bool(place) + strong, bold)
        cursor.insertText(rest, plain)
    return paper.document_block(document, width)


def grid_sheet(grid: Grid, settings: Settings, size: str) -> list[Sheet]:
    """Under the board that it is for."""
    columns, setup = Columns(size, 1, 1), grid.bench.setup
    scene = replace(setup_scene(replace(setup, roll=None), settings), board="paper")
    room = QSizeF(columns.width, _GRID_BOARD)
    roller = "you" if setup.on_roll == BOTTOM else "your opponent"
    words = f"With {roller} on roll at {grid.bench.pips[setup.on_roll]} pips."
    blocks = (
        Block(room.height(), lambda brush: paint_board(brush, room, scene, LIGHT)),
        paper.markdown(f"{words} {grid.caption} {_NO_COUNT}", columns.width),
        Block(
            by_score.grid_height(grid.longest),
            partial(by_score.paint_grid, grid=grid, width=columns.width, colours=LIGHT),
        ),
        Block(
            20,
            lambda brush: brush.text(
                QRectF(0, 0, columns.width, 20),
                xgid_of(setup.situation(), None, setup.doubled),
                9,
                LIGHT.muted,
                LEFT,
            ),
        ),
    )
    return columns.flow(by_score.TITLE, blocks)
