"""The one window: a sidebar of sections, and pages that open over them."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from lasttake_core.cards.card import Card
from lasttake_core.errors import LastTakeError
from lasttake_core.study.sitting import Sitting
from lasttake_desktop.look import theme
from lasttake_desktop.look.icons import app_icon
from lasttake_desktop.screens import factory
from lasttake_desktop.shell import menus
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.shell.sidebar import Sidebar
from lasttake_desktop.widgets.layout import framed, rescale, row
from lasttake_desktop.widgets.toast import Toast

# 1366×768 at 150% scaling, less the title bar and the task bar.
SMALLEST = QSize(880, 440)
USUAL = QSize(1366, 768)
_TITLE_BAR = 60


class MainWindow(QMainWindow):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self._sections: dict[str, Page] = {}
        # The present section, and then each page opened over it.
        self._pages: list[Page] = []
        self.setWindowTitle("Last Take")
        self.setWindowIcon(app_icon())
        self.setAcceptDrops(True)
        self._size_as_last_time()
        theme.apply(context.learner.settings.theme, theme.scale_for(self.size()))

        self._stack = QStackedWidget()
        self.sidebar = Sidebar(self.open_section)
        self.setCentralWidget(framed(row(self.sidebar, self._stack, gap=0)))
        self.toast = Toast(self)
        self._settled = QTimer(self, singleShot=True, interval=120)
        self._settled.timeout.connect(self.restyle)
        menus.install(self)
        context.start_sitting.connect(self.start_sitting)
        context.open_page.connect(self.open_page)
        context.close_page.connect(self.close_page)
        context.open_section.connect(self.open_section)
        context.notify.connect(self.toast.say)
        context.restyle.connect(self.restyle)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.restyle)
        self.open_section("today")

    @property
    def page(self) -> Page:
        return self._pages[-1]

    @property
    def pages(self) -> tuple[Page, ...]:
        return tuple(self._pages)

    def open_section(self, name: str) -> None:
        if any(page.is_busy for page in self._pages):
            self.context.notify.emit("Finish this first, or leave it with Esc.")
            return
        while len(self._pages) > 1:
            self._discard_page()
        if name not in self._sections:
            self._sections[name] = factory.section(name, self.context)
            self._stack.addWidget(self._sections[name])
        self._pages = [self._sections[name]]
        self.sidebar.mark(name)
        self._bring_forward()

    def open_page(self, page: Page) -> None:
        self._stack.addWidget(page)
        self._pages.append(page)
        self._bring_forward()

    def close_page(self) -> None:
        if len(self._pages) > 1:
            self._discard_page()
            self._bring_forward()

    def start_sitting(self, sitting: Sitting) -> None:
        while len(self._pages) > 1:
            self._discard_page()
        self.open_page(factory.study(self.context, sitting))

    def analyse_card(self, card: Card) -> None:
        self.open_page(factory.analysis_of(self.context, card))

    def analyse_text(self, text: str) -> None:
        if self.page.take_text(text):
            return
        if len(self._pages) == 1:
            self.open_section("analyse")
        elif self.consult():
            self.open_page(factory.analysis_of(self.context, None))
        self.page.take_text(text)

    def consult(self) -> bool:
        """Whether help may be opened over the present pages. If so, they count it as a hint."""
        if not all(page.allows_help for page in self._pages):
            self.context.notify.emit("A test has no help until you have answered.")
            return False
        for page in self._pages:
            page.note_hint()
        return True

    def import_paths(self, paths: list[Path]) -> None:
        if paths:
            self.open_section("positions")
            if len(self._pages) == 1:
                self.open_page(factory.importing(self.context, paths))

    def restyle(self) -> None:
        if theme.apply(self.context.learner.settings.theme, theme.scale_for(self.size())):
            rescale(self)
            self.sidebar.restyle()
            for page in self._pages:
                page.restyle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._settled.start()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        dropped = event.mimeData()
        if paths := [Path(url.toLocalFile()) for url in dropped.urls() if url.isLocalFile()]:
            self.import_paths(paths)
        else:
            self.analyse_text(dropped.text())

    def closeEvent(self, event: QCloseEvent) -> None:
        geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        # A full disk must not keep the window from closing.
        with suppress(LastTakeError):
            self.context.learner.change_settings(window=geometry)

    def retire(self) -> None:
        """Its data is about to be closed, so nothing in it may run any more."""
        self.hide()
        for timer in self.findChildren(QTimer):
            timer.stop()
        for page in self._pages:
            page.dispose()
        self.deleteLater()

    def _size_as_last_time(self) -> None:
        self.setMinimumSize(SMALLEST)
        saved = QByteArray.fromBase64(self.context.learner.settings.window.encode())
        if not self.restoreGeometry(saved):
            room = self.screen().availableSize()
            self.resize(USUAL.boundedTo(room))
            if room.height() < USUAL.height() + _TITLE_BAR:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def _discard_page(self) -> None:
        page = self._pages.pop()
        page.dispose()
        self._stack.removeWidget(page)
        page.deleteLater()

    def _bring_forward(self) -> None:
        self.context.opening.drop()
        self.sidebar.setVisible(len(self._pages) == 1)
        self._stack.setCurrentWidget(self.page)
        if len(self._pages) == 1:
            self.context.learner.reload()
        self.page.enter()
        self.page.order_tabs()
