"""Practise: a tab for each way to train off the schedule."""

from PySide6.QtWidgets import QStackedWidget

from lasttake_desktop.screens.practise.drill import DrillTab
from lasttake_desktop.screens.practise.race import RaceTab
from lasttake_desktop.screens.practise.tests import ExamTab, SprintTab
from lasttake_desktop.shell import commands
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.layout import STRETCH, column, row
from lasttake_desktop.widgets.switchers import Tabs
from lasttake_desktop.widgets.text import label

_TABS: dict[str, type[Page]] = {
    "Drill": DrillTab,
    "Sprint": SprintTab,
    "Play a race": RaceTab,
    "Exam and finals": ExamTab,
}


class PractiseScreen(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._pages = [make(context) for make in _TABS.values()]
        self._views, self.tabs = QStackedWidget(), Tabs(_TABS, self._show_tab)
        for page in self._pages:
            self._views.addWidget(page)
        on_paper = context.key_button(commands.PRINT, "On paper")
        header = row(label("Practise", "title"), self.tabs, STRETCH, on_paper, gap=14)
        self.setLayout(column(header, self._views, gap=14, margin=22))

    @property
    def tab(self) -> Page:
        return self._pages[self.tabs.place]

    @property
    def to_print(self) -> object:
        return self.tab.to_print

    def enter(self) -> None:
        self._show_tab(self.tabs.place)

    def restyle(self) -> None:
        self.tab.restyle()

    def _show_tab(self, shown: int) -> None:
        self._views.setCurrentIndex(shown)
        self.tab.enter()
        self.order_tabs()
