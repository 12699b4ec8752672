"""The board on which a roll is played: on cards, in a race and in the analyser."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QEasingCurve, QPointF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QMouseEvent

from lasttake_core.backgammon.moves import Move, sent_back
from lasttake_core.backgammon.moving import IllegalPlayError, Moving, read_moves, written
from lasttake_core.backgammon.setup import BOTTOM
from lasttake_desktop.drawing.board import marks
from lasttake_desktop.drawing.board.geometry import CHECKER, own_point
from lasttake_desktop.drawing.board.painter import checker_colours, paint_checker
from lasttake_desktop.drawing.board.scene import Scene
from lasttake_desktop.drawing.board.widget import Board
from lasttake_desktop.widgets.brush import Brush, faded

GLIDE_MS = 180
_DRAG_DISTANCE = 40


class MovingBoard(Board):
    """A plain board until `begin`. It takes no focus: its keys come through a PlayInput."""

    moved = Signal(Moving)
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.moving: Moving | None = None
        self.glides = True
        # The point whose landings show: under the mouse, or picked by key.
        self.picked: int | None = None
        self._pressed_at: QPointF | None = None
        self._dragged_to: QPointF | None = None
        self._flights: list[tuple[int, QPointF, QPointF]] = []
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self._glide.valueChanged.connect(lambda _: self.update())
        self._glide.finished.connect(self._land)
        self.setMouseTracking(True)

    def begin(self, moving: Moving) -> None:
        """For the player on roll in the scene on show."""
        self.picked = None
        self._show(moving)

    def show_scene(self, scene: Scene | None) -> None:
        self._glide.stop()
        self.moving, self.picked, self._flights = None, None, []
        self._pressed_at = self._dragged_to = None
        super().show_scene(scene)

    def show_pips(self, shown: bool) -> None:
        """Without ending a play that is being made."""
        super().show_scene(self.scene and replace(self.scene, show_pips=shown))

    def glide(self, seat: int, moves: Sequence[Move]) -> None:
        """These moves have led to the scene on show."""
        if not (self.scene and self.glides and moves):
            return
        scene, self._flights = replace(self.scene, lifted=()), []
        for place, move in enumerate(moves):
            left = sum(earlier.start == move.start for earlier in moves[:place])
            scene = replace(scene, lifted=(*scene.lifted, (seat, move.end)))
            start = self.places.resting(seat, move.start, scene.count(seat, move.start) + left)
            end = self.places.resting(seat, move.end, scene.count(seat, move.end))
            self._flights.append((seat, start, end))
        super().show_scene(scene)
        self._glide.stop()
        self._glide.start()

    def change(self, how: Callable[[Moving], Moving], *, glides: bool = True) -> None:
        """An illegal change is refused, with the reason."""
        if (before := self.moving) is None:
            return
        try:
            moving = how(before)
        except IllegalPlayError as error:
            self._show(before)
            self.refused.emit(str(error))
            return
        self._show(moving)
        if glides and moving.moves[: len(before.moves)] == before.moves != moving.moves:
            self.glide(self._seat, read_moves(written(moving.moves[len(before.moves) :])))
        self.moved.emit(moving)

    def pick_beside(self, way: int) -> None:
        """The next checker that can move, to the left (−1) or the right on screen."""
        sources = self.moving.sources if self.moving else []
        row = sorted(sources, key=lambda point: self.places.along(self._seat, point, 0).x())
        if row:
            place = row.index(self.picked) + way if self.picked in row else row.index(sources[0])
            self.picked = row[place % len(row)]
            self.update()

    def step_picked(self) -> None:
        """With none picked, the rearmost."""
        if self.moving and (sources := self.moving.sources):
            point = self.picked = self.picked if self.picked in sources else sources[0]
            self.change(lambda moving: moving.stepped(point))

    @property
    def _seat(self) -> int:
        return self.scene.setup.on_roll if self.scene else BOTTOM

    def _show(self, moving: Moving) -> None:
        assert self.scene
        setup = self.scene.setup
        other = sent_back(moving.opponent, moving.hits) or setup.sides[1 - self._seat]
        sides = (moving.side, other) if self._seat == BOTTOM else (other, moving.side)
        # Arrows start from the checkers as they first stood.
        drawn = () if moving.made else self.scene.marks
        self._glide.stop()
        self.moving, self._flights = moving, []
        super().show_scene(
            replace(
                self.scene,
                setup=replace(setup, sides=sides),
                dice=moving.faces,
                lifted=(),
                marks=drawn,
            )
        )

    def _land(self) -> None:
        self._flights = []
        super().show_scene(self.scene and replace(self.scene, lifted=()))

    def paint_on_top(self, brush: Brush) -> None:
        assert self.scene
        scene, places, seat = self.scene, self.places, self._seat
        if self.moving and self.picked in self.moving.sources and not self._flights:
            assert self.picked
            top = places.resting(
                seat, self.picked, scene.count(seat, self.picked) - (self._dragged_to is None)
            )
            brush.disc(top, CHECKER / 2, None, marks.AMBER, 8)
            for point in self.moving.landings(self.picked):
                landing = places.resting(seat, point, scene.count(seat, point))
                brush.disc(landing, CHECKER / 2 - 8, faded(marks.AMBER, 0.45), marks.AMBER, 4)
        if self._dragged_to is not None:
            paint_checker(brush, self._dragged_to, checker_colours(scene, seat))
        share = self._glide.currentValue()
        for mover, start, end in self._flights:
            paint_checker(brush, start + (end - start) * share, checker_colours(scene, mover))

    def _point_at(self, where: QPointF) -> int | None:
        place = self.places.place_at(where)
        return None if place is None else own_point(self._seat, place[0])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = self.on_board(event)
        self.picked = self._point_at(self._pressed_at)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (self.moving and self.scene):
            return
        here, start = self.on_board(event), self._pressed_at
        if start is None:
            if (point := self._point_at(here)) != self.picked:
                self.picked = point
                self.update()
            return
        is_drag = self._dragged_to is not None or (here - start).manhattanLength() > _DRAG_DISTANCE
        if is_drag and self.picked and self.moving.side[self.picked - 1]:
            self._dragged_to = here
            super().show_scene(replace(self.scene, lifted=((self._seat, self.picked),)))
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        here, source, dragged = self.on_board(event), self.picked, self._dragged_to is not None
        self._pressed_at = self._dragged_to = None
        if self.moving is None:
            return
        target = self._point_at(here)
        if dragged and source and target not in (None, source):
            assert target is not None
            self.change(lambda moving: moving.moved(Move(source, target)), glides=False)
        elif dragged:
            self._show(self.moving)
        elif any(face.contains(here) for face in self.places.dice(len(self.moving.dice))):
            self.change(Moving.swapped)
        elif event.button() == Qt.MouseButton.RightButton:
            self.change(Moving.taken_back)
        elif source:
            self.change(lambda moving: moving.stepped(source))
