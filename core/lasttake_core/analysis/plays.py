"""The plays of a roll, ranked, and the plainest figure that tells them apart."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from lasttake_core.analysis import shapes
from lasttake_core.formulas import endings
from lasttake_core.moves import Roll
from lasttake_core.position import Side, Situation
from lasttake_core.solver.priced_play import PLAY_ALLOWANCE, PricedPlay

# A gammon or a backgammon is at stake when the plays differ by this much in its chance.
_AT_STAKE = 0.002


class Measure(Struct, frozen=True):
    name: str
    # One for each play.
    figures: tuple[str, ...]


def price_plays(situation: Situation, roll: Roll) -> tuple[PricedPlay, ...]:
    """Every distinct legal play of a race, best first. Numpy loads on the first call."""
    from lasttake_core.solver.pricing import ranked_plays

    return ranked_plays(situation, roll)


def risks_backgammon(ranked: Sequence[PricedPlay]) -> bool:
    return _spread([each.lose_backgammon for each in ranked]) > _AT_STAKE


def risks_gammon(ranked: Sequence[PricedPlay]) -> bool:
    return _spread([each.lose_gammon for each in ranked]) > _AT_STAKE


def measure_of(ranked: Sequence[PricedPlay]) -> Measure:
    if risks_backgammon(ranked):
        risk = Measure("Backgammon risk", tuple(f"{each.lose_backgammon:.1%}" for each in ranked))
        return _throws("Throws that escape", shapes.throws_to_escape, ranked) or risk
    if risks_gammon(ranked):
        risk = Measure("Gammon risk", tuple(f"{each.lose_gammon:.1%}" for each in ranked))
        return _throws("Throws that get one off", shapes.throws_to_save, ranked) or risk
    pips = Measure("Effective pips", tuple(f"{each.effective_pips:.2f}" for each in ranked))
    is_last_roll = sum(ranked[0].play.mover) <= 2
    return (is_last_roll and _throws("Throws that finish", endings.throws, ranked)) or pips


def _throws(
    name: str, count: Callable[[Side], int], ranked: Sequence[PricedPlay]
) -> Measure | None:
    """Only where the next throw explains it: every wrong play leaves fewer than the best."""
    best = count(ranked[0].play.mover)
    wrong = (each for each in ranked if each.loss >= PLAY_ALLOWANCE)
    if best and all(count(each.play.mover) < best for each in wrong):
        return Measure(name, tuple(str(count(each.play.mover)) for each in ranked))
    return None


def _spread(values: Sequence[float]) -> float:
    return max(values) - min(values)
