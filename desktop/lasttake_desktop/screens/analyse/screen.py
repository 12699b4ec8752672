"""Paste a position, set one up, or type two counts, and see what everything makes of it."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu

from lasttake_core.analysis.pasting import read_counts
from lasttake_core.analysis.report import Report, report_on, report_on_counts
from lasttake_core.board_setup import Setup
from lasttake_core.errors import LastTakeError
from lasttake_core.notation import read_position
from lasttake_core.position import (
    CHECKERS,
    OPENING,
    Position,
    Situation,
    side_of,
)
from lasttake_desktop.board import editor
from lasttake_desktop.board.scene import setup_scene
from lasttake_desktop.screens.analyse import results
from lasttake_desktop.screens.analyse.sharing import Sharing
from lasttake_desktop.screens.analyse.state_bar import StateBar
from lasttake_desktop.shell.background import Latest
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.controls import Field
from lasttake_desktop.widgets.layout import STRETCH, Scroller, column, panel, row, shared
from lasttake_desktop.widgets.text import label, paragraph

# A smooth 75 against 87.
FIRST_SHOWN = Situation(
    Position(side_of(0, 0, 2, 3, 5, 4, 0, 1), side_of(0, 0, 1, 2, 4, 4, 2, 1, 0, 1))
)
Counts = tuple[int, int]


class AnalyseScreen(Page):
    """With a `setup` it is a page opened over a card; without, a section."""

    def __init__(
        self, context: Context, setup: Setup | None = None, checkers: int = CHECKERS
    ) -> None:
        super().__init__(context)
        self.report: Report | None = None
        self._checkers = checkers
        # Every state so far, for undo. Counts stand in for the board until it is next edited.
        self._states: list[tuple[Setup, Counts | None]] = [(setup or Setup.of(FIRST_SHOWN), None)]
        self._place = 0
        self._query = Latest(context.queries)
        self._workings = QTimer(self, singleShot=True, interval=40)
        self._workings.timeout.connect(self._show_workings)
        self._build(over_a_card=setup is not None)

    def _build(self, *, over_a_card: bool) -> None:
        self.field = _PasteField(self.take_text)
        self.board = editor.BoardEditor()
        self.state = StateBar()
        self.problem = paragraph(role="problem")
        self.problem.hide()
        self.board.edited.connect(self._edit)
        self.board.refused.connect(self.context.notify)
        self.state.edited.connect(lambda setup: self._go_to(setup, self._counts))
        self.sharing = Sharing(self, self.context, self.board, lambda: self.setup.situation())
        self._verdict, self._working = column(gap=14), column(gap=16)
        self._scroller = Scroller(column(self._verdict, self._working, STRETCH, gap=20), "Analysis")
        self._scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        back = [Button("←  Back", self.back)] if over_a_card else []
        left = column(row(*back, self.field, self._board_menu()), self.problem, gap=8)
        left.add(self.board, stretch=1).add(paragraph(editor.HELP, "small"), self.state)
        right = panel(self._scroller, self.sharing.buttons(), margin=16)
        self.setLayout(shared((left, 57), (right, 43), gap=18, margin=16))

    def _board_menu(self) -> Button:
        button = Button("Edit  ▼", None)
        menu = QMenu(button)
        menu.addAction("Undo", self.undo)
        menu.addAction("Redo", self.redo)
        menu.addAction(
            "Clear the board", lambda: self._edit(replace(self.setup, sides=Setup().sides))
        )
        menu.addAction("Opening position", lambda: self._edit(Setup.of(Situation(OPENING))))
        button.setMenu(menu)
        return button

    @property
    def setup(self) -> Setup:
        return self._states[self._place][0]

    @property
    def _counts(self) -> Counts | None:
        return self._states[self._place][1]

    def enter(self) -> None:
        self._show()
        self.field.setFocus()

    def restyle(self) -> None:
        self._show()

    def dispose(self) -> None:
        self._query.drop()
        self._workings.stop()

    def take_text(self, text: str) -> bool:
        try:
            counts = read_counts(text)
            setup = Setup() if counts else Setup.of(read_position(text))
        except LastTakeError as error:
            self.problem.setText(str(error))
            self.problem.show()
            self.field.selectAll()
        else:
            self.field.clear()
            self._checkers = CHECKERS
            self._go_to(setup, counts)
        return True

    def undo(self) -> None:
        if self._place == 0:
            super().undo()
        self._place = max(self._place - 1, 0)
        self._show()

    def redo(self) -> None:
        self._place = min(self._place + 1, len(self._states) - 1)
        self._show()

    def _edit(self, setup: Setup) -> None:
        self._go_to(setup, None)

    def _go_to(self, setup: Setup, counts: Counts | None) -> None:
        if (setup, counts) != self._states[self._place]:
            self._states[self._place + 1 :] = [(setup, counts)]
            self._place += 1
        self._show()

    def _show(self) -> None:
        setup, counts = self.setup, self._counts
        empty = not any(map(any, setup.sides))
        scene = setup_scene(
            setup, self.collection.settings, 0 if counts else setup.full_set(self._checkers)
        )
        self.board.show_scene(replace(scene, show_pips=not empty))
        self.state.show_setup(setup, counts_only=bool(counts))
        self.problem.hide()
        self._query.run(partial(_report, setup, counts), self._show_report)

    def _show_report(self, done: Future[Report]) -> None:
        try:
            self.report = done.result()
        except LastTakeError as error:
            self.report = None
            self._verdict.refill(
                label("Not a position yet", "title"), paragraph(str(error), "muted")
            )
        else:
            self._verdict.refill(*results.verdict_items(self.report, self.setup.on_roll))
        self.sharing.enable(self.report)
        # The long part follows once the editing pauses.
        self._workings.start()

    def _show_workings(self) -> None:
        self._working.refill(*results.working_items(self.report) if self.report else ())


def _report(setup: Setup, counts: Counts | None) -> Report:
    if counts:
        return report_on_counts(*counts, redouble=setup.cube_seat == setup.on_roll)
    return report_on(setup.situation())


class _PasteField(Field):
    """A paste is read at once and whole, however many lines it has."""

    def __init__(self, take: Callable[[str], object]) -> None:
        hint = "Paste an XGID, GNU BG ID or OGID, or type two counts: 75 87"
        super().__init__("Position ID or pip counts", hint)
        self._take = take
        self.returnPressed.connect(lambda: take(self.text()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste) and self.text() == self.selectedText():
            self._take(QGuiApplication.clipboard().text())
        else:
            super().keyPressEvent(event)
