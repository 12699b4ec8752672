"""The pictures beside a board, as data. The window has one painter for each kind."""

from enum import StrEnum

from lasttake_core.cards.value import Value


class Zone(StrEnum):
    """The values are stored, and never change."""

    NO_DOUBLE = "no-double"
    OPTIONAL = "optional"
    DOUBLE = "double"
    REDOUBLE = "redouble"
    PASS = "pass"

    @property
    def label(self) -> str:
        return _ZONE_LABELS[self]


_ZONE_LABELS = {
    Zone.NO_DOUBLE: "No double",
    Zone.OPTIONAL: "Optional",
    Zone.DOUBLE: "Double",
    Zone.REDOUBLE: "Redouble",
    Zone.PASS: "Pass",
}


class RulerTick(Value, frozen=True, array_like=True):
    pips: int
    zone: Zone
    # The trailing side's chance, in percent.
    chance: float


class Ruler(Value, frozen=True, tag=True):
    """A scale of the opponent's counts against one count of the roller's."""

    roller: int
    opponent: int
    ticks: tuple[RulerTick, ...]
    method: str
    # The opponent's true chance, in percent, and the count that the method would give it to.
    true_chance: float | None = None
    true_pips: float | None = None


class Table(Value, frozen=True, tag=True):
    """Short cells of plain text. `highlights` are (row, column) in `rows`."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    title: str = ""
    highlights: tuple[tuple[int, int], ...] = ()


class DiceGrid(Value, frozen=True, tag=True):
    """A figure for each of the 36 rolls: `cells[a - 1][b - 1]`. Zero is left blank."""

    cells: tuple[tuple[float, ...], ...]
    title: str = ""


class SplitBar(Value, frozen=True, tag=True):
    """A total, split into named parts."""

    parts: tuple[tuple[str, float], ...]
    title: str = ""


Picture = Ruler | Table | DiceGrid | SplitBar
