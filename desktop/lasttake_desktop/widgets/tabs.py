"""A row of buttons that each bring one view forward."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.layout import row


class Tabs(QWidget):
    """Ctrl+Tab, or the platform's own key for it, goes to the next."""

    def __init__(self, titles: Iterable[str], show: Callable[[int], object]) -> None:
        super().__init__()
        self.place, self._show = 0, show
        self.buttons = [
            Button(title, partial(self.pick, place), "tab") for place, title in enumerate(titles)
        ]
        for place, button in enumerate(self.buttons):
            button.setCheckable(True)
            button.setChecked(place == 0)
        self.setLayout(row(*self.buttons, gap=2))
        keys = QKeySequence.StandardKey
        for key, step in ((keys.NextChild, 1), (keys.PreviousChild, -1)):
            QShortcut(key, self, partial(self._step, step))

    def pick(self, shown: int) -> None:
        self.place = shown
        for place, button in enumerate(self.buttons):
            button.setChecked(place == shown)
        self._show(shown)

    def _step(self, step: int) -> None:
        self.pick((self.place + step) % len(self.buttons))
