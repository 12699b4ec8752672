"""The screen of the sitting that is likely to be next, made out of sight."""

from PySide6.QtWidgets import QStackedWidget

from lasttake_core.study.sitting import Sitting
from lasttake_core.study.tickets import Ticket
from lasttake_desktop.shell.page import Page
from lasttake_desktop.shell.screens import Screens


class Standby:
    def __init__(self, screens: Screens, stack: QStackedWidget) -> None:
        self._screens, self._stack = screens, stack
        self._tickets: tuple[Ticket, ...] = ()
        self._page: Page | None = None

    def expect(self, sitting: Sitting) -> None:
        self.drop()
        self._tickets, self._page = sitting.waiting, self._screens.study(sitting)
        self._stack.addWidget(self._page)
        # A sitting takes the sidebar's place too.
        self._page.resize(self._stack.window().width(), self._stack.height())

    def screen_for(self, sitting: Sitting) -> Page:
        """The one made ahead, unless the plan has changed since."""
        if self._page is None or sitting.waiting != self._tickets:
            self.drop()
            return self._screens.study(sitting)
        page, self._page = self._page, None
        return page

    def drop(self) -> None:
        if self._page is not None:
            self._page.dispose()
            self._stack.removeWidget(self._page)
            self._page.deleteLater()
            self._page = None
