"""The boards beside the list of positions: the one at the cursor, or all that are selected."""

from collections.abc import Sequence

from PySide6.QtWidgets import QStackedWidget

from lasttake_core.collection import Collection, PositionRecord
from lasttake_core.collection.saved_positions import title_of
from lasttake_desktop.drawing.board.scene import Scene, setup_scene
from lasttake_desktop.drawing.board.widget import Board
from lasttake_desktop.widgets import theme
from lasttake_desktop.widgets.layout import STRETCH, Box, Scroller, column, shared
from lasttake_desktop.widgets.text import label, paragraph

_ACROSS, _MOST = 2, 24
_SMALL_HEIGHT = 180


class Boards(QStackedWidget):
    def __init__(self, collection: Collection) -> None:
        super().__init__()
        self._collection = collection
        self.board, self._small = Board(), column(gap=8)
        self._scroller = Scroller(self._small, "Selected boards")
        self.addWidget(self.board)
        self.addWidget(self._scroller)

    def show_for(self, positions: Sequence[PositionRecord]) -> None:
        self.setCurrentIndex(int(len(positions) > 1))
        if len(positions) <= 1:
            self.board.show_scene(self._scene(positions[0]) if positions else None)
            self._small.refill()
            return
        tiles = [(self._tile(each), 1) for each in positions[:_MOST]]
        tiles += [(column(), 1)] * (len(tiles) % _ACROSS)
        lines = (shared(*tiles[n : n + _ACROSS], gap=8) for n in range(0, len(tiles), _ACROSS))
        more = (
            [label(f"And {len(positions) - _MOST:,} more.", "small")] if positions[_MOST:] else []
        )
        self._small.refill(*lines, *more, STRETCH)

    def _tile(self, position: PositionRecord) -> Box:
        board = Board()
        board.show_scene(self._scene(position))
        board.setFixedHeight(theme.px(_SMALL_HEIGHT))
        board.setMinimumWidth(1)
        return column(board, paragraph(title_of(position), "small"), STRETCH, gap=0)

    def _scene(self, position: PositionRecord) -> Scene:
        return setup_scene(self._collection.positions.setup_of(position), self._collection.settings)
