"""What the window expects of a screen."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from lasttake_core.cards.card import Card
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.layout import STRETCH, Box, Item, in_reading_order, row
from lasttake_desktop.widgets.text import label


class Page(QWidget):
    """A section of the sidebar, or a page opened over one."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.collection = context.collection

    @property
    def card(self) -> Card | None:
        """The card on show, for the commands that act on one."""
        return None

    @property
    def to_print(self) -> object:
        """What is on show that can go on paper: a drill, a set, a grid or a page of the crib."""
        return None

    @property
    def allows_help(self) -> bool:
        return True

    @property
    def is_busy(self) -> bool:
        """Whether going to another section would throw work away."""
        return False

    def enter(self) -> None:
        """It has come to the front: bring it up to date, and place the keyboard focus."""

    def restyle(self) -> None:
        """The theme or the scale has changed."""
        self.update()

    def record_hint(self) -> None:
        """The player has looked something up."""

    def undo(self) -> None:
        self.context.notify.emit("There is nothing to undo.")

    def redo(self) -> None:
        """Only the analyser has anything to redo."""

    def work_through(self) -> None:
        """Only a sitting has a card to work through."""

    def pass_over(self) -> None:
        self.context.notify.emit("That key skips a question of the placement test.")

    def take_text(self, text: str) -> bool:
        """Something was pasted or dropped. Returns whether this page had a use for it."""
        return False

    def back(self) -> None:
        self.context.close_page.emit()

    def leave(self) -> None:
        """Another page has come to the front, or the window is closing."""

    def dispose(self) -> None:
        """It is closed for good, and wants no more results from the background."""

    def order_tabs(self) -> None:
        """Make Tab follow the layout, whatever order its parts were made in."""
        stops = [
            widget
            for widget in in_reading_order(self.layout())
            if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        ]
        for first, second in pairwise(stops):
            self.setTabOrder(first, second)

    def title_bar(self, title: str, *extras: Item) -> Box:
        back = Button("←  Back", self.back)
        back.setToolTip("Esc")
        return row(back, label(title, "title"), STRETCH, *extras, gap=16)
