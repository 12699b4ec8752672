"""One bar, split into named parts."""

from PySide6.QtCore import QRectF

from lasttake_core.cards.pictures import SplitBar
from lasttake_core.text.numbers import number
from lasttake_desktop.look import theme
from lasttake_desktop.look.brush import LEFT, Brush, text_width
from lasttake_desktop.pictures.canvas import Canvas


class SplitBarView(Canvas):
    def __init__(self, bar: SplitBar) -> None:
        self._bar = bar
        self._labels = [f"{name} {number(value, 2)}" for name, value in bar.parts]
        super().__init__(bar.title or "Split bar", 64, ", ".join(self._labels))

    def paint(self, brush: Brush, width: float) -> None:
        colours, parts = theme.colours(), self._bar.parts
        brush.text(QRectF(0, 0, width, 16), self._bar.title, 13, colours.muted, LEFT)
        total = sum(value for _, value in parts) or 1
        fills = (colours.accent, colours.warm, colours.bad, colours.muted)
        left = key = 0.0
        for place, ((_, value), label) in enumerate(zip(parts, self._labels, strict=True)):
            fill, length = fills[place % len(fills)], width * value / total
            if value > 0:
                brush.box(QRectF(left, 21, max(length - 2, 1.5), 18), fill, 3)
            brush.box(QRectF(key, 48, 11, 11), fill, 2)
            brush.text(QRectF(key + 16, 44, width, 19), label, 13, colours.ink, LEFT)
            left, key = left + length, key + text_width(label, 13) + 32
