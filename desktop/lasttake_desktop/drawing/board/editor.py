"""A board on which checkers are placed, by mouse or by keyboard."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from lasttake_core.backgammon.moves import OFF
from lasttake_core.backgammon.setup import BOTTOM, TOP, Setup
from lasttake_core.position import BAR, IllegalPositionError
from lasttake_desktop.drawing.board import geometry, marks
from lasttake_desktop.drawing.board.geometry import own_point
from lasttake_desktop.drawing.board.painter import checker_colours, paint_checker
from lasttake_desktop.drawing.board.widget import Board
from lasttake_desktop.widgets.brush import Brush

HELP = (
    "Click a point for your checkers, right-click for theirs, or drag one. "
    "Keys: arrows pick a point, digits and + − set it, C changes colour."
)
_DRAG_DISTANCE = 50


class BoardEditor(Board):
    edited = Signal(Setup)
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Position editor")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        # The cursor is on one of the bottom player's points, and places one player's checkers.
        self._cursor, self._seat = 6, BOTTOM
        self._typed_one = False
        self._pressed_at: QPointF | None = None
        self._dragged_to: QPointF | None = None

    @property
    def _setup(self) -> Setup:
        return self.scene.setup if self.scene else Setup()

    def paint_on_top(self, brush: Brush) -> None:
        assert self.scene
        look = checker_colours(self.scene, self._seat)
        if self._dragged_to is not None:
            paint_checker(brush, self._dragged_to, look)
        elif self.hasFocus():
            point = own_point(self._seat, self._cursor)
            brush.box(self.places.span(self._seat, point, point), None, 10, marks.AMBER, 6)
            brush.disc(self.places.along(self._seat, point, 500), 18, look.face, marks.AMBER, 6)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at, self._typed_one = self.on_board(event), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        start, here = self._pressed_at, self.on_board(event)
        if start is None or (place := self.places.place_at(start)) is None:
            return
        seat = self._holder(place[0], start)
        moved = self._dragged_to is not None or (here - start).manhattanLength() > _DRAG_DISTANCE
        if seat is not None and moved:
            self._seat, self._dragged_to = seat, here
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        start, dragged = self._pressed_at, self._dragged_to is not None
        self._pressed_at = self._dragged_to = None
        self.update()
        source = None if start is None else self.places.place_at(start)
        target = self.places.place_at(self.on_board(event))
        if source is None or target is None:
            return
        if dragged:
            ends = (own_point(self._seat, place[0]) for place in (source, target))
            self._edit(lambda: self._setup.with_move(self._seat, *ends))
        elif target[0] != OFF:
            self._seat = TOP if event.button() == Qt.MouseButton.RightButton else BOTTOM
            self._cursor, height = target
            # A click on the tip of a stack takes that checker off.
            self._place(height - 1 if height == self._count else height)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, text = Qt.Key(event.key()), event.text().lower()
        after_one, self._typed_one = self._typed_one, text == "1" and not self._typed_one
        if key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._step_sideways(1 if key == Qt.Key.Key_Right else -1)
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self._cursor != BAR:
            column = min(self._cursor, BAR - self._cursor)
            self._cursor = BAR - column if key == Qt.Key.Key_Up else column
        elif text == "c":
            self._seat = 1 - self._seat
        elif text.isdecimal():
            # A second digit straight after a 1 makes a stack of 10 to 15.
            self._place(int(text) + 10 * (after_one and int(text) <= 5))
        elif text in ("+", "=", "-"):
            self._place(self._count + (-1 if text == "-" else 1))
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._place(0)
        else:
            super().keyPressEvent(event)
        self.update()

    @property
    def _count(self) -> int:
        return self._setup.count(self._seat, own_point(self._seat, self._cursor))

    def _place(self, count: int) -> None:
        point = own_point(self._seat, self._cursor)
        self._edit(lambda: self._setup.with_checkers(self._seat, point, count))

    def _edit(self, change: Callable[[], Setup]) -> None:
        try:
            self.edited.emit(change())
        except IllegalPositionError as error:
            self.refused.emit(str(error))

    def _step_sideways(self, way: int) -> None:
        upper = 12 < self._cursor < BAR or (self._cursor == BAR and self._seat == TOP)
        points = (*(range(13, BAR) if upper else range(1, 13)), BAR)
        row = sorted(points, key=lambda point: self.places.along(BOTTOM, point, 0).x())
        self._cursor = row[min(max(row.index(self._cursor) + way, 0), len(row) - 1)]

    def _holder(self, point: int, where: QPointF) -> int | None:
        """Whose checker lies here."""
        lower = where.y() > geometry.MIDDLE
        seats = {OFF: [BOTTOM if lower else TOP], BAR: [TOP if lower else BOTTOM]}
        candidates = seats.get(point, [BOTTOM, TOP])
        return next((s for s in candidates if self._setup.count(s, own_point(s, point))), None)
