"""Our own rule for the cube against a high anchor. docs/holding-rule.md says how it was found.

Its figure is the shortfall: what counts against the leader, less the lead past the last take.
"""

from msgspec import Struct
from msgspec.structs import asdict

from lasttake_core.backgammon.contact import anchor_of, is_holding_game
from lasttake_core.formulas import trice
from lasttake_core.formulas.method import Method, MethodResult
from lasttake_core.formulas.verdict import CubeVerdict, Window
from lasttake_core.formulas.working import Step, Steps, whose
from lasttake_core.position import Player, Position, Side, Situation
from lasttake_core.wording import summed

WINDOW = Window(double=11, redouble=7, take=2)
# So many pips past the last take count in full, and a quarter of any more.
IN_FULL, PART = 5, 4
FIRST_TO_CLEAR = 10
LOW_POINTS = (1, 2)
WEAK_ANCHOR = 22
FOR_A_POINT, FOR_A_BURIED_CHECKER, FOR_A_WASTED_SPARE, FOR_THE_WEAK_ANCHOR = 8, 2, 5, 3


class Terms(Struct, frozen=True):
    """The five, in pips. The first two add to the shortfall, and the others take from it."""

    to_clear: int
    buried: int
    broken_board: int
    anchor: int
    lead: int

    @property
    def shortfall(self) -> int:
        return self.to_clear + self.buried - self.broken_board - self.anchor - self.lead


def past_last_take(position: Position) -> int:
    roller, opponent = position.pips
    return opponent - trice.last_take(roller)


def lead_that_counts(past: int) -> int:
    return min(past, IN_FULL + (past - IN_FULL) // PART)


def points_to_clear(leader: Side) -> tuple[int, ...]:
    return tuple(p for p, count in enumerate(leader, 1) if p >= FIRST_TO_CLEAR and count > 1)


def buried(leader: Side) -> dict[int, int]:
    return {point: leader[point - 1] for point in LOW_POINTS if leader[point - 1]}


def wasted_spares(holder: Side) -> dict[int, int]:
    return {point: holder[point - 1] - 2 for point in LOW_POINTS if holder[point - 1] > 2}


def terms(position: Position) -> Terms:
    leader, holder = position.roller, position.opponent
    return Terms(
        FOR_A_POINT * len(points_to_clear(leader)),
        FOR_A_BURIED_CHECKER * sum(buried(leader).values()),
        FOR_A_WASTED_SPARE * sum(wasted_spares(holder).values()),
        FOR_THE_WEAK_ANCHOR * (anchor_of(holder) == WEAK_ANCHOR),
        lead_that_counts(past_last_take(position)),
    )


def lead_steps(position: Position, you: Player | None = Player.ROLLER) -> Steps:
    (roller, opponent), past = position.pips, past_last_take(position)
    last_take = trice.last_take_steps(roller, you)[-1]
    working = f"{opponent} − {last_take.result}"
    steps = last_take, Step("Pips past the last take", past, working, id="holding.past")
    if past <= IN_FULL:
        return steps
    counted = Step(
        "The lead that counts, rounded down",
        lead_that_counts(past),
        f"{IN_FULL} + {past - IN_FULL} ÷ {PART}",
        is_rough=bool((past - IN_FULL) % PART),
        id="holding.lead",
    )
    return *steps, counted


def cost_steps(position: Position, you: Player | None = Player.ROLLER) -> tuple[Step, Step]:
    """What the leader has still to do."""
    found, leaders = terms(position), whose(Player.ROLLER, you)
    return (
        _times(f"{leaders} points to clear", found.to_clear, FOR_A_POINT, "holding.to-clear"),
        _times(f"{leaders} buried checkers", found.buried, FOR_A_BURIED_CHECKER, "holding.buried"),
    )


def _times(label: str, pips: int, each: int, step_id: str) -> Step:
    return Step(f"{label}, in pips", pips, f"{each} × {pips // each}", id=step_id)


def shortfall_steps(position: Position, you: Player | None = Player.ROLLER) -> Steps:
    """A term that is nought is left out."""
    found, holders = terms(position), whose(Player.OPPONENT, you)
    adding = [step for step in cost_steps(position, you) if step.value]
    board = _times(
        f"{holders} broken board", found.broken_board, FOR_A_WASTED_SPARE, "holding.board"
    )
    anchor = Step(f"{holders} anchor on the 22 point, in pips", found.anchor, id="holding.anchor")
    taking = [step for step in (board, anchor) if step.value]
    parts = (*(float(step.value) for step in adding), *(-float(step.value) for step in taking))
    parts += (-found.lead,) * bool(found.lead)
    total = Step(
        f"{whose(Player.ROLLER, you)} shortfall",
        found.shortfall,
        summed(*parts) if parts[1:] else "",
        id="holding.shortfall",
    )
    return *lead_steps(position, you), *adding, *taking, total


def verdict(
    position: Position, *, redouble: bool = False, you: Player | None = Player.ROLLER
) -> CubeVerdict:
    """For money, in a position of which `is_holding_game` is true."""
    return WINDOW.verdict(shortfall_steps(position, you), redouble=redouble)


def _on_board(situation: Situation, you: Player | None) -> MethodResult | None:
    position = situation.position
    if not is_holding_game(position):
        return None
    action, found = verdict(position, redouble=situation.is_redouble, you=you), terms(position)
    figures = {"last_take": trice.last_take(position.pips[0]), **asdict(found)}
    return MethodResult(METHOD, action.steps, figures | {"shortfall": found.shortfall}, cube=action)


METHOD = Method("holding", "Holding rule (ours)", "the holding rule", on_board=_on_board)
