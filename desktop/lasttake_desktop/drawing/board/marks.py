"""What feedback draws on the board."""

from collections import Counter
from math import hypot

from msgspec import Struct
from PySide6.QtCore import QPointF

from lasttake_core.cards.board_view import (
    ArrowMark,
    CheckerMark,
    LinkMark,
    PointMark,
    QuadrantMark,
    Tone,
)
from lasttake_core.position import BAR
from lasttake_desktop.drawing.board.geometry import (
    CHECKER,
    MIDDLE,
    POINT_LENGTH,
    TALLEST_ON_BAR,
    TALLEST_STACK,
    Geometry,
    arc,
)
from lasttake_desktop.drawing.board.scene import Scene
from lasttake_desktop.widgets.brush import Brush, faded

# The same in both themes, since they lie on the board and not on the page.
AMBER = "#f0a81d"
BLUE = "#1d6fd1"
TONES = {Tone.PLAIN: BLUE, Tone.PENALTY: "#e0452b", Tone.CANCELLED: "#8b9398"}
_BAR_QUADRANT = 5
_HEAD, _WIDTH = 36, 10
# Arrows of the two plays keep this far apart, so that a move which they share shows twice.
_APART = 16


class Face(Struct, frozen=True):
    """How one visible checker of a stack is drawn."""

    text: str = ""
    tone: Tone | None = None
    # In a stack too tall to show whole, one checker stands for all that share its mark.
    times: int = 1


def stack_faces(scene: Scene, seat: int, point: int, count: int) -> list[Face]:
    """From the foot of the stack to its tip."""
    if not count:
        return []
    room = TALLEST_ON_BAR if point == BAR else TALLEST_STACK
    rings = [
        mark
        for mark in scene.marks
        if isinstance(mark, CheckerMark) and (scene.seat(mark.player), mark.point) == (seat, point)
    ]
    marked = [Face(ring.label, ring.tone) for ring in rings for _ in range(ring.count)]
    if count <= room:
        return [*[Face()] * (count - len(marked)), *reversed(marked)]
    if not marked:
        return [*[Face()] * (room - 1), Face(str(count))]
    if len(marked) >= room:
        marked = [Face(ring.label, ring.tone, ring.count) for ring in rings[: room - 1]]
    return [Face(str(count)), *[Face()] * (room - 1 - len(marked)), *reversed(marked)]


def paint_ring(brush: Brush, centre: QPointF, face: Face) -> None:
    if face.tone is None:
        return
    if face.tone is Tone.CANCELLED:
        brush.disc(centre, CHECKER / 2 - 1, faded(TONES[face.tone], 0.5))
    else:
        brush.disc(centre, CHECKER / 2 - 4, None, TONES[face.tone], 8)
    if face.times > 1:
        brush.pill(centre + QPointF(26, 34), f"×{face.times}", 25, TONES[face.tone], "#ffffff")


def paint_under(brush: Brush, layout: Geometry, scene: Scene) -> None:
    for mark in scene.marks:
        seat = scene.seat(mark.player)
        if isinstance(mark, QuadrantMark):
            area = layout.span(seat, *_ends(mark.quadrant)).adjusted(3, 3, -3, -3)
            brush.box(area, faded(BLUE, 0.03), 10, faded(BLUE, 0.8), 4)
        elif isinstance(mark, PointMark) and mark.point != BAR:
            colour = AMBER if mark.tone is Tone.PLAIN else faded(TONES[mark.tone], 0.55)
            brush.shape(layout.triangle(seat, mark.point), colour)


def paint_over(brush: Brush, layout: Geometry, scene: Scene) -> None:
    for mark in scene.marks:
        if isinstance(mark, LinkMark):
            _link(brush, layout, scene, mark)
    for mark in scene.marks:
        seat = scene.seat(mark.player)
        if isinstance(mark, QuadrantMark) and mark.label:
            area = layout.span(seat, *_ends(mark.quadrant))
            upper = area.center().y() < MIDDLE
            # Off centre, to keep clear of the reference points' labels.
            shift = QPointF(-100 if scene.home_on_left else 100, -30 if upper else 30)
            centre = QPointF(area.center().x(), MIDDLE) + shift * (mark.quadrant != _BAR_QUADRANT)
            brush.pill(centre, mark.label, 29, BLUE, "#ffffff")
        elif isinstance(mark, PointMark) and mark.label:
            fill, ink = (
                (AMBER, "#1e2528") if mark.tone is Tone.PLAIN else (TONES[mark.tone], "#ffffff")
            )
            brush.pill(layout.along(seat, mark.point, POINT_LENGTH + 28), mark.label, 25, fill, ink)


def _ends(quadrant: int) -> tuple[int, int]:
    return (BAR, BAR) if quadrant == _BAR_QUADRANT else (6 * quadrant - 5, 6 * quadrant)


def _link(brush: Brush, layout: Geometry, scene: Scene, link: LinkMark) -> None:
    """An arc from the tip of one stack to the tip of the other, bowed towards the middle."""
    seat = scene.seat(link.player)
    start, end = (
        layout.along(seat, point, min(scene.setup.count(seat, point), TALLEST_STACK) * CHECKER + 2)
        for point in (link.first, link.second)
    )
    bow = (start + end) / 2
    if (start.y() < MIDDLE) == (end.y() < MIDDLE):
        inner = min(start.y(), end.y(), key=lambda y: abs(y - MIDDLE))
        bow.setY(inner + (110 if inner < MIDDLE else -110))
    curve = arc(start, bow, end)
    brush.line(curve, faded("#ffffff", 0.7), 10)
    brush.line(curve, "#4a555b", 5)
    for tip in (start, end):
        brush.disc(tip, 9, "#4a555b", "#ffffff", 2)


def paint_arrows(brush: Brush, layout: Geometry, scene: Scene) -> None:
    for tone in (Tone.PENALTY, Tone.PLAIN):
        moved: Counter[int] = Counter()
        for mark in scene.marks:
            if isinstance(mark, ArrowMark) and mark.tone is tone:
                seat = scene.seat(mark.player)
                shift = QPointF(0, _APART if tone is Tone.PLAIN else -_APART)
                moved[mark.start] -= 1
                start, end = (
                    layout.resting(seat, point, scene.count(seat, point) + moved[point]) + shift
                    for point in (mark.start, mark.end)
                )
                if not mark.end:
                    end += QPointF(0, 50 * moved[mark.end])
                moved[mark.end] += 1
                _arrow(brush, start, end, tone)


def _arrow(brush: Brush, start: QPointF, end: QPointF, tone: Tone) -> None:
    """Bowed towards the middle, clear of the stacks that it passes."""
    bow = (start + end) / 2
    reach = min(0.35 * abs(start.x() - end.x()), 130) * (1 if tone is Tone.PLAIN else 1.5)
    bow += QPointF(0, reach if bow.y() < MIDDLE else -reach)
    last = end - bow
    heading = last / (hypot(last.x(), last.y()) or 1)
    neck, across = end - heading * _HEAD, QPointF(-heading.y(), heading.x()) * _HEAD / 2
    shaft = arc(start, bow, neck)
    brush.line(shaft, faded("#ffffff", 0.85), _WIDTH + 7)
    brush.line([neck + across, end, neck - across, neck + across], faded("#ffffff", 0.85), 7)
    brush.line(shaft, TONES[tone], _WIDTH, dashed=tone is Tone.PENALTY)
    brush.shape([neck + across, end, neck - across], TONES[tone])
    brush.disc(start, _WIDTH, TONES[tone])
