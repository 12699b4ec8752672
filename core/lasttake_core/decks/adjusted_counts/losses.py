"""What each method loses in each kind of race, for the lesson "Which method when?"."""

import json

from lasttake_core.cards.pictures import Table
from lasttake_core.decks.adjusted_counts.which_method import Tool
from lasttake_resources import resource

_METHODS = {
    "pips_and_rolls": "Ours",
    "trice": "Trice",
    "isight": "Isight",
    "keith": "Keith",
    "thorp": "Thorp",
    "eight_nine_twelve": "8-9-12",
}
_RACES = {
    Tool.THROWS: "Ending",
    Tool.PIPS_AND_ROLLS: "Up to ten",
    Tool.ADJUSTED: "Heavy wastage",
    Tool.TRICE: "Any other",
    "all": "All",
}


def losses_table() -> Table:
    """The figures are written by resources/generate/own_method/report.py."""
    kinds = json.loads(resource("tables", "method_losses.json").read_text(encoding="utf-8"))
    rows = [[round(1000 * kinds[race]["losses"][method]) for method in _METHODS] for race in _RACES]
    return Table(
        ("Race", *_METHODS.values()),
        tuple((race, *map(str, row)) for race, row in zip(_RACES.values(), rows, strict=True)),
        f"Equity lost, in thousandths, over {kinds['all']['races']:,} races",
        tuple(
            (place, column)
            for place, row in enumerate(rows)
            for column, loss in enumerate(row, 1)
            if loss == min(row)
        ),
    )
