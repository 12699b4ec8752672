"""A board in the window. It paints what it is given."""

from PySide6.QtCore import QPointF, QSize, QSizeF, Qt
from PySide6.QtGui import QMouseEvent, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from lasttake_core.backgammon.setup import BOTTOM, TOP
from lasttake_desktop.drawing.board.geometry import Geometry, fitted
from lasttake_desktop.drawing.board.painter import (
    NAMES,
    paint_empty_board,
    paint_pieces,
    score_text,
)
from lasttake_desktop.drawing.board.scene import Scene
from lasttake_desktop.widgets import theme
from lasttake_desktop.widgets.access import Role
from lasttake_desktop.widgets.brush import Brush, painting


class Board(QWidget):
    accessible_role = Role.Graphic

    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self._empty = QPixmap()
        self._look: object = None
        self.setAccessibleName("Backgammon board")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def places(self) -> Geometry:
        return Geometry(bool(self.scene and self.scene.home_on_left))

    def on_board(self, event: QMouseEvent) -> QPointF:
        """Where the mouse is, in the board's own units."""
        return fitted(QSizeF(self.size())).inverted()[0].map(event.position())

    def show_scene(self, scene: Scene | None) -> None:
        if scene != self.scene:
            self.scene = scene
            self.setAccessibleDescription(_spoken(scene) if scene else "")
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(240), theme.px(190))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.scene is None:
            return
        with painting(self) as brush:
            brush.painter.drawPixmap(0, 0, self._empty_board(self.scene))
            brush.painter.setTransform(fitted(QSizeF(self.size())))
            paint_pieces(brush, self.scene, theme.colours())
            self.paint_on_top(brush)

    def _empty_board(self, scene: Scene) -> QPixmap:
        """It is half of the painting, and the same from card to card."""
        size, ratio, colours = self.size(), self.devicePixelRatio(), theme.colours()
        look = size, ratio, colours, scene.board, scene.home_on_left, scene.numbered_for
        if look != self._look:
            self._look, self._empty = look, QPixmap(size * ratio)
            self._empty.setDevicePixelRatio(ratio)
            self._empty.fill(Qt.GlobalColor.transparent)
            with painting(self._empty) as brush:
                brush.painter.setTransform(fitted(QSizeF(size)))
                paint_empty_board(brush, scene, colours)
        return self._empty

    def paint_on_top(self, brush: Brush) -> None:
        """For a subclass to draw more, in the board's own units."""


def _spoken(scene: Scene) -> str:
    setup, sentences = scene.setup, []
    for seat in (BOTTOM, TOP):
        stacks = (f"{n} on {point}" for point, n in enumerate(setup.sides[seat], 1) if n)
        sentences += [f"{NAMES[seat]}: {', '.join(stacks)}", score_text(setup, seat)]
    owner = "centre" if setup.cube_seat is None else NAMES[setup.cube_seat]
    turn = f"{'Has doubled' if setup.doubled else 'On roll'}: {NAMES[setup.on_roll]}"
    sentences += [
        turn if scene.winner is None else f"Winner: {NAMES[scene.winner]}",
        f"Cube {setup.cube}: {owner}",
        f"Dice: {setup.roll}" if setup.roll else "",
    ]
    return ". ".join(filter(None, sentences))
