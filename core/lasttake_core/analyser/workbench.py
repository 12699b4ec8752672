"""What the analyser has on its board, and each change that can be made to it."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.analyser.holding_steps import holding_with_counts
from lasttake_core.analyser.pasting import read_counts, typical_race
from lasttake_core.analyser.pip_steps import with_counts
from lasttake_core.analyser.report import Report, report_on, report_on_counts
from lasttake_core.backgammon.contact import is_holding_game
from lasttake_core.backgammon.setup import BOTTOM, TOP, Setup
from lasttake_core.cards.play_figures import measure_of
from lasttake_core.judge import plays_of
from lasttake_core.notation.paste import read_posed
from lasttake_core.position import (
    BAR,
    IllegalPositionError,
    Position,
    Side,
    Situation,
    pip_count,
    rearmost,
)


class Workbench(Struct, frozen=True):
    """Pairs are by seat, as in a Setup."""

    setup: Setup
    # The checkers before any pips were added or taken off, if some have been.
    stepped_from: tuple[Side, Side] | None = None
    # The board only stands for two counts.
    is_typical: bool = False
    # Counts for which there is no board.
    bare_counts: tuple[int, int] | None = None

    @property
    def pips(self) -> tuple[int, int]:
        return self.bare_counts or (pip_count(self.setup.sides[0]), pip_count(self.setup.sides[1]))

    @property
    def is_race(self) -> bool:
        return all(map(any, self.setup.sides)) and sum(map(rearmost, self.setup.sides)) < BAR

    @property
    def is_position(self) -> bool:
        """Whether the setup is finished."""
        try:
            self.setup.situation()
        except IllegalPositionError:
            return False
        return True

    @property
    def can_step(self) -> bool:
        """Whether pips can be added and taken off."""
        return self.is_race or (self.is_position and is_holding_game(self.start))

    @property
    def has_cube_to_turn(self) -> bool:
        """At any score at all. For a finished setup."""
        return replace(self.setup, length=0).situation().may_turn_cube

    @property
    def start(self) -> Position:
        """`stepped_from`, as the player on roll sees it."""
        seated = Position(*(self.stepped_from or self.setup.sides))
        return seated if self.setup.on_roll == BOTTOM else seated.swapped()

    def is_on_the_chart_of(self, other: "Workbench") -> bool:
        """Whether the two differ only in pips added to the side that is not on roll."""
        roller = self.setup.on_roll
        same_stakes = self.with_stakes(other.setup) == self
        return same_stakes and (self.start, self.pips[roller]) == (other.start, other.pips[roller])

    def report(self) -> Report:
        if self.bare_counts:
            return report_on_counts(*self.bare_counts, redouble=self.setup.cube_seat == BOTTOM)
        report = report_on(self.setup.situation(), doubled=self.setup.doubled)
        roll = self.setup.roll
        if roll and report.truth and report.situation:
            plays = plays_of(report.situation, roll)
            return replace(report, plays=plays, measure=measure_of(plays))
        return report

    @classmethod
    def of_text(cls, text: str) -> Self:
        """Counts are for money unless they name a score, with the first of them on roll."""
        counts = read_counts(text)
        if counts is None:
            return cls(Setup.for_deciding(*read_posed(text)))
        race = typical_race(*counts.pips)
        if race is None:
            return cls(Setup(), bare_counts=counts.pips)
        return cls(Setup.of(Situation(race, score=counts.score)), is_typical=True)

    def with_stakes(self, setup: Setup) -> Self:
        """The same checkers, with this setup's turn, cube and score."""
        return replace(
            self, setup=replace(setup, sides=self.setup.sides).without_impossible_double()
        )

    def with_pips(self, counts: tuple[int, int]) -> Self:
        """A job for the worker."""
        if not self.can_step:
            raise IllegalPositionError("Pips can be changed only in a race or a holding game.")
        start = self.stepped_from or self.setup.sides
        stepped = (with_counts if self.is_race else holding_with_counts)(Position(*start), counts)
        if stepped is None:
            pips = counts[TOP] if counts[BOTTOM] == self.pips[BOTTOM] else counts[BOTTOM]
            raise IllegalPositionError(f"These checkers have no room for a count of {pips}.")
        setup = replace(self.setup, sides=(stepped.roller, stepped.opponent))
        return replace(self, setup=setup, stepped_from=start)
