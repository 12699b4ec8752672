"""A dialog that stands for as long as some work takes."""

from threading import Event

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QDialog, QWidget

from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.controls import Meter
from lasttake_desktop.widgets.dialogs import TITLE
from lasttake_desktop.widgets.layout import STRETCH, column, row
from lasttake_desktop.widgets.text import label

_STEPS = 1000


class Waiting(QDialog):
    """Keeps the player from changing the data meanwhile, while the window goes on painting."""

    # The share that is done. Any thread may emit it.
    progressed = Signal(float)

    def __init__(self, parent: QWidget | None, text: str, *, can_cancel: bool = False) -> None:
        super().__init__(parent)
        # The work looks at this, from its own thread.
        self.cancelled, self._can_cancel = Event(), can_cancel
        self.setWindowTitle(TITLE)
        self.setWindowFlag(Qt.WindowType.WindowCloseButtonHint, False)
        self.setMinimumWidth(300)
        self.meter = Meter(text)
        cancel = [row(STRETCH, Button("Cancel", self.reject))] if can_cancel else []
        self.setLayout(column(label(text), self.meter, *cancel, margin=24))
        self.progressed.connect(self._show_share)

    def _show_share(self, share: float) -> None:
        # Before and after the part that can be measured, the bar shows only that work goes on.
        self.meter.show_share(round(_STEPS * share), _STEPS if 0 < share < 1 else 0)

    def reject(self) -> None:
        """It stays until the work has stopped."""
        if self._can_cancel:
            self.cancelled.set()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
