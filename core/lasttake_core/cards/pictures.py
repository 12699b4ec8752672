"""The pictures beside a board, as data. The window has one painter for each kind."""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.backgammon.moves import Roll
from lasttake_core.formulas.method import MethodResult
from lasttake_core.formulas.verdict import verdict_cost
from lasttake_core.position import Player, Value
from lasttake_core.solver import Truth
from lasttake_core.wastage import Total
from lasttake_core.wording import equity, number

_NOTHING = {"—", "0.0%", "0.00%"}


class RulerTick(Value, frozen=True):
    pips: int
    # None where a double is optional.
    action: CubeAction | None
    # In percent.
    chance: float | None = None


class Ruler(Value, frozen=True, tag="Ruler"):
    """A scale of the opponent's counts against one count of the roller's, with one of them marked.

    It is drawn from a card when it is shown, and is not stored.
    """

    title: str
    ticks: tuple[RulerTick, ...]
    mark: int
    mark_label: str
    # The names of its rows. The second is empty where the ticks have no chances.
    pips_label: str
    chance_label: str = ""
    redouble: bool = False

    def label_of(self, action: CubeAction | None) -> str:
        return action.label(redouble=self.redouble) if action else "Either"

    @property
    def zones(self) -> list[tuple[CubeAction | None, list[int]]]:
        """Each run of counts that have one action."""
        runs = groupby(self.ticks, lambda tick: tick.action)
        return [(action, [tick.pips for tick in ticks]) for action, ticks in runs]


class Stop(Value, frozen=True):
    # In percent.
    chance: float
    # Where it lies, by each of the scale's other rows.
    places: tuple[str, ...]


class Scale(Value, frozen=True, tag="Scale"):
    """A few chances to know by heart, evenly spaced, with one race marked between them."""

    title: str
    # The chance's, and then that of each place.
    row_labels: tuple[str, ...]
    stops: tuple[Stop, ...]
    # The rule that holds from each stop to the next.
    rules: tuple[str, ...]
    mark: float
    mark_label: str

    @property
    def mark_place(self) -> float:
        """Counted in stops. Past either end it stays on that end."""
        chances = [stop.chance for stop in self.stops]
        mark = min(max(self.mark, min(chances)), max(chances))
        shares = ((mark - first) / (second - first) for first, second in pairwise(chances))
        return next(place + share for place, share in enumerate(shares) if 0 <= share <= 1)


class Table(Value, frozen=True, tag="Table"):
    """Short cells of plain text. `highlights` are (row, column) in `rows`."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    title: str = ""
    highlights: tuple[tuple[int, int], ...] = ()

    def telling(self) -> "Table":
        """Without the columns that have only dashes, or no chance at all. For an unlit table."""
        columns = zip(self.header, *self.rows, strict=True)
        kept = (column for column in columns if not self.rows or set(column[1:]) - _NOTHING)
        header, *rows = zip(*kept, strict=True)
        return Table(header, tuple(rows), self.title)


class DiceGrid(Value, frozen=True, tag="DiceGrid"):
    """A figure for each of the 36 rolls: `cells[a - 1][b - 1]`. Zero is left blank."""

    cells: tuple[tuple[float, ...], ...]
    title: str = ""
    # Shown in place of the figures, where the grid only picks out some throws.
    sign: str = ""

    def text(self, value: float) -> str:
        return (self.sign or number(value, 1)) if value else ""


class SplitBar(Value, frozen=True, tag="SplitBar"):
    """A total, split into named parts."""

    parts: tuple[tuple[str, float], ...]
    title: str = ""


Picture = Ruler | Scale | Table | DiceGrid | SplitBar


def dice_grid(pips: Mapping[Roll, float], title: str) -> DiceGrid:
    faces = range(1, 7)
    cells = tuple(
        tuple(round(float(pips.get(Roll(max(a, b), min(a, b)), 0)), 1) for b in faces)
        for a in faces
    )
    return DiceGrid(cells, title)


def split_bar(total: Total, title: str = "Your total wastage, in pips") -> SplitBar:
    parts = {"Bear-off": total.bearoff, "Block": total.block, "Hit": total.hit}
    return SplitBar(tuple((name, round(pips, 2)) for name, pips in parts.items()), title)


def methods_table(
    results: Sequence[MethodResult], truth: Truth | None = None, you: Player | None = None
) -> Table:
    """A row for each method that gives a chance or a cube action.

    A learner sees them from their own side. The analyser is neither side, and adds what each loses.
    """
    listed = [result for result in results if result.cube or result.roller_chance is not None]
    rows = tuple(
        (
            result.method.title + (" *" if result.caveats else ""),
            result.chance_for(you or Player.ROLLER) or "—",
            result.advice_for(you or Player.ROLLER) or "—",
            equity(verdict_cost(result.cube, truth) if result.cube and truth else None),
        )
        for result in listed
    )
    if you:
        return Table(
            ("", "Your chance", "Cube"), tuple(row[:-1] for row in rows), "By your methods"
        ).telling()
    note = " (* outside its range)" if any(result.caveats for result in listed) else ""
    title = f"What each method says, and loses for both sides{note}"
    return Table(("Method", "Roller's chance", "Cube", "Loses"), rows, title).telling()
