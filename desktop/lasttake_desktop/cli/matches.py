"""`import`."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from lasttake_core.collection import Collection
from lasttake_core.folder import DataFolder
from lasttake_core.matches import judging, players
from lasttake_core.matches.finding import files_in
from lasttake_core.matches.judging import Decision, FileReport
from lasttake_core.matches.players import report_on
from lasttake_core.notation.xgid import xgid_of
from lasttake_core.wording import dated
from lasttake_desktop.cli.opening import collection_in, keep_backup_current
from lasttake_desktop.cli.output import print_json, print_table, printable

# Each with its file's name as the player typed it.
Named = tuple[str, FileReport]


def import_files(arguments: Namespace, folder: DataFolder) -> int:
    if arguments.dry_run:
        reports = _print_files(arguments, _examined(arguments, folder, judge=not arguments.json))
        if not arguments.json:
            chosen = arguments.player or players.players_in(reports)
            _print_decisions(players.worth_keeping(reports, chosen))
        return _exit_code(reports)
    with collection_in(folder) as collection:
        # Nothing is printed until all is saved: whoever reads the output may stop at any line.
        examined = list(_examined(arguments, folder, judge=True))
        try:
            kept, lines = _save(collection, [report for _, report in examined], arguments)
            keep_backup_current(collection)
        finally:
            reports = _print_files(arguments, examined)
    if not arguments.json:
        _print_decisions(kept)
        for line in lines:
            print(line)
    return _exit_code(reports)


def _exit_code(reports: Sequence[FileReport]) -> int:
    return int(any(report.error for report in reports))


def _examined(arguments: Namespace, data: DataFolder, *, judge: bool) -> Iterator[Named]:
    for given in arguments.files:
        for found in files_in(Path(given), data):
            name = given if found.path == Path(given) else str(found.path)
            report = judging.examine(found, judge=judge)
            if arguments.with_cube:
                report = report.settled(with_cube=True)
            yield name + found.inside, report


def _save(
    collection: Collection, reports: Sequence[FileReport], arguments: Namespace
) -> tuple[list[Decision], list[str]]:
    """The decisions kept, and what to say about them."""
    names, claimed = players.players_in(reports), arguments.player
    singles = len(players.single_positions(reports))
    if not (names or singles):
        return [], []
    players.check_among(names, claimed)
    own = players.own_among(names, (*collection.settings.player_names, *claimed))
    kept = players.worth_keeping(reports, own or names)
    earlier = [] if arguments.replace else collection.positions.earlier_versions(reports)
    imported = collection.positions.add_import(reports, kept, claimed, replacing=arguments.replace)
    lines = [imported.outcome(len(kept) + singles)]
    lines += (
        f"Your earlier “{name}” and its notes stay. --replace takes them away." for name in earlier
    )
    if own:
        report = report_on(players.race_decisions_of(reports, own))
        contact = players.contact_in_words(players.contact_decisions_of(reports, own))
        lines[:0] = filter(None, (report.ratings_in_words, report.errors_in_words, contact))
    elif kept:
        lines.append("These are both players' decisions. Say who you are with --player NAME.")
    return kept, lines


def _print_files(arguments: Namespace, examined: Iterable[Named]) -> list[FileReport]:
    reports = []
    for name, report in examined:
        reports.append(report)
        if arguments.json:
            judged = not report.error and not arguments.dry_run
            decisions = _decisions_json(report.decisions) if judged else {}
            print_json({"file": name, **_as_json(report), **decisions})
        else:
            for problem in report.problems:
                print(printable(problem), file=sys.stderr)
    if not arguments.json:
        if players.in_doubt(reports):
            print("If the cube was in use, import with --with-cube.", file=sys.stderr)
        print(judging.overview(reports))
    return reports


def _as_json(report: FileReport) -> dict[str, object]:
    match = report.match
    if report.error:
        return {"error": report.error}
    if match is None:
        xgids = [xgid_of(posed.situation, posed.roll) for posed in report.positions]
        found = report.problem_set
        problems = (
            [{"xgid": xgid_of(*posed), "note": note} for posed, note in found.problems]
            if found
            else []
        )
        return {
            "games": 0,
            "races": [],
            "players": [],
            "warnings": report.warnings,
            "positions": xgids,
            "set": {"name": found.name, "problems": problems} if found else None,
        }
    positions = ((turn.game, turn.situation.position) for turn in match.races)
    return {
        "games": match.games,
        "races": [{"game": n, "roller": p.roller, "opponent": p.opponent} for n, p in positions],
        "players": match.players,
        "date": match.date and match.date.isoformat(),
        "warnings": report.warnings,
    }


def _decisions_json(decisions: Sequence[Decision]) -> dict[str, object]:
    return {
        "decisions": [_decision_json(each) for each in decisions if not each.has_contact],
        "contact_decisions": [_decision_json(each) for each in decisions if each.has_contact],
    }


def _decision_json(decision: Decision) -> dict[str, object]:
    return {
        "player": decision.player,
        "kind": decision.marked.kind,
        "xgid": xgid_of(decision.situation, decision.roll),
        "played": decision.played,
        "best": decision.best,
        "cost": round(decision.cost, 5),
    }


def _print_decisions(decisions: Sequence[Decision]) -> None:
    rows = [
        (
            f"{each.cost:.3f}",
            each.player,
            each.played,
            each.best,
            each.title,
            dated(each.day),
            each.source,
        )
        for each in decisions
    ]
    if rows:
        print_table([("Cost", "Player", "Played", "Best", "Position", "Date", "Match"), *rows])
