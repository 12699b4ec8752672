"""The first double and the last take at every score, worked out a part at a time."""

import operator
from collections.abc import Mapping
from concurrent.futures import CancelledError
from functools import partial
from math import dist
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.analyser.edges import Edges, edges_by_score
from lasttake_core.analyser.what_if import FURTHEST, GRID_AWAY, Away, by_score
from lasttake_core.analyser.workbench import Workbench
from lasttake_core.backgammon.cube import best_action, best_action_label
from lasttake_core.backgammon.setup import BOTTOM
from lasttake_core.backgammon.truth import Truth
from lasttake_core.work import Call, Cancelled, never


class Grid(Struct, frozen=True):
    """A score is the points that the bottom player needs, and then the top one."""

    bench: Workbench
    longest: int = GRID_AWAY
    truths: Mapping[Away, Truth] = {}
    edges: Mapping[Away, Edges] = {}

    @property
    def span(self) -> range:
        return range(2, self.longest + 1)

    @property
    def in_play(self) -> Away | None:
        away = self.bench.setup.away
        return away if all(each in self.span for each in away) else None

    @property
    def is_complete(self) -> bool:
        return len(self.truths) == len(self.edges) == len(self.span) ** 2

    @property
    def is_redouble(self) -> bool:
        return self.bench.setup.cube_seat == self.bench.setup.on_roll

    @property
    def count(self) -> int:
        """That of the player who is not on roll, which the edges are set against."""
        return self.bench.pips[1 - self.bench.setup.on_roll]

    def with_more(self) -> Self:
        """A job for the worker: the score in play, then every verdict, then a row of edges."""
        if self.in_play and self.in_play not in self.edges:
            return self._with_edges([self.in_play])
        if not self.truths:
            truths = by_score(self.bench.setup.situation(), self.longest)
            return replace(self, truths={self._seated(away): truths[away] for away in truths})
        first = self.in_play[0] if self.in_play else 0
        rows = (
            [(yours, theirs) for theirs in self.span[::-1] if (yours, theirs) not in self.edges]
            for yours in sorted(self.span, key=lambda yours: abs(yours - first))
        )
        return self._with_edges(next(filter(None, rows)))

    def completed(self, cancelled: Cancelled = never, call: Call = operator.call) -> "Grid":
        grid = self
        while not grid.is_complete:
            if cancelled():
                raise CancelledError
            grid = call(grid.with_more)
        return grid

    def _with_edges(self, scores: list[Away]) -> Self:
        bench = self.bench
        known = min(self.edges, key=partial(dist, scores[0]), default=None)
        near = self.edges[known] if known else None
        found = edges_by_score(
            bench.setup.situation(), map(self._seated, scores), bench.start, near
        )
        return replace(self, edges={**self.edges, **{self._seated(at): found[at] for at in found}})

    def _seated(self, away: Away) -> Away:
        """Turns the roller's view of a score into the bottom player's, and back."""
        return away if self.bench.setup.on_roll == BOTTOM else (away[1], away[0])

    def moved_to(self, bench: Workbench) -> Self:
        """With all that still holds: another score changes nothing, and a pip moves no edge."""
        moved, was, now = replace(self, bench=bench), self.bench.setup, bench.setup
        cube_and_turn = ("on_roll", "cube", "cube_seat", "cube_limit")
        if any(getattr(was, name) != getattr(now, name) for name in cube_and_turn):
            return type(self)(bench, self.longest)
        if (bench.setup.sides, bench.start) == (was.sides, self.bench.start):
            return moved
        is_stepped = (bench.start, now.sides[now.on_roll]) == (
            self.bench.start,
            was.sides[now.on_roll],
        )
        kept = {away: each for away, each in self.edges.items() if moved._reaches(each)}
        return replace(moved, truths={}, edges=kept if is_stepped else {})

    def _reaches(self, edges: Edges) -> bool:
        counts = edges.double_from, edges.take_until
        return all(count and abs(count - self.count) < FURTHEST for count in counts)

    @property
    def caption(self) -> str:
        double = "redouble" if self.is_redouble else "double"
        if self.bench.setup.on_roll == BOTTOM:
            return f"Each cell has their count at your first {double}, and at their last take."
        return f"Each cell has your count at their first {double}, and at your last take."

    def in_words(self, away: Away) -> str:
        score, truth = "You {}-away against {}-away".format(*away), self.truths.get(away)
        if truth is None or away not in self.edges:
            return f"{score}: solving…"
        if not best_action(truth):
            return f"{score}: no double is possible."
        edges, double = self.edges[away], "redouble" if self.is_redouble else "double"
        parts = (
            edges.double_from and f"a {double} from {edges.double_from}",
            edges.take_until and f"a take until {edges.take_until}",
        )
        verdict = best_action_label(truth, redouble=self.is_redouble)
        known = ", ".join(part for part in parts if part)
        return f"{score}: {known or f'“{verdict}” at every count near this one'}."
