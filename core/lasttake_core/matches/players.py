"""Who played in some matches, and which of their decisions are worth keeping."""

import hashlib
from collections.abc import Iterable, Sequence

from lasttake_core.decks import my_positions
from lasttake_core.errors import LastTakeError
from lasttake_core.matches.judging import Decision, FileReport
from lasttake_core.matches.names import name_key
from lasttake_core.notation.fields import Posed
from lasttake_core.notation.names import without_rating
from lasttake_core.text.wording import counted

_MOST_NAMED = 10


class UnknownPlayerError(LastTakeError):
    """Nobody of that name plays in the matches."""


def players_in(reports: Iterable[FileReport]) -> list[str]:
    """Every name, the one in most matches first: that is likeliest to be the user's."""
    seen: dict[str, list[str]] = {}
    for report in reports:
        for name in report.match.players if report.match else ():
            seen.setdefault(name_key(name), []).append(name)
    return [names[0] for names in sorted(seen.values(), key=len, reverse=True)]


def own_among(names: Iterable[str], own: Iterable[str]) -> tuple[str, ...]:
    keys = {name_key(form) for name in own for form in (name, without_rating(name.strip()))}
    return tuple(name for name in names if name_key(name) in keys)


def check_among(names: Sequence[str], claimed: Iterable[str]) -> None:
    for name in claimed:
        if names and not own_among(names, [name]):
            choices = ", ".join(names[:_MOST_NAMED])
            raise UnknownPlayerError(
                f"Nobody called “{name}” plays in these files, only: {choices}."
            )


def joined_names(known: Iterable[str], more: Iterable[str]) -> tuple[str, ...]:
    return tuple({name_key(name): name for name in (*known, *more)}.values())


def decisions_in(report: FileReport, players: Iterable[str]) -> list[Decision]:
    wanted = set(map(name_key, players))
    return [each for each in report.decisions if name_key(each.player) in wanted]


def decisions_of(reports: Iterable[FileReport], players: Sequence[str]) -> list[Decision]:
    """A match that comes in several files counts once."""
    by_match = (decisions_in(report, players) for report in reports)
    distinct = {match_id(decisions): decisions for decisions in by_match}
    return [decision for decisions in distinct.values() for decision in decisions]


def match_id(decisions: Iterable[Decision]) -> str:
    """From a player's decisions in it, which are the same in any format."""
    ids = (my_positions.position_id(each.situation, each.roll) for each in decisions)
    return hashlib.sha256("".join(ids).encode()).hexdigest()[:16]


def worth_keeping(reports: Iterable[FileReport], players: Sequence[str]) -> list[Decision]:
    """These players' errors and close decisions, the costliest first, each position once."""
    own = (each for report in reports for each in decisions_in(report, players))
    return _costliest_once(each for each in own if each.is_error or each.close)


def worth_drilling(reports: Iterable[FileReport], players: Iterable[str]) -> list[Decision]:
    """Their opponents' errors, and every close decision."""
    own = set(map(name_key, players))
    return _costliest_once(
        each
        for report in reports
        for each in report.decisions
        if each.close or (each.is_error and name_key(each.player) not in own)
    )


def _costliest_once(decisions: Iterable[Decision]) -> list[Decision]:
    kept: dict[str, Decision] = {}
    for decision in sorted(decisions, key=lambda decision: -decision.cost):
        kept.setdefault(my_positions.position_id(decision.situation, decision.roll), decision)
    return list(kept.values())


def single_positions(reports: Iterable[FileReport]) -> list[tuple[str, Posed]]:
    """The races in files of positions, each once, with the name of its file."""
    found: dict[str, tuple[str, Posed]] = {}
    for report in reports:
        for posed in report.races:
            found.setdefault(my_positions.position_id(*posed), (report.name, posed))
    return list(found.values())


def outcome(added: int, found: int) -> str:
    known = f" {found - added:,} had been imported before." if found > added else ""
    return f"Added {counted(added, 'position')} to My positions.{known}"
