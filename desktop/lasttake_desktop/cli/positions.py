"""`analyse` and `wastage`."""

import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import asdict

from msgspec import structs

from lasttake_core.analysis import MethodResult
from lasttake_core.analysis.report import (
    UNKNOWN_WASTAGE,
    Report,
    report_on,
    truth_tables,
    wastage_table,
)
from lasttake_core.cube import best_action_label
from lasttake_core.errors import LastTakeError
from lasttake_core.folder import DataFolder
from lasttake_core.notation import read_position, write_xgid
from lasttake_core.position import Owner, Situation
from lasttake_core.solver import Truth
from lasttake_core.wastage import Wastage
from lasttake_core.wastage import wastage as wastage_of
from lasttake_desktop.cli.output import print_json, print_table, printable, whole


def analyse(arguments: Namespace, _folder: DataFolder) -> int:
    def show(situation: Situation) -> None:
        report = report_on(situation)
        if arguments.json:
            print_json(_report_json(situation, report))
        else:
            _print_report(situation, report)

    return _for_each(arguments, show)


def wastage(arguments: Namespace, _folder: DataFolder) -> int:
    def show(situation: Situation) -> None:
        figures = wastage_of(situation.position)
        if arguments.json:
            print_json({"xgid": write_xgid(situation), **_wastage_json(figures)})
        else:
            print(write_xgid(situation))
            _print_wastage(figures)

    return _for_each(arguments, show)


def _for_each(arguments: Namespace, show: Callable[[Situation], None]) -> int:
    """A bad text is reported in its place, and the others are still answered."""
    code = 0
    for text in arguments.texts:
        try:
            show(read_position(text))
        except LastTakeError as error:
            code = 1
            if arguments.json:
                print_json({"error": str(error)})
            else:
                print(f"lasttake: {printable(str(error))}", file=sys.stderr)
    return code


def truth_json(truth: Truth) -> dict[str, object]:
    return asdict(truth)


def _report_json(situation: Situation, report: Report) -> dict[str, object]:
    position, score, truth = situation.position, situation.score, report.truth
    return {
        "xgid": write_xgid(situation),
        "roller": position.roller,
        "opponent": position.opponent,
        "cube": situation.cube,
        "owner": situation.owner,
        "away": score.away if score else None,
        "crawford": bool(score and score.crawford),
        "pips": position.pips,
        "contact": position.has_contact,
        "formulas": {result.method: _result_json(result) for result in report.results},
        "solver": {**truth_json(truth), "ms": round(report.solver_ms, 2)} if truth else None,
        "note": report.note or None,
    }


def _result_json(result: MethodResult) -> dict[str, object]:
    return {
        "summary": result.summary,
        "roller_chance": result.roller_chance,
        "cube_action": str(result.cube) if result.cube else None,
        "figures": {name: whole(value) for name, value in result.figures.items()},
        "steps": [str(step) for step in result.steps],
        "caveats": result.caveats,
    }


def _wastage_json(figures: Wastage) -> dict[str, object]:
    return {
        "immediate_block": figures.immediate_block,
        "immediate_hit": figures.immediate_hit,
        "total": structs.asdict(figures.total) if figures.total else None,
        "blocked": {str(roll): pips for roll, pips in figures.blocked if pips},
    }


def _print_report(situation: Situation, report: Report) -> None:
    score = situation.score
    stakes = "money game"
    if score:
        stakes = "{}-away {}-away".format(*score.away) + ", Crawford" * score.crawford
    print(write_xgid(situation))
    print("Pips: roller {}, opponent {}".format(*report.pips), end="; ")
    print(f"cube {situation.cube} ({situation.owner}); {stakes}\n")
    for result in report.results:
        print(f"{result.title}: {result.summary}")
        for line in (*map(str, result.steps), *(f"! {caveat}" for caveat in result.caveats)):
            print(f"  {line}")
    print()
    if truth := report.truth:
        action = best_action_label(truth, redouble=situation.owner is Owner.ROLLER)
        print(f"Solver ({'exact' if truth.exact else 'estimated'}): {action}")
        for table in truth_tables(truth, situation):
            print_table((table.header, *table.rows))
        print()
    else:
        print(report.note)
    if report.wastage:
        _print_wastage(report.wastage)


def _print_wastage(figures: Wastage) -> None:
    table = wastage_table(figures)
    print_table((table.header, *table.rows))
    if figures.total is None:
        print(f"  {UNKNOWN_WASTAGE}")
    if blocked := [f"{roll} loses {pips}" for roll, pips in figures.blocked if pips]:
        print(f"  Blocked: {', '.join(blocked)}")
    print()
