"""The pictures beside a board, as data. The window has one painter for each kind."""

from enum import StrEnum

from lasttake_core.cards.value import Value
from lasttake_core.text.numbers import number


class Zone(StrEnum):
    NO_DOUBLE = "no-double"
    NO_REDOUBLE = "no-redouble"
    OPTIONAL = "optional"
    DOUBLE = "double"
    REDOUBLE = "redouble"
    TAKE = "take"
    PASS = "pass"

    @property
    def label(self) -> str:
        return _ZONE_LABELS[self]


_ZONE_LABELS = {
    Zone.NO_DOUBLE: "No double",
    Zone.NO_REDOUBLE: "No redouble",
    Zone.OPTIONAL: "Either",
    Zone.DOUBLE: "Double, take",
    Zone.REDOUBLE: "Redouble, take",
    Zone.TAKE: "Take",
    Zone.PASS: "Pass",
}


class RulerTick(Value, frozen=True):
    pips: int
    zone: Zone
    # In percent.
    chance: float | None = None


class Ruler(Value, frozen=True, tag=True):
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
    # Shown in place of the figures, where the grid only picks out some throws.
    sign: str = ""

    def text(self, value: float) -> str:
        return (self.sign or number(value, 1)) if value else ""


class SplitBar(Value, frozen=True, tag=True):
    """A total, split into named parts."""

    parts: tuple[tuple[str, float], ...]
    title: str = ""


Picture = Ruler | Table | DiceGrid | SplitBar
