"""Who played in some matches, how they did, and which of their decisions are worth keeping."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date

from msgspec import Struct

from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.decks import my_positions
from lasttake_core.errors import LastTakeError
from lasttake_core.matches.judging import Decision, FileReport
from lasttake_core.notation.fields import Posed
from lasttake_core.notation.match import Match
from lasttake_core.notation.text import without_rating
from lasttake_core.solver.decisions import DecisionKind, Performance, performance
from lasttake_core.wording import counted, fixed, itemised, name_key

_MOST_NAMED = 10
# By what was played. A checker play has no cube action.
_ERRORS = {
    CubeAction.NO_DOUBLE: "missed double",
    CubeAction.DOUBLE: "wrong double",
    CubeAction.TAKE: "wrong take",
    CubeAction.PASS: "wrong pass",
    None: "misplayed roll",
}


class UnknownPlayerError(LastTakeError):
    """Nobody of that name plays in the matches."""


def players_in(reports: Iterable[FileReport]) -> list[str]:
    """Every name, the one in most matches first: that is likeliest to be the user's."""
    seen: dict[str, list[str]] = {}
    for report in reports:
        for name in report.match.players if report.match else ():
            seen.setdefault(name_key(name), []).append(name)
    return [names[0] for names in sorted(seen.values(), key=len, reverse=True)]


def matches_in(reports: Iterable[FileReport]) -> list[Match]:
    """Each once, the latest first."""
    distinct = {frozenset(each.ids): each.match for each in reports if each.match and each.ids}
    return sorted(distinct.values(), key=lambda match: match.date or date.min, reverse=True)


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


def race_decisions_in(report: FileReport, players: Iterable[str]) -> list[Decision]:
    wanted = set(map(name_key, players))
    return [e for e in report.decisions if name_key(e.player) in wanted and not e.has_contact]


def id_of(report: FileReport, player: str) -> str:
    """Of this player's side of its match."""
    assert report.match
    return report.ids[list(map(name_key, report.match.players)).index(name_key(player))]


def date_of(reports: Iterable[FileReport], report: FileReport) -> date | None:
    """Of its match, from whichever file of that match has one."""
    if report.match and report.match.date:
        return report.match.date
    ids = set(report.ids)
    dated = (each for each in reports if each.match and each.match.date)
    return next((each.match.date for each in dated if each.match and set(each.ids) == ids), None)


def matches_of(reports: Iterable[FileReport], player: str) -> list[FileReport]:
    """Those in which the player had a decision. Of a match in several files, the fullest."""
    distinct: dict[str, FileReport] = {}
    for report in reports:
        if race_decisions_in(report, [player]):
            known = distinct.setdefault(match_id := id_of(report, player), report)
            if _rules_stated(report) > _rules_stated(known):
                distinct[match_id] = report
    return list(distinct.values())


def _rules_stated(report: FileReport) -> tuple[bool, bool]:
    """Whether its format says if the cube was in use, and if beavers were."""
    assert report.match
    return not report.match.may_be_cubeless, any(turn.beavers for turn in report.match.races)


def in_doubt(reports: Sequence[FileReport]) -> list[FileReport]:
    """The matches that may have been cubeless, and of which no other file says."""
    sure = {frozenset(report.ids) for report in reports if not report.if_with_cube}
    return list({ids: r for r in reports if (ids := frozenset(r.ids)) not in sure}.values())


def race_decisions_of(reports: Sequence[FileReport], players: Sequence[str]) -> list[Decision]:
    """A match that comes in several files counts once, even under two of the names."""
    by_side = {
        id_of(report, player): race_decisions_in(report, [player])
        for player in players
        for report in matches_of(reports, player)
    }
    return [decision for decisions in by_side.values() for decision in decisions]


def contact_decisions_of(reports: Sequence[FileReport], players: Sequence[str]) -> list[Decision]:
    """Each once, from the files that say whether the cube was in use, if any of a match do."""
    wanted = set(map(name_key, players))
    stated = {
        frozenset(r.ids) for r in reports if r.match and r.match.races and _rules_stated(r)[0]
    }
    distinct = {
        (name_key(each.player), my_positions.position_id(each.situation), each.action): each
        for report in reports
        if report.match and (_rules_stated(report)[0] or frozenset(report.ids) not in stated)
        for each in report.decisions
        if each.has_contact and name_key(each.player) in wanted
    }
    return list(distinct.values())


def contact_in_words(decisions: Sequence[Decision]) -> str:
    """Empty if there were none."""
    marks = [each.marked for each in decisions]
    cube = performance(marks, DecisionKind.CUBE)
    if not cube.decisions:
        return ""
    return (
        f"In holding games and closed boards, which the race PR leaves out, "
        f"{counted(cube.decisions, 'cube decision')} lost {fixed(cube.lost)} by the engine's "
        f"estimate, with {itemised(report_on(decisions).errors) or 'no error'}."
    )


def worth_keeping(reports: Sequence[FileReport], players: Sequence[str]) -> list[Decision]:
    """These players' errors and close decisions, the costliest first, each position once."""
    own = race_decisions_of(reports, players) + contact_decisions_of(reports, players)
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
    """Those in files of positions, each once, with the name of its file."""
    found: dict[str, tuple[str, Posed]] = {}
    for report in reports:
        for posed in report.to_save:
            found.setdefault(my_positions.position_id(*posed), (report.name, posed))
    return list(found.values())


class RaceReport(Struct, frozen=True):
    cube: Performance
    plays: Performance
    # How many there were of each kind, the commonest first.
    errors: dict[str, int]

    @property
    def overall(self) -> Performance:
        return Performance(
            self.cube.decisions + self.plays.decisions, self.cube.lost + self.plays.lost
        )

    @property
    def ratings_in_words(self) -> str:
        if not self.overall.decisions:
            return "There was no race decision to rate."
        cube = counted(self.cube.decisions, "cube decision")
        plays = counted(self.plays.decisions, "checker play")
        if not (self.cube.decisions and self.plays.decisions):
            return f"Your race PR is {self.overall}, over {cube if self.cube.decisions else plays}."
        return (
            f"Your race PR is {self.overall}. "
            f"Your {cube} scored {self.cube}, and your {plays} scored {self.plays}."
        )

    @property
    def errors_in_words(self) -> str:
        if not self.errors:
            return "You made no error."
        return f"Your errors come to {itemised(self.errors)}."


def report_on(decisions: Sequence[Decision]) -> RaceReport:
    marks = [each.marked for each in decisions]
    errors = Counter(_ERRORS[each.action] for each in marks if each.is_error)
    return RaceReport(
        performance(marks, DecisionKind.CUBE),
        performance(marks, DecisionKind.PLAY),
        dict(errors.most_common()),
    )
