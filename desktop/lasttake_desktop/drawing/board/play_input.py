"""The line that shows a play as it is made on a board, and takes one typed or made by key."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from lasttake_core.backgammon.moving import LONGEST_PLAY, Moving
from lasttake_desktop.drawing.board.mover import MovingBoard
from lasttake_desktop.widgets.button import Button, is_enter
from lasttake_desktop.widgets.controls import Field
from lasttake_desktop.widgets.layout import STRETCH, column, row

HELP = "Click or drag checkers, or type the play. Keys: ← → pick, ↑ moves, ↓ takes back, S swaps."


class PlayInput(QWidget):
    # The play, in notation.
    entered = Signal(str)
    refused = Signal(str)
    # A checker has moved, so what was refused before is past.
    changed = Signal()

    def __init__(self, board: MovingBoard, send: str) -> None:
        super().__init__()
        self._board = board
        self.field = _PlayField(board, self.send)
        buttons = (
            Button(send, self.send, "primary"),
            Button("Take back", lambda: board.change(Moving.taken_back), "quiet"),
            Button("Swap the dice", lambda: board.change(Moving.swapped), "quiet"),
        )
        for button in buttons:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(
            column(row(self.field, buttons[0]), row(*buttons[1:], STRETCH, gap=2), gap=4)
        )
        self.setFocusProxy(self.field)
        board.moved.connect(self._mirror)
        board.refused.connect(self.refused)

    def send(self) -> None:
        moving = self._board.moving
        if moving and moving.made and moving.left and not self.field.isModified():
            # Its notation could pass for a whole play: 6/off, with 6-1.
            self._board.change(Moving.finished)
        else:
            self.entered.emit(self.field.text())

    def _mirror(self, moving: Moving) -> None:
        self.field.setText(str(moving))
        self.setFocus()
        self.changed.emit()


class _PlayField(Field):
    """While it holds typing of the player's own, only Up goes to the board, and replaces that."""

    def __init__(self, board: MovingBoard, send: Callable[[], None]) -> None:
        super().__init__("Your play", "Such as 13/7 8/7")
        self.setProperty("role", "play")
        self.setMaxLength(LONGEST_PLAY + 1)
        self._board, self._send = board, send

    def keyPressEvent(self, event: QKeyEvent) -> None:
        board, key = self._board, Qt.Key(event.key())
        actions: dict[Qt.Key, Callable[[], object]] = {
            Qt.Key.Key_Left: lambda: board.pick_beside(-1),
            Qt.Key.Key_Right: lambda: board.pick_beside(1),
            Qt.Key.Key_Up: board.step_picked,
            Qt.Key.Key_Down: lambda: board.change(Moving.taken_back),
            Qt.Key.Key_Backspace: lambda: board.change(Moving.taken_back),
            Qt.Key.Key_S: lambda: board.change(Moving.swapped),
        }
        if is_enter(event):
            if not event.isAutoRepeat():
                self._send()
        elif key == Qt.Key.Key_Up or (key in actions and not (self.isModified() and self.text())):
            actions[key]()
        else:
            # A move typed after one made on the board is a further move.
            if not self.isModified() and self.text() and event.text().isdecimal():
                self.insert(" ")
            super().keyPressEvent(event)
