"""The crib on one sheet, in the largest type that fits."""

from collections.abc import Iterator, Sequence

from lasttake_core.cards.pictures import Table
from lasttake_core.decks.lessons import Lesson
from lasttake_desktop.export import paper
from lasttake_desktop.export.paper import Block, Columns, Sheet

# In percent of a point to each unit: from 11-point type down to 5.
_SCALES = range(80, 34, -1)
# Wider columns than this leave a table's figures too far apart to read across.
_WIDEST_COLUMN = 500


def crib_sheet(lessons: Sequence[Lesson], size: str) -> list[Sheet]:
    for percent in _SCALES:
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
