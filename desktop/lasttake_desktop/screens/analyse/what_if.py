"""The analyser's two charts, which are solved in the background."""

from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from lasttake_core.analyser.grid import Grid
from lasttake_core.analyser.what_if import GRID_AWAY, PipRun
from lasttake_core.analyser.workbench import Workbench
from lasttake_core.backgammon.setup import TOP
from lasttake_core.engine import EngineError
from lasttake_desktop.drawing.charts.by_pip import PipChart
from lasttake_desktop.drawing.charts.by_score import ScoreGrid
from lasttake_desktop.shell import commands
from lasttake_desktop.shell.background import Latest
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets.layout import column, framed
from lasttake_desktop.widgets.text import paragraph

_ONLY_SPARES = (
    "This chart moves only spare checkers, as far as they can go. The anchor and the points to "
    "clear stay as they are, and they often matter more than the pips."
)


class WhatIf(QWidget):
    # A seat, and its count.
    count_picked = Signal(int, int)
    # A Workbench, at that score.
    score_picked = Signal(object)
    longest = GRID_AWAY

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.pips, self.scores = PipChart(), ScoreGrid()
        self._only_spares = paragraph(_ONLY_SPARES, "caveat")
        self._pip_query, self._score_query = Latest(context.queries), Latest(context.queries)
        self._in_worker, self._notify = context.in_worker, context.notify.emit
        self._bench: Workbench | None = None
        self._run: PipRun | None = None
        self.pips.picked.connect(self._pick_count)
        self.scores.picked.connect(self._pick_score)
        # The button shares the line of the grid's title, to stay above the fold.
        layers = QGridLayout()
        layers.setContentsMargins(0, 0, 0, 0)
        layers.addWidget(self.scores, 0, 0)
        corner = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight
        layers.addWidget(context.key_button(commands.PRINT, "Print"), 0, 0, corner)
        self._by_score = framed(layers)
        self.setLayout(column(self.pips, self._only_spares, self._by_score, gap=6))

    @property
    def grid(self) -> Grid | None:
        return self.scores.shown if self._has_grid else None

    @property
    def _has_grid(self) -> bool:
        return bool(self._bench and self._bench.is_race and self._bench.has_cube_to_turn)

    def show_for(self, bench: Workbench | None) -> None:
        """Takes None for what has no chart."""
        self.drop()
        before, self._bench = self._bench, bench
        self.setVisible(bench is not None)
        if bench is None:
            return
        self._only_spares.setVisible(not bench.is_race)
        is_same_chart = before and bench.is_on_the_chart_of(before)
        if not is_same_chart:
            self.pips.clear()
        solved = self._run.known if self._run and is_same_chart else {}
        self._show_pips(bench, PipRun(bench.setup.situation(), bench.start, solved))
        known = self.scores.shown
        self._by_score.setVisible(self._has_grid)
        if self._has_grid:
            self._show_grid(known.moved_to(bench) if known else Grid(bench, self.longest))

    def drop(self) -> None:
        self._pip_query.drop()
        self._score_query.drop()

    def _show_pips(self, bench: Workbench, run: PipRun) -> None:
        self._run = run
        if run.counts:
            self.pips.show_counts(run.counts, run.situation, yours=bench.setup.on_roll == TOP)
        else:
            self._pip_query.run(self._in_worker(run.with_more), partial(self._more_pips, bench))

    def _more_pips(self, bench: Workbench, done: Future[PipRun]) -> None:
        try:
            self._show_pips(bench, done.result())
        except EngineError as error:
            self.pips.clear("The engine has stopped.")
            self._notify(str(error))

    def _show_grid(self, grid: Grid) -> None:
        """In parts, so that the next verdict never waits for a whole grid."""
        self.scores.show_grid(grid)
        if not grid.is_complete:
            job = self._in_worker(grid.with_more)
            self._score_query.run(job, lambda done: self._show_grid(done.result()))

    def _pick_count(self, place: int) -> None:
        if bench := self._bench:
            pips = self.pips.counts[place].pips[1]
            self.count_picked.emit(1 - bench.setup.on_roll, pips)

    def _pick_score(self, place: int) -> None:
        if bench := self._bench:
            self.score_picked.emit(
                bench.with_stakes(bench.setup.at_score(self.scores.scores[place]))
            )
