"""The analyser's two charts, which are solved in the background."""

from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from lasttake_core.analyser.grid import Grid
from lasttake_core.analyser.what_if import GRID_AWAY, AtCount, by_pip
from lasttake_core.analyser.workbench import Workbench
from lasttake_core.backgammon.setup import TOP
from lasttake_desktop.drawing.charts.by_pip import PipChart
from lasttake_desktop.drawing.charts.by_score import ScoreGrid
from lasttake_desktop.shell import commands
from lasttake_desktop.shell.background import Latest
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets.layout import STRETCH, column, framed, row


class WhatIf(QWidget):
    # A seat, and its count.
    count_picked = Signal(int, int)
    # A Workbench, at that score.
    score_picked = Signal(object)
    longest = GRID_AWAY

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.pips, self.scores = PipChart(), ScoreGrid()
        self._pip_query, self._score_query = Latest(context.queries), Latest(context.queries)
        self._in_worker = context.in_worker
        self._bench: Workbench | None = None
        self.pips.picked.connect(self._pick_count)
        self.scores.picked.connect(self._pick_score)
        to_paper = row(STRETCH, context.key_button(commands.PRINT, "Print this grid"))
        self._by_score = framed(column(self.scores, to_paper, gap=6))
        self.setLayout(column(self.pips, self._by_score, gap=6))

    @property
    def grid(self) -> Grid | None:
        return self.scores.shown if self._bench and self._bench.has_cube_to_turn else None

    def show_for(self, bench: Workbench | None) -> None:
        """Takes None for what is not a race."""
        self.drop()
        before, self._bench = self._bench, bench
        self.setVisible(bench is not None)
        if bench is None:
            return
        if before is None or not bench.is_on_the_chart_of(before):
            self.pips.clear()
        job = self._in_worker(by_pip, bench.setup.situation(), bench.start)
        self._pip_query.run(job, partial(self._show_pips, bench))
        known = self.scores.shown
        self._by_score.setVisible(bench.has_cube_to_turn)
        if bench.has_cube_to_turn:
            self._show_grid(known.moved_to(bench) if known else Grid(bench, self.longest))

    def drop(self) -> None:
        self._pip_query.drop()
        self._score_query.drop()

    def _show_pips(self, bench: Workbench, done: Future[list[AtCount]]) -> None:
        setup = bench.setup
        self.pips.show_counts(done.result(), setup.situation(), yours=setup.on_roll == TOP)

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
