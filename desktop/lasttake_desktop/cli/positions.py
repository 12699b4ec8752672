"""`wastage`, and what the commands on positions share."""

import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import asdict

from msgspec import structs

from lasttake_core.analyser.report import UNKNOWN_WASTAGE, wastage_table
from lasttake_core.errors import LastTakeError
from lasttake_core.folder import DataFolder
from lasttake_core.notation import write_xgid
from lasttake_core.notation.fields import Posed
from lasttake_core.notation.paste import read_posed
from lasttake_core.solver import Truth
from lasttake_core.wastage import Wastage
from lasttake_core.wastage import wastage as wastage_of
from lasttake_desktop.cli.output import print_json, print_table, printable


def wastage(arguments: Namespace, _folder: DataFolder) -> int:
    def show(posed: Posed) -> None:
        situation = posed.situation
        figures = wastage_of(situation.position)
        if arguments.json:
            print_json({"xgid": write_xgid(situation), **_wastage_json(figures)})
        else:
            print(write_xgid(situation))
            print_wastage(figures)

    return for_each(arguments, show)


def for_each(arguments: Namespace, show: Callable[[Posed], None]) -> int:
    """A bad text is reported in its place, and the others are still answered."""
    code = 0
    for text in arguments.texts:
        try:
            show(read_posed(text))
        except LastTakeError as error:
            code = 1
            if arguments.json:
                print_json({"error": str(error)})
            else:
                print(f"lasttake: {printable(str(error))}", file=sys.stderr)
    return code


def truth_json(truth: Truth) -> dict[str, object]:
    return asdict(truth)


def _wastage_json(figures: Wastage) -> dict[str, object]:
    return {
        "immediate_block": figures.immediate_block,
        "immediate_hit": figures.immediate_hit,
        "total": structs.asdict(figures.total) if figures.total else None,
        "blocked": {str(roll): pips for roll, pips in figures.blocked if pips},
    }


def print_wastage(figures: Wastage) -> None:
    table = wastage_table(figures)
    print_table((table.header, *table.rows))
    if figures.total is None:
        print(f"  {UNKNOWN_WASTAGE}")
    if blocked := [f"{roll} loses {pips}" for roll, pips in figures.blocked if pips]:
        print(f"  Blocked: {', '.join(blocked)}")
    print()
