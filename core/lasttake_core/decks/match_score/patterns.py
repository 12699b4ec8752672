"""Our own patterns in the solver's doubling windows, for long races up to 7-away."""

from msgspec import Struct

from lasttake_core.decks.match_score.scores import Away
from lasttake_core.formulas.take_point import FOR_MONEY

# Against a doubler who is 2-away, by the taker's score.
_AGAINST_TWO_AWAY = {2: 32, 3: 25, 4: 19}
# By the doubler's score: the take point for a redouble when level, and its step for each point.
_REDOUBLES = {3: (25, 5), 4: (33, 7), 5: (26, 4), 6: (23, 2), 7: (22, 2)}
_AT_AN_EXTREME = 3
# The points of chance in a pip, above the take point for money and below it.
_A_PIP_ABOVE, _A_PIP_BELOW = 2, 1.5


class Figure(Struct, frozen=True):
    value: float
    working: str


def take_point(away: Away, cube: int) -> Figure:
    return _first_double(*away) if cube == 1 else _redouble(*away)


def _first_double(doubler: int, taker: int) -> Figure:
    if doubler == 2 and taker in _AGAINST_TWO_AWAY:
        return Figure(_AGAINST_TWO_AWAY[taker], f"{taker}-away against 2-away")
    if doubler == 5:
        return Figure(17, "2-away against 5-away") if taker == 2 else Figure(20, "against 5-away")
    if doubler == 3 and taker <= 4:
        return Figure(25, "up to 4-away, against 3-away")
    if doubler == 4 and taker >= 5:
        return Figure(25, "trailing, against 4-away")
    return Figure(FOR_MONEY, "as for money")


def _redouble(doubler: int, taker: int) -> Figure:
    (level, step), lead = _REDOUBLES[doubler], doubler - taker
    extra = _AT_AN_EXTREME * (taker == 2 or (taker == 7 and doubler <= 4))
    working = f"{level} {'−' if lead < 0 else '+'} {abs(lead)} × {step}"
    if extra:
        working += f" + {extra}"
    working = f"{'leading' if lead > 0 else 'trailing'}, so {working}"
    return Figure(level + lead * step + extra, working if lead else f"level at {doubler}-away")


def width(away: Away, cube: int) -> Figure:
    """How many points above the take point the taker's chance is at the first double."""
    doubler, taker = away
    if cube == 1:
        return Figure(doubler + 1, f"{doubler} + 1")
    if taker == 3:
        return Figure(10, "against 3-away")
    return Figure(5 + doubler - taker, f"5 + {doubler} − {taker}")


def pips_moved(needed: float) -> Figure:
    """How far this take point puts the last take beyond the one for money."""
    a_pip = _A_PIP_ABOVE if needed > FOR_MONEY else _A_PIP_BELOW
    return Figure((FOR_MONEY - needed) / a_pip, f"({FOR_MONEY} − {needed:g}) ÷ {a_pip}")
