"""A board in the window. It paints what it is given."""

from PySide6.QtCore import QPointF, QSize, QSizeF
from PySide6.QtGui import QMouseEvent, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from lasttake_core.board_setup import BOTTOM, TOP
from lasttake_desktop.board.geometry import Geometry, fitted
from lasttake_desktop.board.painter import NAMES, paint_board, score_text
from lasttake_desktop.board.scene import Scene
from lasttake_desktop.look import theme
from lasttake_desktop.look.brush import Brush, painting
from lasttake_desktop.widgets.access import Role


class Board(QWidget):
    accessible_role = Role.Graphic

    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self._picture = QPixmap()
        self._pictured: object = None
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

    def paint_ahead(self, scene: Scene) -> None:
        """This scene is likely to be next, and will then need only copying."""
        ratio = self.devicePixelRatio()
        if self._picture.size() != self.size() * ratio:
            self._picture = QPixmap(self.size() * ratio)
        self._picture.setDevicePixelRatio(ratio)
        self._picture.fill(theme.colours().page)
        with painting(self._picture) as brush:
            paint_board(brush, QSizeF(self.size()), scene, theme.colours())
        self._pictured = self._look_of(scene)

    def _look_of(self, scene: Scene) -> object:
        return scene, self.size(), self.devicePixelRatio(), theme.colours()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(240), theme.px(190))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.scene is None:
            return
        with painting(self) as brush:
            if self._pictured == self._look_of(self.scene):
                brush.painter.drawPixmap(0, 0, self._picture)
            else:
                paint_board(brush, QSizeF(self.size()), self.scene, theme.colours())
                self.paint_on_top(brush)

    def paint_on_top(self, brush: Brush) -> None:
        """For a subclass to draw more, in the board's own units."""


def _spoken(scene: Scene) -> str:
    setup, sentences = scene.setup, []
    for seat in (BOTTOM, TOP):
        stacks = (f"{n} on {point}" for point, n in enumerate(setup.sides[seat], 1) if n)
        sentences += [f"{NAMES[seat]}: {', '.join(stacks)}", score_text(setup, seat)]
    owner = "centre" if setup.cube_seat is None else NAMES[setup.cube_seat]
    turn = f"On roll: {NAMES[setup.on_roll]}"
    sentences += [
        turn if scene.winner is None else f"Winner: {NAMES[scene.winner]}",
        f"Cube {setup.cube}: {owner}",
        f"Dice: {setup.roll}" if setup.roll else "",
    ]
    return ". ".join(filter(None, sentences))
