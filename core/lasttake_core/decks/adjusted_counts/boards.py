"""This deck's races, and penalties drawn on the checkers and points that incur them."""

from collections.abc import Callable, Iterator, Mapping
from random import Random

from lasttake_core.cards.board_view import CheckerMark, Mark, PointMark, Tone
from lasttake_core.cards.request import Request
from lasttake_core.decks.shared.races import position_for
from lasttake_core.formulas import isight
from lasttake_core.formulas.adjusted import AdjustedCount, Penalty, PenaltyKind
from lasttake_core.position import Player, Position, Side, rearmost
from lasttake_core.sampling import game_race
from lasttake_core.wording import signed

_FEWEST_PIPS = 15
_WIDEST_LEAD = 20
_FURTHEST_STRAGGLER = 16


def of_side(player: Player, side: Side, penalties: Mapping[PenaltyKind, Penalty]) -> Iterator[Mark]:
    for kind, penalty in penalties.items():
        label = signed(penalty.each)
        if penalty.stack and penalty.count:
            yield CheckerMark(player, penalty.stack, penalty.count, label, Tone.PENALTY)
        tone = Tone.PENALTY if penalty.each > 0 else Tone.PLAIN
        yield from (PointMark(player, point, label, tone) for point in penalty.points)
        if kind is PenaltyKind.EXTRA_CROSSOVERS and penalty.count:
            yield from crossovers(player, side)


def of_race(position: Position, method: AdjustedCount) -> tuple[Mark, ...]:
    roller, opponent = position.roller, position.opponent
    return (
        *of_side(Player.ROLLER, roller, method.penalties(roller, opponent)),
        *of_side(Player.OPPONENT, opponent, method.penalties(opponent, roller)),
    )


def crossovers(player: Player, side: Side) -> Iterator[Mark]:
    """The crossovers that each checker outside the home board still needs."""
    for point, count in enumerate(side, 1):
        if count and (needed := isight.crossovers_from(point)):
            yield CheckerMark(player, point, count, f"→{needed}")


def race_where(rng: Random, request: Request, suits: Callable[[Position], object]) -> Position:
    """A real race that is worth counting: neither decided, nor down to its last rolls."""

    def worth_counting(race: Position) -> object:
        roller, opponent = race.pips
        return (
            min(roller, opponent) >= _FEWEST_PIPS
            and abs(roller - opponent) <= _WIDEST_LEAD
            and max(rearmost(race.roller), rearmost(race.opponent)) <= _FURTHEST_STRAGGLER
            and suits(race)
        )

    return position_for(rng, request, game_race, worth_counting)
