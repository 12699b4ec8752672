"""Paste a position, set one up, or type two counts, and see what everything makes of it."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from lasttake_core.analyser.grid import Grid
from lasttake_core.analyser.pasting import MOST_PIPS
from lasttake_core.analyser.report import Report
from lasttake_core.analyser.workbench import Workbench
from lasttake_core.backgammon.setup import BOTTOM, TOP, Setup
from lasttake_core.engine import EngineError
from lasttake_core.errors import LastTakeError
from lasttake_core.position import CHECKERS, OPENING, Position, Situation, side_of
from lasttake_core.worker import WorkerError
from lasttake_desktop.drawing.board import editor
from lasttake_desktop.drawing.board.mover import MovingBoard
from lasttake_desktop.drawing.board.scene import setup_scene
from lasttake_desktop.screens.analyse import results
from lasttake_desktop.screens.analyse.plays import RankedPlays
from lasttake_desktop.screens.analyse.sharing import Sharing
from lasttake_desktop.screens.analyse.state_bar import StateBar
from lasttake_desktop.screens.analyse.wastage import WastageFold
from lasttake_desktop.screens.analyse.what_if import WhatIf
from lasttake_desktop.shell.background import Latest
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.controls import Field, Stepper, captioned
from lasttake_desktop.widgets.layout import STRETCH, Box, Item, Scroller, column, panel, row, shared
from lasttake_desktop.widgets.switchers import Fold
from lasttake_desktop.widgets.text import label, paragraph

# A smooth 75 against 87.
FIRST_SHOWN = Situation(
    Position(side_of(0, 0, 2, 3, 5, 4, 0, 1), side_of(0, 0, 1, 2, 4, 4, 2, 1, 0, 1))
)
_MOVING_HELP = "Click or drag checkers to try a play. To set up another board, choose no dice."
_UNREAD = "That text could not be read as a position."
_STILL_SHOWN = "The board still shows the position that you had before."
_PIP_KEYS = {
    "Alt+Up": (TOP, 1),
    "Alt+Down": (TOP, -1),
    "Alt+Shift+Up": (BOTTOM, 1),
    "Alt+Shift+Down": (BOTTOM, -1),
}


class AnalyseScreen(Page):
    """With a `setup` it is a page opened over a card; without, a section."""

    def __init__(
        self, context: Context, setup: Setup | None = None, checkers: int = CHECKERS
    ) -> None:
        super().__init__(context)
        self.report: Report | None = None
        self._checkers = checkers
        # Every state so far, for undo.
        self._states = [Workbench(setup or Setup.of(FIRST_SHOWN))]
        self._place = 0
        self._query = Latest(context.queries)
        # On another lane, so that the board need not wait for the charts.
        self._stepping = Latest(context.cards)
        self.setLayout(
            shared(
                (self._left(over_a_card=setup is not None), 57),
                (self._right(), 43),
                gap=18,
                margin=16,
            )
        )
        for keys, (seat, step) in _PIP_KEYS.items():
            QShortcut(QKeySequence(keys), self, partial(self._step_pips, seat, step))

    def _left(self, *, over_a_card: bool) -> Box:
        self.field = _PasteField(self.take_text)
        self.board, self.mover = editor.BoardEditor(), MovingBoard()
        self._help = paragraph(role="small")
        self.state = StateBar()
        self.pips = [
            Stepper(name, (0, MOST_PIPS), partial(self._set_pips, seat))
            for seat, name in ((BOTTOM, "Your pips"), (TOP, "Their pips"))
        ]
        self.pips[BOTTOM].setToolTip("Alt+Shift+↑ ↓")
        self.pips[TOP].setToolTip("Alt+↑ ↓")
        self.problem = paragraph(role="problem")
        self.problem.hide()
        self.board.edited.connect(self._edit)
        self.board.refused.connect(self.context.notify)
        self.state.edited.connect(lambda setup: self._go_to(self.bench.with_stakes(setup)))

        back = [Button("←  Back", self.back)] if over_a_card else []
        counts = row(*map(captioned, (*self.pips, self.state.dice)), gap=8).add(
            self._help, stretch=1
        )
        left = column(row(*back, self.field, self._board_menu()), self.problem, gap=8)
        return left.add(self.board, self.mover, stretch=1).add(counts, self.state)

    def _right(self) -> QWidget:
        self.sharing = Sharing(self, self.context, self.board, lambda: self.setup)
        self._verdict, self._figures = column(gap=3), column(gap=14)
        self.plays = RankedPlays(self.mover)
        self.what_if = WhatIf(self.context)
        self.what_if.score_picked.connect(self._go_to)
        self.what_if.count_picked.connect(self._set_pips)
        self.wastage = WastageFold(self.context)
        self.methods = Fold("What each method says", self._method_items)
        self.scroller = Scroller(
            column(
                self.plays,
                self._verdict,
                self.what_if,
                self._figures,
                self.wastage,
                self.methods,
                STRETCH,
                gap=8,
            ),
            "Analysis",
        )
        self.scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return panel(self.scroller, self.sharing.buttons(), gap=6, margin=14)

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
    def bench(self) -> Workbench:
        return self._states[self._place]

    @property
    def setup(self) -> Setup:
        return self.bench.setup

    def enter(self) -> None:
        self._show()
        self.field.setFocus()

    @property
    def to_print(self) -> Grid | None:
        return self.what_if.grid

    def restyle(self) -> None:
        if self.problem.isHidden():
            self._show()

    def leave(self) -> None:
        self.wastage.drop()
        self.what_if.drop()

    def dispose(self) -> None:
        self._drop_jobs()

    def _drop_jobs(self) -> None:
        self._query.drop()
        self._stepping.drop()
        self.wastage.drop()
        self.what_if.drop()

    def take_text(self, text: str) -> bool:
        try:
            bench = Workbench.of_text(text)
        except LastTakeError as error:
            self._refuse(str(error))
        else:
            self.field.clear()
            self._checkers = CHECKERS
            self.scroller.rewind()
            self._go_to(bench)
        return True

    def _refuse(self, cause: str) -> None:
        self._drop_jobs()
        self.problem.setText(cause)
        self.problem.show()
        self.field.selectAll()
        self._show_results(None)
        items: list[Item] = [label("No verdict", "title"), paragraph(_UNREAD, "muted")]
        if any(map(any, self.setup.sides)):
            items += (
                paragraph(_STILL_SHOWN, "muted"),
                row(Button("Go back to that position", self.enter), STRETCH),
            )
        self._verdict.refill(column(*items))
        self.order_tabs()

    def undo(self) -> None:
        if self._stepping.is_waiting:
            self._stepping.drop()
        elif self._place == 0:
            super().undo()
        else:
            self._place -= 1
        self._show()

    def redo(self) -> None:
        self._stepping.drop()
        self._place = min(self._place + 1, len(self._states) - 1)
        self._show()

    def _edit(self, setup: Setup) -> None:
        self._go_to(Workbench(setup))

    def _step_pips(self, seat: int, step: int) -> None:
        self._set_pips(seat, self.pips[seat].value() + step)

    def _set_pips(self, seat: int, pips: int) -> None:
        self.pips[seat].pick(pips)
        counts = self.pips[BOTTOM].value(), self.pips[TOP].value()
        self._stepping.run(self.context.in_worker(self.bench.with_pips, counts), self._stepped)

    def _stepped(self, done: Future[Workbench]) -> None:
        try:
            self._go_to(done.result())
        except LastTakeError as error:
            self._show_counts()
            self.context.notify.emit(str(error))

    def _go_to(self, bench: Workbench) -> None:
        self._stepping.drop()
        if bench != self.bench:
            self._states[self._place + 1 :] = [bench]
            self._place += 1
        self._show()

    def _show(self) -> None:
        bench, setup = self.bench, self.setup
        checkers = 0 if bench.bare_counts else setup.full_set(self._checkers)
        scene = setup_scene(setup, self.collection.settings, checkers)
        self.board.show_scene(scene)
        is_moving = bool(setup.roll and bench.is_position)
        self.mover.glides = self.collection.settings.glide
        self.mover.show_scene(scene)
        self.mover.setVisible(is_moving)
        self.board.setVisible(not is_moving)
        self._help.setText(_MOVING_HELP if is_moving else editor.HELP)
        self.state.show_setup(setup, counts_only=bool(bench.bare_counts))
        self._show_counts()
        self.problem.hide()
        self.what_if.drop()
        self._query.run(self.context.in_worker(bench.report), self._show_report)

    def _show_counts(self) -> None:
        for stepper, pips in zip(self.pips, self.bench.pips, strict=True):
            stepper.setEnabled(self.bench.can_step)
            # Picking would wipe out a count that is being typed, or one that is on its way.
            if stepper.value() != pips and not self._stepping.is_waiting:
                stepper.pick(pips)

    def _show_report(self, done: Future[Report]) -> None:
        try:
            report = done.result()
        except LastTakeError as error:
            title = (
                "No verdict"
                if isinstance(error, WorkerError | EngineError)
                else "Not a position yet"
            )
            self._verdict.refill(label(title, "title"), paragraph(str(error), "muted"))
            self._show_results(None)
        else:
            self._verdict.refill(*results.verdict_items(report, self.bench))
            self._show_results(report)

    def _show_results(self, report: Report | None) -> None:
        """All but the verdict."""
        self.report = report
        self._figures.refill(*(results.figure_items(report, self.setup.on_roll) if report else ()))
        assert self.board.scene
        self.plays.show_for(self.report, self.board.scene)
        has_chart = report and report.truth and self.bench.can_step
        self.what_if.show_for(self.bench if has_chart else None)
        situation = report.situation if report and report.has_contact else None
        self.wastage.show_for(situation.position if situation else None)
        self.methods.setVisible(self.report is not None)
        self.methods.refresh()
        self.sharing.enable(self.report)

    def _method_items(self) -> list[Item]:
        return results.method_items(self.report) if self.report else []


class _PasteField(Field):
    """A paste is read at once and whole, however many lines it has."""

    def __init__(self, take: Callable[[str], object]) -> None:
        hint = "Paste an XGID, GNU BG ID or OGID, or type: 75 87 at 5-3 to 7"
        super().__init__("Position ID or pip counts", hint)
        self._take = take
        self.returnPressed.connect(lambda: take(self.text()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste) and self.text() == self.selectedText():
            self._take(QGuiApplication.clipboard().text())
        else:
            super().keyPressEvent(event)
