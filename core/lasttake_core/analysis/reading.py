"""What one method makes of a race, and several such readings in a table."""

from collections.abc import Mapping

from msgspec import Struct

from lasttake_core.cards import cube_play
from lasttake_core.cards.pictures import Table
from lasttake_core.cube import CubeVerdict
from lasttake_core.solver.truth import Truth
from lasttake_core.step import Steps
from lasttake_core.text.numbers import number

TITLES = {
    "high_fives": "High Fives",
    "trice": "Trice rule",
    "rb": "RB table",
    "kleinman": "Kleinman",
    "rules_20_10": "Rules of 20 and 10",
    "keith": "Keith",
    "isight": "Isight",
    "thorp": "Thorp",
    "eight_nine_twelve": "8-9-12",
    "epc": "EPC",
    "take_point": "Take point",
}


class Reading(Struct, frozen=True):
    """What one method makes of a race. It has no steps where it cannot be worked at all."""

    method: str
    steps: Steps = ()
    # The method's own numbers by name, such as "last_take".
    figures: Mapping[str, float] = {}
    # In percent. `bound` is "under" or "over" where the method gives only a limit.
    roller_chance: float | None = None
    bound: str = ""
    cube: CubeVerdict | None = None
    # The result of a method that gives neither a chance nor a cube action.
    finding: str = ""
    # A sentence for each way in which the race is outside the method's range.
    caveats: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return TITLES[self.method]

    @property
    def chance_text(self) -> str:
        if self.roller_chance is None:
            return ""
        return f"{self.bound} {number(self.roller_chance, 1)}%".strip()

    @property
    def summary(self) -> str:
        parts = (self.finding, self.chance_text, str(self.cube or ""))
        return "; ".join(filter(None, parts)) or "Does not apply"


def side_by_side(readings: tuple[Reading, ...], truth: Truth | None = None) -> Table:
    """A row for each method that gives a chance or a cube action, with what its action loses."""
    rows = []
    for reading in readings:
        if reading.cube or reading.roller_chance is not None:
            lost = cube_play.verdict_cost(reading.cube, truth) if reading.cube and truth else None
            rows.append(
                (
                    reading.title + (" *" if reading.caveats else ""),
                    reading.chance_text or "—",
                    str(reading.cube or "—"),
                    "—" if lost is None else f"{lost:.3f}",
                )
            )
    starred = any(row[0].endswith("*") for row in rows)
    title = "What each method says" + (" (* outside its range)" if starred else "")
    return Table(("Method", "Roller's chance", "Cube", "Loses"), tuple(rows), title)
