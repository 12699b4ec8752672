"""How much of each deck is mastered, begun and still new."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF

from lasttake_core.stats.progress import Mastery
from lasttake_desktop.look import theme
from lasttake_desktop.look.brush import LEFT, RIGHT, Brush, faded, text_width
from lasttake_desktop.pictures.canvas import Canvas

_ROW, _KEY, _COUNT = 29, 26, 52


class MasteryChart(Canvas):
    def __init__(self, decks: Mapping[str, Mastery]) -> None:
        spoken = ". ".join(
            f"{title}: {each.mastered} mastered, {each.learning} learning, {each.new} new"
            for title, each in decks.items()
        )
        super().__init__("Mastery of each deck", _ROW * len(decks) + _KEY, spoken)
        self._decks = decks

    def paint(self, brush: Brush, width: float) -> None:
        colours = theme.colours()
        fills = {
            "Mastered": colours.accent,
            "Learning": faded(colours.accent, 0.4),
        }
        left = max((text_width(title, 14) for title in self._decks), default=0) + 14
        for place, (title, mastery) in enumerate(self._decks.items()):
            line = QRectF(0, place * _ROW, width, _ROW)
            begun = mastery.mastered + mastery.learning
            brush.text(line, title, 14, colours.ink, LEFT)
            brush.text(line, f"{begun} / {mastery.total}", 12, colours.muted, RIGHT)
            bar = QRectF(left, line.center().y() - 4, width - left - _COUNT, 8)
            brush.box(bar, colours.sunken, 4)
            for count, fill in zip((mastery.mastered, begun), fills.values(), strict=True):
                if count:
                    brush.box(
                        bar.adjusted(0, 0, bar.width() * (count / mastery.total - 1), 0), fill, 4
                    )
        key = QRectF(0, len(self._decks) * _ROW + 8, width, _KEY - 8)
        for name, fill in (*fills.items(), ("New", colours.sunken)):
            brush.box(QRectF(key.left(), key.center().y() - 4, 14, 8), fill, 4)
            brush.text(key.adjusted(19, 0, 0, 0), name, 12, colours.muted, LEFT)
            key.setLeft(key.left() + text_width(name, 12) + 34)
