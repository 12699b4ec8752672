"""The one window: a sidebar of sections, and pages that open over them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from lasttake_core.backgammon.setup import Setup
from lasttake_core.errors import LastTakeError
from lasttake_core.study.sitting import Sitting
from lasttake_desktop.app.navigation import Sidebar, app_icon, fill
from lasttake_desktop.app.screen_factory import ScreenFactory
from lasttake_desktop.shell import commands, data_actions
from lasttake_desktop.shell.commands import Command
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets import dialogs, theme
from lasttake_desktop.widgets.dialogs import Toast
from lasttake_desktop.widgets.layout import framed, rescale, row

# 1366×768 at 150% scaling, less the title bar and the task bar.
SMALLEST = QSize(880, 440)
USUAL = QSize(1366, 768)
_TITLE_BAR = 60
_MATCH_FILES = "Matches and positions (*.mat *.txt *.sgf *.xg *.xgp *.bgf *.ogxm *.gvab *.zip)"


class MainWindow(QMainWindow):
    def __init__(self, context: Context, screens: ScreenFactory) -> None:
        super().__init__()
        self.context, self._screens = context, screens
        self._sections: dict[str, Page] = {}
        # The present section, and then each page opened over it.
        self._pages: list[Page] = []
        self.setWindowTitle("Last Take")
        self.setWindowIcon(app_icon())
        self.setAcceptDrops(True)
        # On Windows, maximising sends a resize event at once.
        self._settled = QTimer(self, singleShot=True, interval=120)
        self._settled.timeout.connect(self.restyle)
        self._size_as_last_time()
        theme.apply(context.collection.settings.theme, theme.scale_for(self.size()))

        self._stack = QStackedWidget()
        self.sidebar = Sidebar(self.open_section)
        self.setCentralWidget(framed(row(self.sidebar, self._stack, gap=0)))
        self.toast = Toast(self)
        handlers = self._handlers()
        context.command.connect(lambda command: handlers[command]())
        fill(self.menuBar(), context.command.emit)
        context.open_help.connect(self._open_help)
        context.start_sitting.connect(self.start_sitting)
        context.start_race.connect(self.start_race)
        context.replay_race.connect(partial(self.start_race, is_replay=True))
        context.open_page.connect(self.open_page)
        context.close_page.connect(self.close_page)
        context.open_section.connect(self.open_section)
        context.import_paths.connect(self.import_paths)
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
        if not self._is_free():
            return
        self._back_to_section()
        if name not in self._sections:
            self._sections[name] = self._screens.section(name)
            self._stack.addWidget(self._sections[name])
        self._pages = [self._sections[name]]
        self.sidebar.mark(name)
        self._bring_forward()

    def open_page(self, page: Page) -> None:
        self.page.leave()
        self._stack.addWidget(page)
        self._pages.append(page)
        self._bring_forward()

    def close_page(self) -> None:
        if len(self._pages) > 1:
            self._discard_page()
            self._bring_forward()

    def start_sitting(self, sitting: Sitting) -> None:
        self._back_to_section()
        self.open_page(self._screens.study(sitting))

    def start_race(self, setup: Setup | None, *, is_replay: bool = False) -> None:
        if self._is_free():
            page = self._screens.race(setup, is_replay=is_replay)
            self._back_to_section()
            self.open_page(page)

    def _is_free(self) -> bool:
        is_busy = any(page.is_busy for page in self._pages)
        if is_busy:
            self.context.notify.emit("Finish this first, or press Esc to leave it.")
        return not is_busy

    def analyse_text(self, text: str) -> None:
        if self.page.take_text(text):
            return
        if len(self._pages) == 1:
            self.open_section("analyse")
        elif not self._may_look_up():
            return
        elif analyser := self._screens.analyser_for(text):
            self._open_help(analyser)
        else:
            self.context.notify.emit("There is no position in that text.")
        self.page.take_text(text)

    def _may_look_up(self) -> bool:
        allowed = all(page.allows_help for page in self._pages)
        if not allowed:
            self.context.notify.emit("A test has no help until you have answered.")
        return allowed

    def _open_help(self, page: Page) -> None:
        """Only help that does open is a hint."""
        if self._may_look_up():
            for beneath in self._pages:
                beneath.record_hint()
            self.open_page(page)

    def import_paths(self, paths: list[Path]) -> None:
        if paths:
            self.open_section("positions")
            if len(self._pages) == 1:
                self.open_page(self._screens.importing(paths))

    def _handlers(self) -> dict[Command, Callable[[], object]]:
        context = self.context
        return {
            commands.IMPORT: self._import_files,
            commands.IMPORT_FOLDER: self._import_folder,
            commands.EXPORT_CSV: partial(data_actions.export_csv, self, context),
            commands.EXPORT_ANKI: partial(data_actions.export_anki, self, context),
            commands.BACK_UP: partial(data_actions.back_up, self, context),
            commands.RESTORE: partial(self._with_no_sitting, data_actions.restore),
            commands.MERGE: partial(self._with_no_sitting, data_actions.merge),
            commands.GOAL: partial(self._over_today, self._screens.goal),
            commands.PLACEMENT: partial(self._over_today, self._screens.placement),
            commands.QUIT: self.close,
            commands.UNDO: lambda: self.page.undo(),
            commands.REDO: lambda: self.page.redo(),
            commands.PASTE: lambda: self.analyse_text(QGuiApplication.clipboard().text()),
            commands.BACK: lambda: self.page.back(),
            commands.WORK_THROUGH: lambda: self.page.work_through(),
            commands.PASS_OVER: lambda: self.page.pass_over(),
            **{each: partial(self._help, each) for each in (*commands.LOOK_UPS, *commands.HELP)},
            **{each: partial(self.open_section, name) for name, each in commands.SECTIONS.items()},
        }

    def _import_files(self) -> None:
        self.import_paths(dialogs.files_to_open(self, "Import matches or a set", _MATCH_FILES))

    def _import_folder(self) -> None:
        if folder := dialogs.folder_to_open(self, "Import a folder of matches"):
            self.import_paths([folder])

    def _with_no_sitting(self, action: Callable[["MainWindow", Context], None]) -> None:
        """No sitting may go on over data that has changed beneath it."""
        self.open_section("settings")
        if len(self._pages) == 1:
            action(self, self.context)

    def _over_today(self, make: Callable[[], Page | None]) -> None:
        if self._pages[0] is not self._sections["today"] or len(self._pages) > 1:
            self.open_section("today")
        if len(self._pages) == 1 and (page := make()):
            self.open_page(page)

    def _help(self, command: Command) -> None:
        if command not in commands.LOOK_UPS or self._may_look_up():
            self._screens.help(command, self.page)

    def restyle(self) -> None:
        if theme.apply(self.context.collection.settings.theme, theme.scale_for(self.size())):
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
            self.context.collection.change_settings(window=geometry)

    def retire(self) -> None:
        """Its data is about to be closed, so nothing in it may run any more."""
        self.hide()
        for timer in self.findChildren(QTimer):
            timer.stop()
        for page in self._pages:
            with suppress(LastTakeError):
                page.leave()
                page.dispose()
        self.deleteLater()

    def _size_as_last_time(self) -> None:
        self.setMinimumSize(SMALLEST)
        saved = QByteArray.fromBase64(self.context.collection.settings.window.encode())
        if not self.restoreGeometry(saved):
            room = self.screen().availableSize()
            self.resize(USUAL.boundedTo(room))
            if room.height() < USUAL.height() + _TITLE_BAR:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def _back_to_section(self) -> None:
        while len(self._pages) > 1:
            self._discard_page()
        for page in self._pages:
            page.leave()

    def _discard_page(self) -> None:
        page = self._pages.pop()
        page.dispose()
        self._stack.removeWidget(page)
        page.deleteLater()
        self.context.work_ended.emit()

    def _bring_forward(self) -> None:
        self.context.opening.drop()
        self.sidebar.setVisible(len(self._pages) == 1)
        self._stack.setCurrentWidget(self.page)
        if len(self._pages) == 1:
            self.context.collection.refresh()
        self.page.enter()
        self.page.order_tabs()
