"""Penalties, drawn on the checkers and points that incur them."""

from collections.abc import Iterator, Mapping

from lasttake_core.cards.board_view import CheckerMark, Mark, PointMark, Tone
from lasttake_core.cards.value import Player
from lasttake_core.decks.adjusted_counts.methods import Method
from lasttake_core.formulas import isight
from lasttake_core.formulas.adjusted import Penalty, PenaltyKind
from lasttake_core.position import Position, Side
from lasttake_core.text.numbers import signed


def of_side(player: Player, side: Side, penalties: Mapping[PenaltyKind, Penalty]) -> Iterator[Mark]:
    for kind, penalty in penalties.items():
        label = signed(penalty.each)
        if penalty.stack and penalty.count:
            yield CheckerMark(player, penalty.stack, penalty.count, label, Tone.PENALTY)
        tone = Tone.PENALTY if penalty.each > 0 else Tone.PLAIN
        yield from (PointMark(player, point, label, tone) for point in penalty.points)
        if kind is PenaltyKind.EXTRA_CROSSOVERS and penalty.count:
            yield from crossovers(player, side)


def of_race(position: Position, method: Method) -> tuple[Mark, ...]:
    roller, opponent = position.roller, position.opponent
    return (
        *of_side(Player.ROLLER, roller, method.penalties_by_kind(roller, opponent)),
        *of_side(Player.OPPONENT, opponent, method.penalties_by_kind(opponent, roller)),
    )


def crossovers(player: Player, side: Side) -> Iterator[Mark]:
    """The crossovers that each checker outside the home board still needs."""
    for point, count in enumerate(side, 1):
        if count and (needed := isight.crossovers_from(point)):
            yield CheckerMark(player, point, count, f"→{needed}")
