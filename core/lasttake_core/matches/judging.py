"""Reads match files, and judges each cube decision in their races."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from lasttake_core import solver
from lasttake_core.cube import AS_TAKER, ERROR, CubeAction, best_action_label, cost
from lasttake_core.decks import my_positions
from lasttake_core.errors import LastTakeError
from lasttake_core.matches.finding import Found
from lasttake_core.notation import Match, RaceTurn
from lasttake_core.notation.files import read_match_until
from lasttake_core.position import Owner, Situation
from lasttake_core.solver.truth import Truth
from lasttake_core.text.wording import counted
from lasttake_core.work import Cancelled, never

# A decision is close when the other choice is within this much equity.
CLOSE = 0.05


class Decision(Struct, frozen=True):
    player: str
    source: str
    situation: Situation
    action: CubeAction
    best: str
    cost: float
    close: bool

    @property
    def is_error(self) -> bool:
        return self.cost >= ERROR

    @property
    def title(self) -> str:
        """With the decider's own count and score first."""
        as_taker = self.action in AS_TAKER
        return my_positions.title(self.situation.swapped() if as_taker else self.situation)

    @property
    def is_redouble(self) -> bool:
        return self.situation.owner is Owner.ROLLER

    @property
    def played(self) -> str:
        return self.action.label(redouble=self.is_redouble)


class FileReport(Struct, frozen=True):
    path: Path
    match: Match | None = None
    error: str = ""
    decisions: tuple[Decision, ...] = ()
    # Games that were skipped, and races that could not be judged.
    warnings: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return _name_of(self.path)

    @property
    def problems(self) -> list[str]:
        lines = [self.error] if self.error else list(self.warnings)
        if self.match and not self.match.races:
            lines.append("No game in this match became a race.")
        return [f"{self.name}: {line}" for line in lines]


def _name_of(path: Path) -> str:
    """A file's name as text, whatever bytes it is made of."""
    return (path.name or str(path)).encode(errors="replace").decode()


def examine(found: Found, *, judge: bool = True, cancelled: Cancelled = never) -> FileReport:
    """Read one file and judge its races. A bad file gives a report, never an exception."""
    path = found.path
    if found.error:
        return FileReport(path, error=found.error)
    try:
        match = read_match_until(path, cancelled)
    except LastTakeError as error:
        return FileReport(path, error=str(error))
    decisions: list[Decision] = []
    warnings = [str(game) for game in match.skipped]
    for turn in match.races if judge else ():
        if turn.situation.may_double and not cancelled():
            try:
                decisions += _judged(match, _name_of(path), turn, solver.solve(turn.situation))
            except LastTakeError as error:
                warnings.append(f"Game {turn.game}: {error}")
    return FileReport(path, match, "", tuple(decisions), tuple(dict.fromkeys(warnings)))


def _judged(match: Match, file: str, turn: RaceTurn, truth: Truth) -> Iterator[Decision]:
    source = f"{' v '.join(match.players)}, game {turn.game} ({file})"

    best = best_action_label(truth, redouble=turn.situation.owner is Owner.ROLLER)

    def decision(player: int, action: CubeAction, close: bool) -> Decision:
        name, lost = match.players[player], cost(action, truth)
        return Decision(name, source, turn.situation, action, best, lost, close)

    # In a race as good as won, doubling gains nothing either, but there is nothing to learn.
    live = truth.taking_gain > 0 or truth.no_double > 1 + ERROR
    action = CubeAction.DOUBLE if turn.doubled else CubeAction.NO_DOUBLE
    yield decision(
        turn.player, action, live and truth.win > 0.5 and abs(truth.doubling_gain) < CLOSE
    )
    if turn.taken is not None:
        reply = CubeAction.TAKE if turn.taken else CubeAction.PASS
        yield decision(1 - turn.player, reply, abs(truth.taking_gain) < CLOSE)


def overview(reports: Sequence[FileReport]) -> str:
    matches = [report.match for report in reports if report.match]
    games, turns = sum(each.games for each in matches), sum(len(each.races) for each in matches)
    return (
        f"Read {len(matches):,} of {counted(len(reports), 'file')}: "
        f"{counted(games, 'game')}, with {counted(turns, 'race turn')}."
    )
