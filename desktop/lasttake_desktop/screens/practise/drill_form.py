"""The terms of a drill: its score, side, cube, length and extent."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from lasttake_core.analyser.pasting import MOST_PIPS
from lasttake_core.backgammon.match_equity import MAX_AWAY
from lasttake_core.position import Player, Stakes
from lasttake_core.study.drill_order import CARDS, MINUTES, DrillOrder, Span
from lasttake_desktop.widgets import theme
from lasttake_desktop.widgets.controls import Picker, Stepper
from lasttake_desktop.widgets.layout import STRETCH, Item, column, framed, row
from lasttake_desktop.widgets.text import label

# Each with whether it is a range of scores.
_STAKES = {
    (Stakes.ANY, False): "As they come",
    (Stakes.MONEY, False): "Money",
    (Stakes.MATCH, False): "One score",
    (Stakes.MATCH, True): "A range of scores",
}
_SIDES = {None: "Either side", Player.ROLLER: "As doubler", Player.OPPONENT: "As taker"}
_CUBES = {None: "Any", 1: "A double to 2", 2: "A redouble to 4", 4: "A redouble to 8"}
_LENGTHS = {False: "Any length", True: "The roller has"}
_UNITS = {False: "cards", True: "minutes"}
_USUAL_PIPS, _USUAL_MINUTES = (60, 100), 5
_PICKER, _STEPPER, _GAP = 200, 86, 10


class DrillForm(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.stakes = Picker("Score", _STAKES, self._changed)
        self.yours = _SpanField("Points that you need", MAX_AWAY, self._changed)
        self.theirs = _SpanField("Points that your opponent needs", MAX_AWAY, self._changed)
        self.side = Picker("Side", _SIDES, self._changed)
        self.cube = Picker("Cube", _CUBES, self._changed)
        self.has_length = Picker("Race", _LENGTHS, self._changed)
        self.pips = _SpanField("The roller's pips", MOST_PIPS, self._changed)
        self.length = Stepper("Cards or minutes", CARDS, self._changed)
        self.unit = Picker("Unit", _UNITS, self._unit_picked)

        needs = ((self.yours, "away, for you"), (self.theirs, "away, for your opponent"))
        self._score = framed(
            column(*(row(f, label(whose), STRETCH, gap=8) for f, whose in needs), gap=8)
        )
        self._pips = framed(row(self.pips, label("pips"), gap=8))
        lines: dict[str, tuple[Item, ...]] = {
            "Score": (self.stakes,),
            "": (self._score,),
            "Side": (self.side,),
            "Cube": (self.cube,),
            "Race": (self.has_length, self._pips),
            "For": (self.length, self.unit),
        }
        self._names = [label(name, "muted") for name in lines]
        rows = (
            row(name, *items, STRETCH, gap=_GAP)
            for name, items in zip(self._names, lines.values(), strict=True)
        )
        self.setLayout(column(*rows, gap=10))

    def show_order(self, order: DrillOrder) -> None:
        is_range = order.stakes is Stakes.MATCH and any(
            low != high for low, high in (order.yours, order.theirs)
        )
        self.stakes.pick((order.stakes, is_range))
        self.yours.pick(order.yours)
        self.theirs.pick(order.theirs)
        self.side.pick(order.side)
        self.cube.pick(order.cube)
        self.has_length.pick(order.pips is not None)
        self.pips.pick(order.pips or _USUAL_PIPS)
        self.unit.pick(order.timed)
        self.length.pick(order.length, MINUTES if order.timed else CARDS)
        self._show_fields()

    def order(self, skills: tuple[str, ...], *, misses: bool) -> DrillOrder:
        return DrillOrder(
            skills,
            misses,
            stakes=self.stakes.value[0],
            yours=self.yours.span,
            theirs=self.theirs.span,
            cube=self.cube.value,
            pips=self.pips.span if self.has_length.value else None,
            side=self.side.value,
            length=self.length.value(),
            timed=self.unit.value,
        )

    def _unit_picked(self, timed: bool) -> None:
        self.length.pick(*((_USUAL_MINUTES, MINUTES) if timed else (DrillOrder().length, CARDS)))
        self._changed()

    def _changed(self, _value: object = None) -> None:
        self._show_fields()
        self.edited.emit()

    def _show_fields(self) -> None:
        stakes, is_range = self.stakes.value
        self._score.setVisible(stakes is Stakes.MATCH)
        self._names[1].setVisible(stakes is Stakes.MATCH)
        self.yours.show_range(is_range)
        self.theirs.show_range(is_range)
        self._pips.setVisible(self.has_length.value)
        for name in self._names:
            name.setFixedWidth(theme.px(50))
        for picker in (self.stakes, self.side, self.cube, self.has_length):
            picker.setFixedWidth(theme.px(_PICKER))
        for stepper in self.findChildren(Stepper):
            stepper.setFixedWidth(theme.px(_STEPPER))
        # With the number before it, it is as wide as the boxes above.
        self.unit.setFixedWidth(theme.px(_PICKER) - theme.px(_STEPPER) - theme.px(_GAP))


class _SpanField(QWidget):
    """One number, or from one to another."""

    def __init__(self, name: str, most: int, action: Callable[[int], object]) -> None:
        super().__init__()
        self.low = Stepper(name, (1, most), action)
        self.high = Stepper(f"{name}, at most", (1, most), action)
        self._upper = framed(row(label("to"), self.high, gap=8))
        self.setLayout(row(self.low, self._upper, gap=8))

    @property
    def span(self) -> Span:
        ends = self.low.value(), (self.low if self._upper.isHidden() else self.high).value()
        return min(ends), max(ends)

    def pick(self, span: Span) -> None:
        self.low.pick(span[0])
        self.high.pick(span[1])

    def show_range(self, is_range: bool) -> None:
        self._upper.setVisible(is_range)
