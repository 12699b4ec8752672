"""Reads match files, and judges each cube decision in their races."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from lasttake_core import solver
from lasttake_core.cards import cube_play
from lasttake_core.cards.cube_play import CubePlay
from lasttake_core.decks import my_positions
from lasttake_core.errors import LastTakeError
from lasttake_core.notation import Match, RaceTurn, TooLargeError, read_match_file
from lasttake_core.position import Owner, Situation
from lasttake_core.solver.truth import Truth
from lasttake_core.text.wording import counted

MOST_FILES = 20_000
# A decision is close when the other choice is within this much equity.
CLOSE = 0.05


@dataclass(frozen=True, slots=True)
class Decision:
    player: str
    source: str
    situation: Situation
    play: CubePlay
    best: str
    cost: float
    close: bool

    @property
    def is_error(self) -> bool:
        return self.cost >= cube_play.ERROR

    @property
    def title(self) -> str:
        """With the decider's own count and score first."""
        as_taker = self.play in cube_play.AS_TAKER
        return my_positions.title(self.situation.swapped() if as_taker else self.situation)

    @property
    def played(self) -> str:
        return self.play.label(redouble=self.situation.owner is Owner.ROLLER)


@dataclass(frozen=True, slots=True)
class FileReport:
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


def files_in(paths: Iterable[Path]) -> list[Path]:
    """The files named, and the visible files in each folder named, at any depth."""
    found: list[Path] = []
    for path in paths:
        inside = []
        for each in _visible_files(path) if path.is_dir() else (path,):
            inside.append(each)
            if len(found) + len(inside) > MOST_FILES:
                raise TooLargeError(f"That is over {MOST_FILES:,} files. Import fewer at a time.")
        # A folder with nothing in it stays in the list, to be reported.
        found += sorted(inside) or [path]
    return found


def _visible_files(folder: Path) -> Iterator[Path]:
    for path in folder.rglob("*"):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if not hidden and path.is_file():
            yield path


def examine(path: Path, *, judge: bool = True, cancelled: Callable[[], bool] = bool) -> FileReport:
    """Read one file and judge its races. A bad file gives a report, never an exception."""
    try:
        match = read_match_file(path)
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

    def decision(player: int, play: CubePlay, close: bool) -> Decision:
        cost, best = cube_play.cost(play, truth), cube_play.best_action(truth, turn.situation)
        return Decision(match.players[player], source, turn.situation, play, best, cost, close)

    # In a race as good as won, doubling gains nothing either, but there is nothing to learn.
    live = truth.taking_gain > 0 or truth.no_double > 1 + cube_play.ERROR
    play = CubePlay.DOUBLE if turn.doubled else CubePlay.NO_DOUBLE
    yield decision(turn.player, play, live and truth.win > 0.5 and abs(truth.doubling_gain) < CLOSE)
    if turn.taken is not None:
        reply = CubePlay.TAKE if turn.taken else CubePlay.PASS
        yield decision(1 - turn.player, reply, abs(truth.taking_gain) < CLOSE)


def overview(reports: Sequence[FileReport]) -> str:
    matches = [report.match for report in reports if report.match]
    games, turns = sum(each.games for each in matches), sum(len(each.races) for each in matches)
    return (
        f"Read {len(matches):,} of {counted(len(reports), 'file')}: "
        f"{counted(games, 'game')}, with {counted(turns, 'race turn')}."
    )
