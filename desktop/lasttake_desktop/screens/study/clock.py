"""The clock of a card. It runs only while the card can be seen in the active window."""

from math import ceil
from time import monotonic

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtWidgets import QLabel

from lasttake_core.study.pace import Stopwatch
from lasttake_core.wording import duration

_PAUSES = (QEvent.Type.WindowDeactivate, QEvent.Type.Hide)
_RESUMES = (QEvent.Type.WindowActivate, QEvent.Type.Show)


class CardClock(QLabel):
    ran_out = Signal()
    _watch: Stopwatch | None = None

    def __init__(self, *, displayed: bool) -> None:
        super().__init__()
        self.setProperty("role", "strong")
        self.setAccessibleName("Clock")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self._displayed = displayed
        self._held: int | None = None
        self._allowed_ms: int | None = None
        self._timer = QTimer(self, interval=200)
        self._timer.timeout.connect(self._tick)

    def start(self, from_ms: int = 0, allowed_ms: int | None = None) -> None:
        """With `allowed_ms` it counts down, and says when the time is gone."""
        self._watch, self._allowed_ms = Stopwatch(from_ms), allowed_ms
        if self.isVisible():
            self._watch.start(monotonic())
        self._timer.start()
        self._tick()

    def stop(self) -> int | None:
        """The milliseconds taken, if they mean anything."""
        self._timer.stop()
        watch, self._watch = self._watch, None
        self.setText("")
        if watch is None:
            return self._held
        watch.stop(monotonic())
        return watch.ms

    def hold(self, ms: int | None) -> None:
        """The answer is to be sent again, and keeps the time that it took."""
        self._held = ms

    def event(self, event: QEvent) -> bool:
        if self._watch and event.type() in _PAUSES:
            self._watch.stop(monotonic())
        elif self._watch and event.type() in _RESUMES and self.isVisible():
            self._watch.start(monotonic())
        return super().event(event)

    def _tick(self) -> None:
        if self._watch:
            self._watch.tick(monotonic())
            spent = self._watch.seconds
            shown = spent if self._allowed_ms is None else ceil(self._allowed_ms / 1000 - spent)
            self.setText(duration(max(shown, 0)) if self._displayed else "")
            if self._allowed_ms is not None and shown <= 0:
                self.ran_out.emit()
