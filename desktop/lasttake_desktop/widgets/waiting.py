"""A dialog that stands for as long as some work takes."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QDialog, QWidget

from lasttake_desktop.widgets.controls import Meter
from lasttake_desktop.widgets.dialogs import TITLE
from lasttake_desktop.widgets.layout import column
from lasttake_desktop.widgets.text import label

_STEPS = 1000


class Waiting(QDialog):
    """Keeps the player from changing the data meanwhile, while the window goes on painting."""

    # The share that is done. Any thread may emit it.
    progressed = Signal(float)

    def __init__(self, parent: QWidget | None, text: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(TITLE)
        self.setWindowFlag(Qt.WindowType.WindowCloseButtonHint, False)
        self.setMinimumWidth(300)
        self.meter = Meter(text)
        self.setLayout(column(label(text), self.meter, margin=24))
        self.progressed.connect(self._show_share)

    def _show_share(self, share: float) -> None:
        # Before and after the part that can be measured, the bar shows only that work goes on.
        self.meter.show_share(round(_STEPS * share), _STEPS if 0 < share < 1 else 0)

    def reject(self) -> None:
        """Esc does not close it: the work goes on."""

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
