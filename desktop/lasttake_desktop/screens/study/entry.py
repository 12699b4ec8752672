"""Where an answer goes in: a number is typed, an option is picked, and Enter sends either."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from lasttake_core.cards.answers import Answer, ChoiceAnswer, PlayAnswer
from lasttake_core.cards.typed import LONGEST_ANSWER, UnreadableAnswerError
from lasttake_desktop.drawing.board.mover import MovingBoard
from lasttake_desktop.drawing.board.play_input import PlayInput
from lasttake_desktop.widgets.access import Role, announce
from lasttake_desktop.widgets.button import ENTER, Button, is_enter
from lasttake_desktop.widgets.controls import Field
from lasttake_desktop.widgets.layout import column, row
from lasttake_desktop.widgets.text import paragraph


class AnswerEntry(QWidget):
    """Options, a field for a number, or a play. What is no answer at all is not sent."""

    # A Response.
    submitted = Signal(object)

    def __init__(
        self, question: str, note: str, answer: Answer, board: MovingBoard | None = None
    ) -> None:
        super().__init__()
        self._answer = answer
        # The last response sent, as the learner typed it.
        self.typed = ""
        self._note = paragraph(note, "small")
        self.problem = paragraph(role="problem")
        self.problem.hide()
        self.input: _Options | _Field | PlayInput
        if isinstance(answer, PlayAnswer) and board:
            board.begin(answer.moving)
            self.input = PlayInput(board, "Answer")
            self.input.refused.connect(self.show_error)
            self.input.changed.connect(self.problem.hide)
        else:
            self.input = _Options(answer.labels) if isinstance(answer, ChoiceAnswer) else _Field()
        self.input.setAccessibleName(question)
        self.input.entered.connect(self._submit)
        inputs = row(self.input)
        if isinstance(field := self.input, _Field):
            send = Button("Answer", lambda: self._submit(field.text()), "primary", ENTER)
            send.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            inputs.add(send)
        self.setLayout(column(inputs, self._note, self.problem, gap=6))
        self.setFocusProxy(self.input)

    def show_error(self, problem: str) -> None:
        """Nothing was marked. What was typed stays, selected, to be mended or sent again."""
        self.problem.setText(problem)
        self.problem.show()
        announce(self, problem)
        if isinstance(self.input, _Field):
            self.input.selectAll()
        self.setFocus()

    def _submit(self, text: str) -> None:
        try:
            response = self._answer.read(text)
        except UnreadableAnswerError as hint:
            self.show_error(str(hint))
            return
        self.typed = text.strip()
        self.submitted.emit(response)


class _Field(Field):
    entered = Signal(str)

    def __init__(self) -> None:
        super().__init__("Answer")
        self.setProperty("role", "answer")
        self.setMaxLength(LONGEST_ANSWER + 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not is_enter(event):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.entered.emit(self.text())


class _Options(QWidget):
    accessible_role = Role.Grouping

    # The number of the option picked, as it would be typed.
    entered = Signal(str)

    def __init__(self, options: Sequence[str]) -> None:
        super().__init__()
        self._picked: int | None = None
        self.buttons = [
            Button(option, partial(self._send, place), "option", str(place + 1))
            for place, option in enumerate(options)
        ]
        for button in self.buttons:
            button.setCheckable(True)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(*self.buttons, gap=7))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleDescription(". ".join(f"{b.key}: {b.text()}" for b in self.buttons))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        count, key = len(self.buttons), event.key()
        # On some keyboards a digit needs Shift, so the text counts as well as the key.
        digit = int(event.text()) if event.text().isdecimal() else key - Qt.Key.Key_0
        if is_enter(event):
            if not event.isAutoRepeat():
                self.entered.emit("" if self._picked is None else str(self._picked + 1))
        elif 1 <= digit <= count:
            self._pick(digit - 1)
        elif key == Qt.Key.Key_Down:
            self._pick(0 if self._picked is None else (self._picked + 1) % count)
        elif key == Qt.Key.Key_Up:
            self._pick(((self._picked or 0) - 1) % count)
        else:
            super().keyPressEvent(event)

    def _pick(self, picked: int) -> None:
        self._picked = picked
        for place, button in enumerate(self.buttons):
            button.setChecked(place == picked)
        announce(self, self.buttons[picked].text())

    def _send(self, place: int) -> None:
        self._pick(place)
        self.entered.emit(str(place + 1))
