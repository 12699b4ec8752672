"""A heading that opens and closes what lies beneath it."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.layout import STRETCH, Item, column, row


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
