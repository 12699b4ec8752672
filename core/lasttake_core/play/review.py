"""A race in words and figures: what happened, and how much of it was luck."""

from msgspec import Struct

from lasttake_core.backgammon.cube import CubeAction, priced
from lasttake_core.backgammon.setup import BOTTOM, TOP
from lasttake_core.play.referee import RaceDecision, RaceRecord
from lasttake_core.position import pip_count
from lasttake_core.solver.decisions import DecisionKind, Performance, performance
from lasttake_core.wording import counted

# By seat.
_DID = {
    CubeAction.NO_DOUBLE: ("You did not double.", "Your opponent did not double."),
    CubeAction.DOUBLE: ("You doubled to {0}.", "Your opponent doubled to {0}."),
    CubeAction.TAKE: ("You took.", "Your opponent took."),
    CubeAction.PASS: ("You passed.", "Your opponent passed."),
    CubeAction.BEAVER: ("You beavered to {1}.", "Your opponent beavered to {1}."),
}
_PLAYED = ("You played {}: {}", "Your opponent played {}: {}")
_FINISHED = ("The solver finished it: you won {}", "The solver finished it: you lost {}")
_WON = ("You won {}", "You lost {}")


class Review(Struct, frozen=True):
    outcome: str
    cube: Performance
    plays: Performance
    # In points of the player's winning chance: from their own dice, and from the opponent's.
    luck: tuple[float, float]

    @property
    def lost(self) -> float:
        return self.cube.lost + self.plays.lost

    @property
    def decisions(self) -> int:
        return self.cube.decisions + self.plays.decisions


def review(record: RaceRecord) -> Review:
    own = [entry.marked for entry in record.entries if entry.counts]
    yours, theirs = (
        100 * sum(entry.luck for entry in record.standing if entry.seat == seat)
        for seat in (BOTTOM, TOP)
    )
    return Review(
        outcome(record),
        performance(own, DecisionKind.CUBE),
        performance(own, DecisionKind.PLAY),
        (yours, theirs),
    )


def outcome(record: RaceRecord) -> str:
    game = record.game
    if game.winner is None:
        return "Left unfinished"
    words = _WON if record.handed_over is None else _FINISHED
    return words[game.winner].format(counted(game.points, "point"))


def handing_over(record: RaceRecord) -> str:
    """Empty for a race that the player saw through."""
    if record.handed_over is None:
        return ""
    yours, theirs = map(pip_count, record.entries[record.handed_over].setup.sides)
    return (
        f"You ended the race at {yours} pips against {theirs}. The solver played both sides from "
        "there, and none of that is marked."
    )


def told(entry: RaceDecision) -> str:
    if action := entry.marked.action:
        return _DID[action][entry.seat].format(2 * entry.setup.cube, 4 * entry.setup.cube)
    return _PLAYED[entry.seat].format(entry.setup.roll, entry.marked.chosen)


def where(entry: RaceDecision) -> str:
    """The player's count, the opponent's, and any dice."""
    counts = "{} v {}".format(*map(pip_count, entry.setup.sides))
    return f"{counts}, {entry.setup.roll}" if entry.setup.roll else counts


def fault(entry: RaceDecision) -> str:
    """For a decision that lost something."""
    chosen, best = entry.labels
    return f"You chose “{chosen}”. {priced(entry.marked.loss)} The best is “{best}”."
