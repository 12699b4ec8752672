"""What on a board can make the Trice rule fail, in words and as marks."""

from collections.abc import Iterator
from enum import StrEnum

from lasttake_core.cards.board_view import CheckerMark, Mark, PointMark, QuadrantMark, Tone
from lasttake_core.formulas import adjusted, isight
from lasttake_core.formulas.adjusted import Penalty, PenaltyKind
from lasttake_core.position import Player, Position, Side


class Cause(StrEnum):
    """The values are the ids of cases."""

    GAP = "gap"
    STACKS = "stacks"
    CROSSOVERS = "crossovers"
    CHECKERS = "checkers-off"


# Causes are measured by Axel Reichert's Isight penalties.
_KINDS = {
    Cause.GAP: (PenaltyKind.GAPS,),
    Cause.STACKS: (PenaltyKind.ACE_POINT, PenaltyKind.TWO_POINT, PenaltyKind.THREE_POINT),
    Cause.CROSSOVERS: (PenaltyKind.EXTRA_CROSSOVERS,),
    Cause.CHECKERS: (PenaltyKind.EXTRA_CHECKERS,),
}
# When it is your side that suffers, and when it is your opponent's.
_REASONS = {
    Cause.GAP: (
        "You have a gap on a high point, so some of your numbers take no checker off.",
        "Your opponent has a gap on a high point, so some numbers take no checker off.",
    ),
    Cause.STACKS: (
        "Your stacked low points waste pips.",
        "Your opponent's stacked low points waste pips.",
    ),
    Cause.CROSSOVERS: (
        "You need more crossovers to get home than your opponent does.",
        "Your opponent needs more crossovers to get home than you do.",
    ),
    Cause.CHECKERS: (
        "You have fewer checkers off than your opponent.",
        "Your opponent has fewer checkers off than you.",
    ),
}


def net_penalty(race: Position, cause: Cause) -> int:
    """The pips that this costs the taker, less those that it costs the roller."""
    taker, roller = race.opponent, race.roller
    taker_pays, roller_pays = _penalties(taker, roller, cause), _penalties(roller, taker, cause)
    return adjusted.total(taker_pays) - adjusted.total(roller_pays)


def _penalties(side: Side, other: Side, cause: Cause) -> tuple[Penalty, ...]:
    by_kind = isight.penalties_by_kind(side, other)
    return tuple(by_kind[kind] for kind in _KINDS[cause])


def marks_of(race: Position, cause: Cause) -> Iterator[Mark]:
    player, side, other = Player.OPPONENT, race.opponent, race.roller
    if net_penalty(race, cause) < 0:
        player, side, other = Player.ROLLER, other, side
    if cause is Cause.CHECKERS:
        yield QuadrantMark(player, 1, f"{sum(side)} left")
        yield QuadrantMark(player.other, 1, f"{sum(other)} left")
    elif cause is Cause.CROSSOVERS:
        for point, count in enumerate(side, 1):
            if count and (needed := isight.crossovers_from(point)):
                yield CheckerMark(player, point, count, f"→{needed}", Tone.PENALTY)
    for penalty in _penalties(side, other, cause):
        yield from (PointMark(player, point, "gap", Tone.PENALTY) for point in penalty.points)
        if penalty.stack and penalty.count:
            yield CheckerMark(player, penalty.stack, penalty.count, tone=Tone.PENALTY)


def reason_for(race: Position, cause: Cause, you: Player) -> str:
    suffers = Player.OPPONENT if net_penalty(race, cause) > 0 else Player.ROLLER
    return _REASONS[cause][suffers is not you]
