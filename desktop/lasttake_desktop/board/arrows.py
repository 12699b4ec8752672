"""Plays drawn on the board: the best in solid blue, and a worse one in dashed red."""

from collections import Counter
from math import hypot

from PySide6.QtCore import QPointF

from lasttake_core.cards.board_view import ArrowMark, Tone
from lasttake_desktop.board.geometry import MIDDLE, Geometry, arc
from lasttake_desktop.board.marks import TONES
from lasttake_desktop.board.scene import Scene
from lasttake_desktop.look.brush import Brush, faded

_HEAD, _WIDTH = 36, 10
# Arrows of the two plays keep this far apart, so that a move which they share shows twice.
_APART = 16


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
