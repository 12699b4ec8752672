"""The analyser's two charts, which are solved in the background."""

import dataclasses
from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from lasttake_core.analyser.what_if import AtCount, Away, by_pip, by_score
from lasttake_core.analyser.workbench import Workbench
from lasttake_core.backgammon.setup import BOTTOM, TOP
from lasttake_core.position import Situation
from lasttake_core.solver import Truth
from lasttake_desktop.drawing.charts.by_pip import PipChart
from lasttake_desktop.drawing.charts.by_score import ScoreGrid
from lasttake_desktop.shell.background import Latest
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets.layout import column


class WhatIf(QWidget):
    # A seat, and its count.
    count_picked = Signal(int, int)
    # A Workbench, at that score.
    score_picked = Signal(object)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.pips, self.scores = PipChart(), ScoreGrid()
        self._pip_query, self._score_query = Latest(context.queries), Latest(context.queries)
        self._in_worker = context.in_worker
        self._bench: Workbench | None = None
        # The race and cube that the grid was solved for, and who was on roll.
        self._gridded: tuple[Situation, int] | None = None
        self.pips.picked.connect(self._pick_count)
        self.scores.picked.connect(self._pick_score)
        self.setLayout(column(self.pips, self.scores, gap=12))

    def show_for(self, bench: Workbench | None) -> None:
        """Takes None for what is not a race."""
        self.drop()
        before, self._bench = self._bench, bench
        self.setVisible(bench is not None)
        if bench is None:
            return
        situation = bench.setup.situation()
        if before is None or not bench.is_on_the_chart_of(before):
            self.pips.clear()
        self._pip_query.run(
            self._in_worker(by_pip, situation, bench.start), partial(self._show_pips, bench)
        )

        race = dataclasses.replace(situation, score=None), bench.setup.on_roll
        if race == self._gridded:
            self._show_grid(bench, dict(self.scores.truths))
        else:
            self._gridded = None
            self.scores.clear()
            self._score_query.run(
                self._in_worker(by_score, situation), partial(self._solved, bench, race)
            )

    def drop(self) -> None:
        self._pip_query.drop()
        self._score_query.drop()

    def _show_pips(self, bench: Workbench, done: Future[list[AtCount]]) -> None:
        setup = bench.setup
        self.pips.show_counts(done.result(), setup.situation(), yours=setup.on_roll == TOP)

    def _solved(
        self, bench: Workbench, race: tuple[Situation, int], done: Future[dict[Away, Truth]]
    ) -> None:
        self._gridded, truths = race, done.result()
        if bench.setup.on_roll != BOTTOM:
            truths = {(yours, theirs): truth for (theirs, yours), truth in truths.items()}
        self._show_grid(bench, truths)

    def _show_grid(self, bench: Workbench, truths: dict[Away, Truth]) -> None:
        owned = bench.setup.situation().is_redouble
        self.scores.show_truths(truths, bench.setup.away, owned=owned)

    def _pick_count(self, place: int) -> None:
        if bench := self._bench:
            pips = self.pips.counts[place].pips[1]
            self.count_picked.emit(1 - bench.setup.on_roll, pips)

    def _pick_score(self, place: int) -> None:
        if bench := self._bench:
            self.score_picked.emit(
                bench.with_stakes(bench.setup.at_score(self.scores.scores[place]))
            )
