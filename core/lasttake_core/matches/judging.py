"""Reads match files, and judges their races, and the cube in holding games and closed boards."""

import dataclasses
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core import engine
from lasttake_core.backgammon.cube import BLUNDER, ERROR, REPLIES, CubeAction
from lasttake_core.backgammon.match_equity import check_score
from lasttake_core.backgammon.moves import Roll, legal_plays
from lasttake_core.decks import my_positions
from lasttake_core.engine import EngineError
from lasttake_core.errors import LastTakeError
from lasttake_core.judge import truth_of
from lasttake_core.matches.finding import Found
from lasttake_core.matches.identity import match_ids
from lasttake_core.notation import Match, RaceTurn
from lasttake_core.notation.fields import Posed
from lasttake_core.notation.files import read_contents
from lasttake_core.notation.set_file import SetFile
from lasttake_core.position import Situation, near_limit
from lasttake_core.solver import price_plays
from lasttake_core.solver.decisions import Marked, find_play, mark_cube, mark_play
from lasttake_core.wording import counted

# A decision is close when the other choice is within this much equity.
CLOSE = 0.05
CUBE_IN_DOUBT = (
    "Nobody doubles in this match, though a double was clearly due. It may have been played "
    "without the cube, so no cube decision is judged."
)

CONTACT_CUBE_IN_DOUBT = (
    "Nobody doubles in this match, though a double was clearly due before the race began. It may "
    "have been played without the cube, so no cube decision with contact is judged."
)
# Where a glance finds a double this much worse than waiting, holding the cube was no decision.
_FAR_FROM_A_DOUBLE = 0.25


class Decision(Struct, frozen=True):
    player: str
    source: str
    situation: Situation
    # Set for a checker play.
    roll: Roll | None
    marked: Marked
    close: bool
    # Of its match, where the file says.
    day: date | None = None

    @property
    def posed(self) -> Posed:
        return Posed(self.situation, self.roll, self.action in REPLIES)

    @property
    def action(self) -> CubeAction | None:
        return self.marked.action

    @property
    def cost(self) -> float:
        return self.marked.loss

    @property
    def has_contact(self) -> bool:
        return self.situation.position.has_contact

    @property
    def is_error(self) -> bool:
        return self.marked.is_error

    @property
    def title(self) -> str:
        """With the decider's own count and score first."""
        as_taker = self.action in REPLIES
        return my_positions.title(
            self.situation.swapped() if as_taker else self.situation, self.roll
        )

    @property
    def is_redouble(self) -> bool:
        return self.situation.is_redouble

    @property
    def played(self) -> str:
        return self.marked.labels(redouble=self.is_redouble)[0]

    @property
    def best(self) -> str:
        return self.marked.labels(redouble=self.is_redouble)[1]


class FileReport(Struct, frozen=True):
    name: str
    # A file holds a match or single positions.
    match: Match | None = None
    error: str = ""
    decisions: tuple[Decision, ...] = ()
    # Games that were cut short, and races that could not be judged.
    warnings: tuple[str, ...] = ()
    positions: tuple[Posed, ...] = ()
    # Those of the positions that can become cards.
    to_save: tuple[Posed, ...] = ()
    # Those again, where the file is a set.
    problem_set: SetFile | None = None
    # Of each player's side of a match that has been judged.
    ids: tuple[str, ...] = ()
    # While it is in doubt whether the cube was in use: the decisions if it was, and if not.
    if_with_cube: tuple[Decision, ...] = ()
    if_cubeless: tuple[Decision, ...] = ()

    def settled(self, *, with_cube: bool) -> "FileReport":
        """Once the player has said whether the cube was in use."""
        if not self.if_with_cube:
            return self
        decisions = self.if_with_cube if with_cube else self.if_cubeless
        warnings = tuple(
            each for each in self.warnings if each not in (CUBE_IN_DOUBT, CONTACT_CUBE_IN_DOUBT)
        )
        return replace(
            self, decisions=decisions, warnings=warnings, if_with_cube=(), if_cubeless=()
        )

    @property
    def problems(self) -> list[str]:
        lines = [self.error] if self.error else list(self.warnings)
        if self.match and not self.match.races:
            lines.append("No game in this match became a race.")
        return [f"{self.name}: {line}" for line in lines]


def examine(found: Found, *, judge: bool = True) -> FileReport:
    """Read one file and judge its decisions. A bad file gives a report, never an exception."""
    if found.error:
        return FileReport(found.name, error=found.error)
    try:
        match, positions, noted, problem_set = read_contents(found.read(), found.name)
    except LastTakeError as error:
        return FileReport(found.name, error=str(error))
    if positions or match is None:
        return _of_positions(found.name, positions, noted, problem_set)
    decisions: list[Decision] = []
    warnings = [*noted, *map(str, match.skipped)]
    for turn in (*match.races, *match.with_contact) if judge else ():
        try:
            decisions += _decisions(match, turn, found.name)
        except EngineError as error:
            warnings.append(f"Only the races are judged. {error}")
            break
        except LastTakeError as error:
            warnings.append(f"Game {turn.game}: {error}")
    report = FileReport(found.name, match, "", tuple(decisions), tuple(dict.fromkeys(warnings)))
    return _flag_if_cubeless(replace(report, ids=match_ids(match))) if judge else report


