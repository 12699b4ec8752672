"""Rolls that can be played in two ways, and the count that chooses between them."""

from collections.abc import Sequence

from msgspec import Struct

from lasttake_core import engine
from lasttake_core.backgammon.contact import (
    exposed_blots,
    hitting_rolls,
    home_points,
    is_holding_game,
)
from lasttake_core.backgammon.moves import (
    HOME,
    ROLLS,
    Play,
    Roll,
    blocks_and_blots,
    legal_plays,
    routes,
)
from lasttake_core.backgammon.truth import PricedPlay
from lasttake_core.decks.contact_wastage.boards import throws
from lasttake_core.decks.holding_games.boards import CLEAR
from lasttake_core.position import BAR, Position, Situation, pip_count, rearmost

RUN, STAY, NOW, LATER = "run", "stay", "now", "later"
SMALLEST_BIG_ROLL = 9
# To run, you may trail by this many pips after the roll, less two for each shot that you leave.
TRAILING_ALLOWED, PIPS_A_SHOT = 12, 2
# To pay now, you may leave this many shots, and one more for two throws that would blot next turn.
SHOTS_ALLOWED = 2

# The plays that leave the roller's last point, and those that keep it.
Ways = tuple[Sequence[Play], Sequence[Play]]


class Fork(Struct, frozen=True):
    """The best play that leaves the roller's last point, and the best that keeps it."""

    situation: Situation
    roll: Roll
    leaving: PricedPlay
    keeping: PricedPlay
    # The few of each kind that are worth a deeper look.
    shortlist: Ways

    @property
    def shots(self) -> tuple[Roll, ...]:
        return hitting_rolls(self.leaving.play.position)

    @property
    def shot_count(self) -> int:
        return throws(self.shots)

    @property
    def gain(self) -> float:
        """What leaving gains, by the engine."""
        return self.leaving.equity - self.keeping.equity

    @property
    def lead_after(self) -> int:
        return pip_count(self.leaving.play.opponent) - pip_count(self.leaving.play.mover)

    @property
    def breaks_board(self) -> bool:
        return home_points(self.keeping.play.mover) < home_points(self.situation.position.roller)

    @property
    def blotting(self) -> tuple[Roll, ...]:
        """After waiting: next turn's rolls that must leave a blot, if the opponent stays put."""
        side, other = self.keeping.play.mover, self.keeping.play.opponent
        blocks, _ = blocks_and_blots(other)
        ways = ((roll, routes(side, roll, blocks)[0]) for roll in ROLLS)
        return tuple(r for r, found in ways if all(exposed_blots(e.side, other) for e in found))


def ways_to_run(position: Position, roll: Roll) -> Ways | None:
    """For a holder with a big roll, which can run from the anchor or not, and cannot hit."""
    if roll.pips < SMALLEST_BIG_ROLL or not is_holding_game(position.swapped()):
        return None
    return _split(position, roll)


def ways_to_pay(position: Position, roll: Roll) -> Ways | None:
    """For a leader who cannot clear the last point safely, but can play safe elsewhere."""
    if not is_holding_game(position) or rearmost(position.roller) <= HOME + 1:
        return None
    leaving, keeping = _split(position, roll) or ((), ())
    safe = [play for play in keeping if not exposed_blots(play.mover, play.opponent)]
    must_pay = all(exposed_blots(play.mover, play.opponent) for play in leaving)
    return (leaving, safe) if safe and must_pay else None


def is_out_of_range(position: Position) -> bool:
    """Only from beyond a direct shot is paying now often right."""
    return rearmost(position.roller) + rearmost(position.opponent) - BAR > HOME


def _split(position: Position, roll: Roll) -> Ways | None:
    last = rearmost(position.roller) - 1
    plays = legal_plays(position, roll) if position.roller[last] == 2 else ()
    leaving = [play for play in plays if play.mover[last] < 2]
    keeping = [play for play in plays if play.mover[last] == 2]
    return (leaving, keeping) if leaving and keeping and not any(p.hits for p in plays) else None


def fork_of(situation: Situation, roll: Roll, ways: Ways, *, deeply: bool) -> Fork:
    leaving, keeping = (engine.best_few(situation, plays, deeply=deeply) for plays in ways)
    shortlist = [each.play for each in leaving], [each.play for each in keeping]
    return Fork(situation, roll, leaving[0], keeping[0], shortlist)


def run_or_stay(fork: Fork) -> str:
    is_near = fork.lead_after - PIPS_A_SHOT * fork.shot_count >= -TRAILING_ALLOWED
    return RUN if is_near or fork.breaks_board else STAY


def shots_allowed(fork: Fork) -> int:
    return SHOTS_ALLOWED + throws(fork.blotting) // 2


def now_or_later(fork: Fork) -> str:
    return NOW if fork.shot_count <= shots_allowed(fork) else LATER


def is_clear(fork: Fork, answer: str) -> bool:
    """Whether the engine plainly agrees with this answer. To leave no shot is not to pay."""
    if answer == NOW and not fork.shots:
        return False
    return (fork.gain if answer in (RUN, NOW) else -fork.gain) >= CLEAR
