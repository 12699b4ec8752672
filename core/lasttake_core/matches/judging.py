"""Reads match files, and judges each cube decision and play in their races."""

import dataclasses
from collections.abc import Iterator, Sequence
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core import solver
from lasttake_core.backgammon.cube import BLUNDER, ERROR, REPLIES, CubeAction
from lasttake_core.backgammon.moves import Roll, legal_plays
from lasttake_core.decks import my_positions
from lasttake_core.errors import LastTakeError
from lasttake_core.matches.finding import Found
from lasttake_core.matches.identity import match_ids
from lasttake_core.notation import Match, RaceTurn
from lasttake_core.notation.fields import Posed
from lasttake_core.notation.files import read_contents
from lasttake_core.notation.set_file import SetFile
from lasttake_core.position import Situation, near_limit
from lasttake_core.solver import price_plays
from lasttake_core.solver.decisions import Marked, find_play, mark_cube, mark_play
from lasttake_core.solver.truth import check_solvable
from lasttake_core.wording import counted

# A decision is close when the other choice is within this much equity.
CLOSE = 0.05
CUBE_IN_DOUBT = (
    "Nobody doubles in this match, though a double was clearly due. It may have been played "
    "without the cube, so no cube decision is judged."
)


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
    races: tuple[Posed, ...] = ()
    # Those again, where the file is a set.
    problem_set: SetFile | None = None
    # Of each player's side of a match that has been judged.
    ids: tuple[str, ...] = ()
    # While it is in doubt whether the cube was in use: the decisions if it was.
    if_with_cube: tuple[Decision, ...] = ()

    def settled(self, *, with_cube: bool) -> "FileReport":
        """Once the player has said whether the cube was in use."""
        if not self.if_with_cube:
            return self
        decisions = self.if_with_cube if with_cube else self.decisions
        warnings = tuple(each for each in self.warnings if each != CUBE_IN_DOUBT)
        return replace(self, decisions=decisions, warnings=warnings, if_with_cube=())

    @property
    def problems(self) -> list[str]:
        lines = [self.error] if self.error else list(self.warnings)
        if self.match and not self.match.races:
            lines.append("No game in this match became a race.")
        return [f"{self.name}: {line}" for line in lines]


def examine(found: Found, *, judge: bool = True) -> FileReport:
    """Read one file and judge its races. A bad file gives a report, never an exception."""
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
    for turn in match.races if judge else ():
        source = f"{' v '.join(match.players)}, game {turn.game} ({found.name})"
        situation = _with_rules(turn, turn.situation)
        try:
            decisions += (
                Decision(match.players[player], source, situation, None, marked, close, match.date)
                for player, marked, close in _on_the_cube(turn, situation)
            )
            if play := _on_the_play(turn):
                name = match.players[turn.player]
                decisions.append(Decision(name, source, *play, close=False, day=match.date))
        except LastTakeError as error:
            warnings.append(f"Game {turn.game}: {error}")
    report = FileReport(found.name, match, "", tuple(decisions), tuple(dict.fromkeys(warnings)))
    return _flag_if_cubeless(replace(report, ids=match_ids(match))) if judge else report


def _flag_if_cubeless(report: FileReport) -> FileReport:
    is_due = any(each.action and each.cost >= BLUNDER for each in report.decisions)
    if not (is_due and report.match and report.match.may_be_cubeless):
        return report
    plays = tuple(each for each in report.decisions if not each.action)
    warnings = (*report.warnings, CUBE_IN_DOUBT)
    return replace(report, decisions=plays, warnings=warnings, if_with_cube=report.decisions)


def _of_positions(
    name: str, positions: tuple[Posed, ...], noted: tuple[str, ...], problem_set: SetFile | None
) -> FileReport:
    races, warnings = [], list(noted)
    for posed in positions:
        try:
            check_solvable(posed.situation)
            races.append(posed)
        except LastTakeError as error:
            warnings.append(f"Left out of the cards: {error}")
    unique = tuple(dict.fromkeys(warnings))
    if problem_set:
        kept = tuple(each for each in problem_set.problems if each.posed in races)
        problem_set = problem_set._replace(problems=kept) if kept else None
    return FileReport(
        name, warnings=unique, positions=positions, races=tuple(races), problem_set=problem_set
    )


def _with_rules(turn: RaceTurn, situation: Situation) -> Situation:
    # A saved position is an XGID, which cannot hold a limit of 1. Its card must agree with this.
    limit = None if turn.cube_limit == 1 else near_limit(situation.cube, turn.cube_limit)
    return dataclasses.replace(situation, beavers=turn.beavers, cube_limit=limit)


def _on_the_cube(turn: RaceTurn, situation: Situation) -> Iterator[tuple[int, Marked, bool]]:
    """Each with who made it, and whether it was close. A dead cube counts only if it is turned."""
    is_live = situation.may_turn_cube if turn.doubled else situation.may_double
    if not (is_live and turn.had_cube_decision) or turn.cube_limit == 1:
        return
    truth = solver.solve_turned(situation)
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