def _decisions(match: Match, turn: RaceTurn, file: str) -> Iterator[Decision]:
    source = f"{' v '.join(match.players)}, game {turn.game} ({file})"
    situation = _with_rules(turn, turn.situation)
    for player, marked, close in _on_the_cube(turn, situation):
        yield Decision(match.players[player], source, situation, None, marked, close, match.date)
    if not situation.position.has_contact and (play := _on_the_play(turn)):
        yield Decision(match.players[turn.player], source, *play, close=False, day=match.date)


def _flag_if_cubeless(report: FileReport) -> FileReport:
    """A doubt that only the engine raises leaves the races as they would be without it."""
    due = [each for each in report.decisions if each.action and each.cost >= BLUNDER]
    if not (due and report.match and report.match.may_be_cubeless):
        return report
    cubeless = tuple(_without_cube(report.match, report.name))
    if all(each.has_contact for each in due):
        sure, doubt = tuple(e for e in report.decisions if not e.has_contact), CONTACT_CUBE_IN_DOUBT
    else:
        sure, doubt = cubeless, CUBE_IN_DOUBT
    report = replace(report, if_with_cube=report.decisions, if_cubeless=cubeless)
    return replace(report, decisions=sure, warnings=(*report.warnings, doubt))


def _without_cube(match: Match, file: str) -> Iterator[Decision]:
    for turn in match.races:
        # A race that cannot be judged has its warning already.
        with suppress(LastTakeError):
            yield from _decisions(match, dataclasses.replace(turn, cube_limit=1), file)


def _of_positions(
    name: str, positions: tuple[Posed, ...], noted: tuple[str, ...], problem_set: SetFile | None
) -> FileReport:
    to_save, warnings = [], list(noted)
    for posed in positions:
        try:
            check_score(posed.situation)
            to_save.append(posed)
        except LastTakeError as error:
            warnings.append(f"Left out of the cards: {error}")
    unique = tuple(dict.fromkeys(warnings))
    if problem_set:
        kept = tuple(each for each in problem_set.problems if each.posed in to_save)
        problem_set = problem_set._replace(problems=kept) if kept else None
    return FileReport(
        name, warnings=unique, positions=positions, to_save=tuple(to_save), problem_set=problem_set
    )


def _with_rules(turn: RaceTurn, situation: Situation) -> Situation:
    limit = near_limit(situation.cube, turn.cube_limit)
    return dataclasses.replace(situation, beavers=turn.beavers, cube_limit=limit)


def _on_the_cube(turn: RaceTurn, situation: Situation) -> Iterator[tuple[int, Marked, bool]]:
    """Each with who made it, and whether it was close. A dead cube counts only if it is turned."""
    is_live = situation.may_turn_cube if turn.doubled else situation.may_double
    if not (is_live and turn.had_cube_decision) or turn.cube_limit == 1:
        return
    if situation.position.has_contact and not turn.doubled:
        rough = engine.glance(situation)
        if rough.no_double - min(rough.double_take, 1) > _FAR_FROM_A_DOUBLE:
            return
    truth = truth_of(situation, turned=True)
    # In a race as good as won, doubling gains nothing either, but there is nothing to learn.
    is_open = truth.win > 0.5 and (truth.taking_gain > 0 or truth.no_double > 1 + ERROR)
    action = CubeAction.DOUBLE if turn.doubled else CubeAction.NO_DOUBLE
    yield turn.player, mark_cube(action, truth), is_open and abs(truth.doubling_gain) < CLOSE
    if turn.taken is not None:
        reply = CubeAction.TAKE if turn.taken else CubeAction.PASS
        if turn.beavered and situation.may_beaver:
            reply = CubeAction.BEAVER
        yield 1 - turn.player, mark_cube(reply, truth), abs(truth.taking_gain) < CLOSE


def _on_the_play(turn: RaceTurn) -> tuple[Situation, Roll, Marked] | None:
    """None for a play that was forced, or that was not legal and so has no price."""
    if turn.dice is None or turn.after is None:
        return None
    roll, situation = Roll(*turn.dice), _with_rules(turn, turn.after_double or turn.situation)
    if len(legal_plays(situation.position, roll)) == 1:
        return None
    ranked = price_plays(situation, roll)
    chosen = find_play(turn.after, ranked)
    return (situation, roll, mark_play(chosen, ranked)) if chosen else None


def overview(reports: Sequence[FileReport]) -> str:
    matches = [report.match for report in reports if report.match]
    games, turns = sum(each.games for each in matches), sum(len(each.races) for each in matches)
    positions = sum(len(report.positions) for report in reports if not report.problem_set)
    sets = [report.problem_set for report in reports if report.problem_set]
    found = [f"the set “{each.name}”, of {counted(len(each.problems), 'problem')}" for each in sets]
    if games or not (positions or sets):
        found.append(f"{counted(games, 'game')}, with {counted(turns, 'race turn')}")
    if positions:
        found.append(counted(positions, "single position"))
    read = sum(not report.error for report in reports)
    return f"Read {read:,} of {counted(len(reports), 'file')}: {', and '.join(found)}."
