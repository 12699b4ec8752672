"""What one method makes of a race, and several such results in a table."""

from collections.abc import Mapping

from msgspec import Struct

from lasttake_core.cards.pictures import Table
from lasttake_core.cube import CubeVerdict, verdict_cost
from lasttake_core.solver.truth import Truth
from lasttake_core.step import Steps
from lasttake_core.text.numbers import number, with_bound

TITLES = {
    "high_fives": "High Fives",
    "trice": "Trice rule",
    "rb": "RB table",
    "kleinman": "Kleinman",
    "rules_20_10": "Rules of 20 and 10",
    "pips_and_rolls": "Pips and rolls (ours)",
    "keith": "Keith",
    "isight": "Isight",
    "thorp": "Thorp",
    "eight_nine_twelve": "8-9-12",
    "epc": "EPC",
    "take_point": "Take point in a typical race",
}


class MethodResult(Struct, frozen=True):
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
        return with_bound(f"{number(self.roller_chance, 1)}%", self.bound)

    @property
    def summary(self) -> str:
        parts = (self.finding, self.chance_text, str(self.cube or ""))
        return "; ".join(filter(None, parts)) or "Does not apply"


def side_by_side(results: tuple[MethodResult, ...], truth: Truth | None = None) -> Table:
    """A row for each method that gives a chance or a cube action, with what its action loses."""
    listed = [result for result in results if result.cube or result.roller_chance is not None]
    rows = tuple(
        (
            result.title + (" *" if result.caveats else ""),
            result.chance_text or "—",
            str(result.cube or "—"),
            f"{verdict_cost(result.cube, truth):.3f}" if result.cube and truth else "—",
        )
        for result in listed
    )
    starred = any(result.caveats for result in listed)
    title = "What each method says, and loses for both sides" + (
        " (* outside its range)" if starred else ""
    )
    return Table(("Method", "Roller's chance", "Cube", "Loses"), rows, title)
