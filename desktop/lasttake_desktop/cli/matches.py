"""`import`."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from lasttake_core.errors import LastTakeError
from lasttake_core.matches import importing, judging
from lasttake_core.matches.judging import Decision, FileReport
from lasttake_core.store.folder import DataFolder
from lasttake_core.study.learner import Learner
from lasttake_desktop.cli.opening import learner_in
from lasttake_desktop.cli.output import print_json, print_table, printable


def import_files(arguments: Namespace, folder: DataFolder) -> int:
    if arguments.dry_run:
        reports = _read(arguments, judge=not arguments.json)
        if not arguments.json:
            players = arguments.player or importing.players_in(reports)
            _print_decisions(importing.worth_keeping(reports, players))
    else:
        with learner_in(folder) as learner:
            reports = _read(arguments, judge=True)
            _keep(arguments, learner, reports)
    return int(any(report.error for report in reports))


def _read(arguments: Namespace, *, judge: bool) -> list[FileReport]:
    reports = []
    for given in arguments.files:
        for path in judging.files_in([Path(given)]):
            report = judging.examine(path, judge=judge)
            reports.append(report)
            if arguments.json:
                print_json(
                    {"file": given if path == Path(given) else str(path), **_as_json(report)}
                )
            else:
                for problem in report.problems:
                    print(printable(problem), file=sys.stderr)
    if not arguments.json:
        print(judging.overview(reports))
    return reports


def _as_json(report: FileReport) -> dict[str, object]:
    match = report.match
    if match is None:
        return {"error": report.error}
    positions = ((turn.game, turn.situation.position) for turn in match.races)
    return {
        "games": match.games,
        "races": [{"game": n, "roller": p.roller, "opponent": p.opponent} for n, p in positions],
        "players": match.players,
        "warnings": report.warnings,
    }


def _keep(arguments: Namespace, learner: Learner, reports: Sequence[FileReport]) -> None:
    names = importing.players_in(reports)
    present = set(map(importing.name_key, names))
    for name in arguments.player:
        if names and importing.name_key(name) not in present:
            choices = printable(", ".join(names[:10]))
            raise LastTakeError(f"Nobody called “{name}” plays in these files, only: {choices}.")
    importing.remember_players(learner, arguments.player if names else ())
    known = importing.known_among(learner, names)
    kept = importing.worth_keeping(reports, known or names)
    added = importing.save_decisions(learner, reports, kept)
    if names and not arguments.json:
        _print_decisions(kept)
        print(importing.outcome(added, len(kept)))
        if kept and not known:
            print("These are both players' decisions. Say who you are with --player NAME.")


def _print_decisions(decisions: Sequence[Decision]) -> None:
    rows = [
        (
            f"{each.cost:.3f}",
            each.player,
            each.played,
            each.best,
            each.title,
            each.source,
        )
        for each in decisions
    ]
    if rows:
        print_table([("Cost", "Player", "Played", "Best", "Race", "Match"), *rows])
