"""Buttons that bring a view forward: a row of tabs, and a heading that folds."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.layout import STRETCH, Item, column, row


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


class Fold(QWidget):
    """Its content is made only while it is open."""

    def __init__(self, title: str, content: Callable[[], Sequence[Item]]) -> None:
        super().__init__()
        self._title, self._content = title, content
        self.button = Button("", self.refresh, "tab")
        self.button.setCheckable(True)
        self._body = column(gap=16)
        self.setLayout(column(row(self.button, STRETCH), self._body))
        self.refresh()

    def refresh(self) -> None:
        is_open = self.button.isChecked()
        self.button.setText(f"{'▼' if is_open else '▶'}  {self._title}")
        self._body.refill(*(self._content() if is_open else ()))
