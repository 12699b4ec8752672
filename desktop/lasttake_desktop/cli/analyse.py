"""`analyse`."""

from argparse import Namespace
from collections.abc import Mapping, Sequence

from msgspec import structs

from lasttake_core.analyser import what_if
from lasttake_core.analyser.edges import Edges, edges_by_score, window_in_words
from lasttake_core.analyser.report import (
    Report,
    chances_table,
    equities_table,
    lead_in_words,
    report_on,
)
from lasttake_core.analyser.what_if import Away
from lasttake_core.backgammon.contact import is_holding_game
from lasttake_core.backgammon.cube import best_action_label
from lasttake_core.cards.reasons import comparison, mistakes, reply_in_words, why_no_double
from lasttake_core.folder import DataFolder
from lasttake_core.formulas.method import MethodResult
from lasttake_core.judge import truth_of
from lasttake_core.notation import write_xgid
from lasttake_core.notation.fields import Posed
from lasttake_core.position import Player, Situation
from lasttake_core.solver import Truth
from lasttake_core.wastage.estimates import estimated
from lasttake_core.wording import equity
from lasttake_desktop.cli.output import print_json, print_table, whole
from lasttake_desktop.cli.positions import for_each, print_wastage, truth_json


def analyse(arguments: Namespace, _folder: DataFolder) -> int:
    def show(posed: Posed) -> None:
        situation = posed.situation
        report = report_on(situation)
        reply = None
        if posed.doubled and report.truth:
            reply = reply_in_words(situation, truth_of(situation, turned=True))
        is_race = report.truth and not report.has_contact
        longest = arguments.by_score if is_race else 0
        by_pip = arguments.by_pip and (
            is_race or (report.truth and is_holding_game(situation.position))
        )
        grid = what_if.by_score(situation, longest) if longest else None
        edges = edges_by_score(situation, grid) if grid else {}
        counts = what_if.by_pip(situation) if by_pip else None
        if arguments.json:
            asked = {
                "by_score": grid and _grid_json(grid, edges),
                "by_pip": counts and _pips_json(counts),
            }
            extras = {key: value for key, value in asked.items() if getattr(arguments, key)}
            print_json(_report_json(situation, report) | {"reply": reply} | extras)
            return
        if reply:
            print(f"{reply}.")
        _print_report(situation, report)
        if arguments.by_pip and report.truth:
            _print_pips(situation, counts or ())
        if arguments.by_score and report.truth:
            _print_grid(situation, grid or {}, edges)

    return for_each(arguments, show)


def _report_json(situation: Situation, report: Report) -> dict[str, object]:
    position, score = situation.position, situation.score
    roller, opponent = position.pips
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
        "formulas": {result.method.id: _result_json(result) for result in report.results},
        "lead": opponent - roller,
        "lead_percent": round(100 * (opponent - roller) / roller, 1),
        **truth_json(report.truth, ms=round(report.ms, 2)),
        "take_point": None if report.take_point is None else round(report.take_point, 2),
        "note": report.note or None,
    }


def _grid_json(grid: Mapping[Away, Truth], edges: Mapping[Away, Edges]) -> list[dict[str, object]]:
    return [
        {"away": away, **_equities_json(truth), **structs.asdict(edges[away])}
        for away, truth in grid.items()
    ]


def _pips_json(counts: Sequence[what_if.AtCount]) -> list[dict[str, object]]:
    return [
        {"pips": each.pips, "win": each.truth.win, **_equities_json(each.truth)} for each in counts
    ]


def _equities_json(truth: Truth) -> dict[str, object]:
    return {"no_double": truth.no_double, "double_take": truth.double_take}


def _result_json(result: MethodResult) -> dict[str, object]:
    return {
        "summary": result.summary,
        "roller_chance": result.roller_chance,
        "cube_action": str(result.cube) if result.cube else None,
        "figures": {name: whole(value) for name, value in result.figures.items()},
        "steps": [str(step) for step in result.steps],
        "caveats": result.caveats,
    }


def _print_report(situation: Situation, report: Report) -> None:
    score = situation.score
    stakes = "money game" + ", Jacoby rule" * situation.jacoby + ", beavers" * situation.beavers
    if score:
        stakes = "{}-away {}-away".format(*score.away) + ", Crawford" * score.crawford
    print(write_xgid(situation))
    print("Pips: roller {}, opponent {}".format(*report.pips), end="; ")
    print(f"cube {situation.cube} ({situation.owner}); {stakes}\n")
    for result in report.results:
        print(f"{result.method.title}: {result.summary}")
        for line in (*map(str, result.steps), *(f"! {caveat}" for caveat in result.caveats)):
            print(f"  {line}")
    print()
    if report.truth:
        _print_truth(situation, report.truth)
    if report.note:
        print(report.note)
    if report.has_contact:
        print_wastage(estimated(situation.position))


def _print_truth(situation: Situation, truth: Truth) -> None:
    judge = "Engine" if truth.by_engine else "Solver"
    print(f"{judge} ({'exact' if truth.exact else 'estimated'}): {_verdict(situation, truth)}")
    if truth.by_engine:
        print(" ", lead_in_words(situation.position, None))
    if situation.may_double:
        print(" ", comparison(situation, truth, Player.ROLLER), *mistakes(situation, truth))
    elif reason := why_no_double(situation):
        print(" ", reason)
    for table in chances_table(truth), equities_table(truth, situation):
        print_table((table.header, *table.rows))
    print()


def _print_pips(situation: Situation, counts: Sequence[what_if.AtCount]) -> None:
    if not counts:
        print("The chart by pip is only for a race or a holding game.\n")
        return
    print(f"By the opponent's count. {window_in_words(counts, situation)}.")
    rows = (
        (
            str(each.pips[1]),
            f"{each.truth.win:.1%}",
            equity(each.truth.no_double),
            equity(each.truth.double_take),
            _verdict(situation, each.truth),
        )
        for each in counts
    )
    print_table((("Pips", "Roller wins", "Held", "Taken", "Verdict"), *rows))
    print()


def _print_grid(
    situation: Situation, grid: Mapping[Away, Truth], edges: Mapping[Away, Edges]
) -> None:
    if not grid:
        print("The table by score is only for a race.\n")
        return
    span = sorted({roller for roller, _ in grid})
    tables = {
        "By score:": {away: _verdict(situation, truth) for away, truth in grid.items()},
        "The opponent's count at the first double, and at the last take:": {
            away: " ".join(each.figures) for away, each in edges.items()
        },
    }
    for title, cells in tables.items():
        rows = ((f"{roller}-away", *(cells[roller, other] for other in span)) for roller in span)
        print(title)
        print_table((("Roller", *(f"v {opponent}-away" for opponent in span)), *rows))
        print()


def _verdict(situation: Situation, truth: Truth) -> str:
    return best_action_label(truth, redouble=situation.is_redouble)
