"""The controls for the turn, the cube and the score of a position being set up."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from lasttake_core.backgammon.match_equity import MAX_AWAY
from lasttake_core.backgammon.moves import ROLLS, Roll
from lasttake_core.backgammon.setup import BOTTOM, TOP, Setup
from lasttake_core.position import near_limit
from lasttake_desktop.widgets.controls import Picker, Stepper, Switch, captioned
from lasttake_desktop.widgets.layout import STRETCH, column, framed, row

_CUBES = (2, 4, 8, 16, 32, 64)
# By seat, and whether that player has doubled.
_TURNS = {(BOTTOM, False): "You", (TOP, False): "Opponent", (TOP, True): "They double"}
_OWNERS = {None: "centre", BOTTOM: "yours", TOP: "theirs"}


class StateBar(QWidget):
    edited = Signal(Setup)

    def __init__(self) -> None:
        super().__init__()
        self._setup = Setup()
        rolls: dict[Roll | None, str] = {None: "None", **{roll: str(roll) for roll in ROLLS}}
        self.dice = Picker("Dice", rolls, lambda roll: self._change(roll=roll))
        self.on_roll = Picker(
            "On roll", _TURNS, lambda turn: self._change(on_roll=turn[0], doubled=turn[1])
        )
        self.cube = Picker("Cube", {}, lambda cube: self._change(cube=cube[0], cube_seat=cube[1]))
        self.length = Stepper("Match length", (0, MAX_AWAY), self._set_length)
        self.length.setSpecialValueText("Money")
        self.points = (
            Stepper(
                "Your score", (0, 0), lambda n: self._change(points=(n, self._setup.points[TOP]))
            ),
            Stepper(
                "Their score",
                (0, 0),
                lambda n: self._change(points=(self._setup.points[BOTTOM], n)),
            ),
        )
        self.crawford = Switch("Crawford", False, lambda on: self._change(crawford=on))
        self.jacoby = Switch("Jacoby", False, lambda on: self._change(jacoby=on))
        self.beavers = Switch("Beavers", False, lambda on: self._change(beavers=on))
        # Only a pasted ID sets a limit, so this only lifts it.
        self.limit = Switch("Cube limit", True, lambda _: self._change(cube_limit=None))
        fields = (self.on_roll, self.cube, self.length)
        self._score = framed(row(*map(captioned, self.points), gap=8))
        self._fields = row(*map(captioned, fields), self._score, STRETCH, gap=8)
        self._rules = row(self.crawford, self.jacoby, self.beavers, self.limit, STRETCH, gap=8)
        self._parts = row(self._fields, column(STRETCH, self._rules, gap=0), gap=8)
        self.setLayout(self._parts)

    def show_setup(self, setup: Setup, *, counts_only: bool) -> None:
        """Bare counts are judged for money, with you on roll and free to double."""
        for control in (self.on_roll, self.dice, self.length, self.jacoby, self.beavers):
            control.setEnabled(not counts_only)
        self._setup = setup
        self.on_roll.pick((setup.on_roll, setup.doubled))
        self.dice.pick(setup.roll)
        cubes = [(1, None), *((value, seat) for value in _CUBES for seat in (BOTTOM, TOP))]
        if counts_only:
            cubes = cubes[:2]
        cubes.append((setup.cube, setup.cube_seat))
        self.cube.offer({(value, seat): f"{value}, {_OWNERS[seat]}" for value, seat in cubes})
        self.cube.pick(cubes[-1])
        self.length.pick(setup.length, (0, max(MAX_AWAY, setup.length)))
        for stepper, points in zip(self.points, setup.points, strict=True):
            stepper.pick(points, (0, max(setup.length - 1, 0)))
        self._score.setVisible(setup.length > 0)
        self.crawford.pick(setup.crawford and setup.may_be_crawford)
        self.crawford.setEnabled(setup.may_be_crawford)
        self.crawford.setVisible(setup.length > 0)
        self.jacoby.pick(setup.jacoby)
        self.beavers.pick(setup.beavers)
        for switch in (self.jacoby, self.beavers):
            switch.setVisible(setup.length == 0)
        self.limit.pick(True)
        self.limit.setVisible(bool(near_limit(setup.cube, setup.cube_limit)))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """The switches go under the fields where one line would cut their names short."""
        self._parts.activate()
        needed = self._fields.sizeHint().width() + self._rules.sizeHint().width()
        fits = needed + self._parts.spacing() <= self.width()
        ways = QBoxLayout.Direction
        self._parts.setDirection(ways.LeftToRight if fits else ways.TopToBottom)

    def _set_length(self, length: int) -> None:
        most = max(length - 1, 0)
        self._change(length=length, points=tuple(min(each, most) for each in self._setup.points))

    def _change(self, **changes: Any) -> None:
        self.edited.emit(replace(self._setup, **changes))
