"""Picks a player's own errors from judged matches, and saves positions."""

import unicodedata
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from lasttake_core.decks import my_positions
from lasttake_core.matches.judging import Decision, FileReport
from lasttake_core.notation import write_xgid
from lasttake_core.position import Situation
from lasttake_core.store.records import PositionRecord
from lasttake_core.study.learner import Learner
from lasttake_core.text.wording import counted


def name_key(name: str) -> str:
    """Sites differ in case, spacing and how they encode an accent."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def players_in(reports: Iterable[FileReport]) -> list[str]:
    """Every name, the one in most matches first: that is likeliest to be the user's."""
    seen: dict[str, list[str]] = {}
    for report in reports:
        for name in report.match.players if report.match else ():
            seen.setdefault(name_key(name), []).append(name)
    return [names[0] for names in sorted(seen.values(), key=len, reverse=True)]


def known_among(learner: Learner, names: Iterable[str]) -> tuple[str, ...]:
    """Those that the player has said are theirs."""
    own = set(map(name_key, learner.settings.player_names))
    return tuple(name for name in names if name_key(name) in own)


def outcome(added: int, found: int) -> str:
    known = f" {found - added:,} had been imported before." if found > added else ""
    return f"Added {counted(added, 'position')} to My positions.{known}"


def decisions_of(reports: Iterable[FileReport], players: Iterable[str]) -> list[Decision]:
    wanted = set(map(name_key, players))
    every = (decision for report in reports for decision in report.decisions)
    return [decision for decision in every if name_key(decision.player) in wanted]


def worth_keeping(reports: Iterable[FileReport], players: Iterable[str]) -> list[Decision]:
    """These players' errors and close decisions, the costliest first, each position once."""
    own = [each for each in decisions_of(reports, players) if each.is_error or each.close]
    kept: dict[str, Decision] = {}
    for decision in sorted(own, key=lambda decision: -decision.cost):
        kept.setdefault(my_positions.position_id(decision.situation), decision)
    return list(kept.values())


def remember_players(learner: Learner, names: Iterable[str]) -> None:
    known = {name_key(name): name for name in (*learner.settings.player_names, *names)}
    learner.change_settings(player_names=tuple(known.values()))


def save_decisions(
    learner: Learner, reports: Sequence[FileReport], decisions: Iterable[Decision]
) -> int:
    """Store them as one import, which can be undone whole. Returns how many were new."""
    read = [report.name for report in reports if report.match]
    label = read[0] if len(read) == 1 else f"{len(read)} files"
    records = (
        replace(
            _record(decision.situation),
            title=decision.title,
            source=decision.source,
            played=decision.played,
            cost=round(decision.cost, 4),
        )
        for decision in decisions
    )
    added = learner.store.positions.add_import(learner.clock(), label, records)
    learner.reload()
    return added


def save_position(learner: Learner, situation: Situation, note: str) -> None:
    """Add a position by hand."""
    my_positions.check_suitable(situation)
    learner.store.positions.add(replace(_record(situation), note=note))
    learner.reload()


def _record(situation: Situation) -> PositionRecord:
    return PositionRecord(
        my_positions.position_id(situation), write_xgid(situation), my_positions.title(situation)
    )
