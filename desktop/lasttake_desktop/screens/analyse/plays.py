"""The ranked plays of the analyser's dice. A play made on the board is found among them."""

import textwrap

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from lasttake_core.analyser.report import Report, plays_figures
from lasttake_core.backgammon.moving import Moving
from lasttake_core.backgammon.truth import PricedPlay
from lasttake_core.cards.board_view import compared
from lasttake_core.solver.decisions import find_play
from lasttake_desktop.drawing.board.mover import MovingBoard
from lasttake_desktop.drawing.board.play_input import PlayInput
from lasttake_desktop.drawing.board.scene import Scene
from lasttake_desktop.widgets import theme
from lasttake_desktop.widgets.layout import column
from lasttake_desktop.widgets.listing import Listing
from lasttake_desktop.widgets.text import label, paragraph

_ROWS_SHOWN, _ROW, _WIDEST_HEADING = 6, 31, 13


class RankedPlays(QWidget):
    def __init__(self, board: MovingBoard) -> None:
        super().__init__()
        self._board, self._title = board, label(role="title")
        self._ranked: tuple[PricedPlay, ...] = ()
        self._scene: Scene | None = None
        self.listing = Listing("Plays", ("Play",))
        self.input = PlayInput(board, "Find")
        self.problem = paragraph(role="problem")
        self.listing.currentItemChanged.connect(self._draw)
        self.input.entered.connect(lambda text: board.change(lambda moving: moving.typed(text)))
        self.input.refused.connect(self._refuse)
        board.moved.connect(self._find)
        before = label("Before the roll", "small")
        self.setLayout(column(self._title, self.listing, self.input, self.problem, before, gap=6))

    def show_for(self, report: Report | None, scene: Scene) -> None:
        self._ranked, self._scene = report.plays if report else (), scene
        self.setVisible(bool(self._ranked))
        if not (report and report.measure):
            return
        self._title.setText(f"{scene.setup.roll}:  {self._ranked[0]}")
        table = plays_figures(self._ranked, report.measure)
        self.listing.setColumnCount(len(table.header))
        # On two lines, a long heading leaves its room to the plays.
        self.listing.setHeaderLabels(
            [textwrap.fill(name, _WIDEST_HEADING) for name in table.header]
        )
        rows = theme.px(_ROW * min(len(self._ranked), _ROWS_SHOWN) + 14)
        self.listing.setFixedHeight(self.listing.header().sizeHint().height() + rows)
        self.listing.refill(zip(self._ranked, table.rows, strict=True), keep_place=False)

    def _draw(self) -> None:
        """The play that is picked, beside the best, on a board that is ready for another try."""
        picked, scene = self.listing.value, self._scene
        if picked and scene and scene.setup.roll:
            self._board.show_scene(
                replace(scene, marks=compared(str(picked), str(self._ranked[0])))
            )
            position = scene.setup.situation().position
            self._board.begin(Moving.of(position.roller, scene.setup.roll, position.opponent))
            self.input.field.clear()
            self.problem.hide()

    def _find(self, moving: Moving) -> None:
        self.problem.hide()
        if not moving.left:
            self.listing.pick(find_play(moving.side, self._ranked, moving.hits))
            self._draw()

    def _refuse(self, reason: str) -> None:
        self.problem.setText(reason)
        self.problem.show()
