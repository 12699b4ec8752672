"""`wastage`, and what the commands on positions share."""

import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import asdict

from msgspec import structs

from lasttake_core.analyser.wastage_report import wastage_note, wastage_table
from lasttake_core.errors import LastTakeError
from lasttake_core.folder import DataFolder
from lasttake_core.notation import write_xgid
from lasttake_core.notation.fields import Posed
from lasttake_core.notation.paste import read_posed
from lasttake_core.solver import Truth
from lasttake_core.wastage import Wastage
from lasttake_core.wastage.estimates import PlayOut, estimated
from lasttake_desktop.cli.output import print_json, print_table, printable, show_progress


def wastage(arguments: Namespace, _folder: DataFolder) -> int:
    def show(posed: Posed) -> None:
        situation = posed.situation
        figures = estimated(situation.position)
        if arguments.play_out and not figures.total:
            figures = _played_out(PlayOut(situation.position, arguments.games)).added_to(figures)
        if arguments.json:
            print_json({"xgid": write_xgid(situation), **_wastage_json(figures)})
        else:
            print(write_xgid(situation))
            print_wastage(figures)

    return for_each(arguments, show)


def _played_out(play_out: PlayOut) -> PlayOut:
    while not play_out.is_complete:
        play_out = play_out.with_more()
        show_progress(len(play_out.games), play_out.wanted)
    return play_out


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


def truth_json(truth: Truth | None, **more: object) -> dict[str, object]:
    """Under the name of whichever gave it."""
    judges: dict[str, object] = {"solver": None, "engine": None}
    if truth:
        judges["engine" if truth.by_engine else "solver"] = asdict(truth) | more
    return judges


def _wastage_json(figures: Wastage) -> dict[str, object]:
    return {
        "immediate_block": figures.immediate_block,
        "immediate_hit": figures.immediate_hit,
        "total": structs.asdict(figures.total) if figures.total else None,
        "margin": structs.asdict(figures.margin) if figures.margin else None,
        "games": figures.games,
        "blocked": {str(roll): pips for roll, pips in figures.blocked if pips},
        "note": figures.why_unknown or wastage_note(figures) or None,
    }


def print_wastage(figures: Wastage) -> None:
    table = wastage_table(figures)
    print_table((table.header, *table.rows))
    if note := figures.why_unknown or wastage_note(figures):
        print(f"  {note}")
    if not (figures.total or figures.why_unknown):
        print("  `lasttake wastage --play-out` finds the totals.")
    if blocked := [f"{roll} loses {pips}" for roll, pips in figures.blocked if pips]:
        print(f"  Blocked: {', '.join(blocked)}")
    print()
